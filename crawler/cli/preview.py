"""Draw an adventure's maps, in the terminal, as SVG, or as a whole module to print."""

import argparse
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.cli import flags, output, starting
from crawler.core.errors import InputError
from crawler.text.catalogue import clean, t

if TYPE_CHECKING:
    from rich.console import Console

    from crawler.authoring.drawing.plan import Plan
    from crawler.authoring.drawing.terminal import Tiles
    from crawler.content.adventure import Adventure
    from crawler.documents.module.source import Source

POLL_SECONDS = 0.25
PICTURES = (".png", ".jpg", ".jpeg", ".pdf", ".gif")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    flags.add_adventure(parser)
    flags.add_packs(parser)
    parser.add_argument("--watch", action="store_true", help="draw again whenever it is saved, until Ctrl-C")
    flags.add_rules(parser)
    written = parser.add_mutually_exclusive_group()
    written.add_argument("--svg", type=Path, metavar="OUT", help="write a keyed map to print, instead")
    written.add_argument(
        "--module", type=Path, metavar="OUT", help="write the whole as a referee's module, in .html or .md"
    )
    parser.add_argument(
        "--force", action="store_true", help="replace OUT even if it is edited, or something else"
    )
    parser.add_argument("--players", action="store_true", help="leave out the key and every secret")
    parser.add_argument("--level", metavar="ID", help="only this level")


def run(args: argparse.Namespace) -> None:
    from rich.console import Console

    from crawler.loading import adventures

    path = adventures.locate(args.adventure)
    console = Console()
    if args.watch:
        with suppress(KeyboardInterrupt):
            _watch(args, path, console)
    else:
        _draw(args, path, console)


def _draw(
    args: argparse.Namespace, path: Path, console: "Console", before: "list[Plan] | None" = None
) -> "list[Plan]":
    """Draws every level. When watching, it draws only one that differs from `before`, to fit the screen."""
    from crawler.authoring.drawing import atlas, terminal
    from crawler.documents.exports import Export
    from crawler.documents.module.source import Source
    from crawler.loading import assets
    from crawler.session.launch import Launch

    def lay_out() -> "tuple[Source, list[Plan], str]":
        imported = starting.import_if_foreign(path)
        adventure = imported.adventure if imported else _load(path, args.pack)
        source = Source.of(adventure, assets.rule_set(Launch(rules=args.rules).rules_id(), adventure))
        plans = atlas.plans(source, for_players=args.players, level=args.level)
        return source, plans, _printed(args, source, plans) if out else ""

    out = args.svg or args.module
    _check_output(args, path)
    source, plans, text = output.load(lay_out, t("long_task.drawing"))
    adventure = source.adventure
    if out:
        Export(out, text, "preview").write_as_told(args.force)
        # The flag was given for the file as it was, not for edits that are made to it while watching.
        args.force = False
        print(t("drawing.written", path=str(out)))
        return plans
    tiles = tiles_for(console)
    if before is not None and console.is_terminal:
        changed = [plan for plan in plans if plan not in before]
        terminal.show(console, adventure.title, (changed or plans)[:1], tiles, console.height - 2)
    else:
        terminal.show(console, adventure.title, atlas.with_appendices(source, plans), tiles, None)
    return plans


def _load(path: Path, packs: list[Path]) -> "Adventure":
    """The adventure, or for a pack of vaults an adventure with one of them on each level."""
    from crawler.authoring.vaults import faults, trial
    from crawler.loading import adventures

    try:
        return adventures.load(path, packs)
    except adventures.PackError:
        pack = faults.load_packs([path, *packs])
        if not pack.vaults:
            raise
    return trial.trial([trial.as_dealt(name, written) for name, written in pack.vaults.items()], pack)


def _check_output(args: argparse.Namespace, path: Path) -> None:
    from crawler.documents.takeaways import FORMATS

    if args.svg and (args.svg.suffix.lower() == ".toml" or args.svg.resolve() == path.resolve()):
        raise InputError(t("drawing.own_file", path=str(args.svg)))
    if args.svg and args.svg.suffix.lower() in PICTURES:
        raise InputError(t("drawing.not_svg", path=str(args.svg)))
    if args.module and args.players:
        raise InputError(t("module.not_for_players"))
    if args.module and args.module.suffix.lower() not in FORMATS:
        raise InputError(t("module.bad_name", path=str(args.module)))
    if args.module and args.module.resolve() == path.resolve():
        raise InputError(t("module.own_file", path=str(args.module)))


def _printed(args: argparse.Namespace, source: "Source", plans: "list[Plan]") -> str:
    from rich.console import Console

    from crawler.authoring.drawing import atlas, module, svg
    from crawler.documents.takeaways import FORMATS

    if args.svg:
        return svg.document(source.adventure.title, atlas.with_appendices(source, plans))
    plain_tiles = tiles_for(Console(force_terminal=False))
    return FORMATS[args.module.suffix.lower()](module.document(source, plans, plain_tiles))


def tiles_for(console: "Console") -> "Tiles":
    """The glyphs and colours to draw a map with: the default theme's, in ASCII if need be."""
    from crawler.authoring.drawing import terminal
    from crawler.tui.theme import settings, themes

    fancy = console.is_terminal and console.encoding.startswith("utf")
    kept = settings.read()[0]
    # The drawing has no page of its own, so it takes only the player's choice of signs.
    theme = themes.read(themes.DEFAULT, in_ascii=not fancy or kept.ascii or kept.theme == themes.ASCII).tiles
    # Nothing in a plan is lit or hostile yet, so it needs no signs for that.
    bare = {"floor": f" {theme['floor'].glyph[-1]}", "cave": " ,", "foe": " @", "stranger": " @"}
    return {
        name: terminal.TextTile(bare.get(name, tile.glyph), tile.colour, tile.ground)
        for name, tile in theme.items()
    }


def _watch(args: argparse.Namespace, path: Path, console: "Console") -> None:

    drawn = None
    plans: list[Plan] = []
    while True:
        stamps = [_stamps(each) for each in (path, *args.pack)]
        if stamps != drawn:
            drawn = stamps
            console.clear()
            try:
                plans = _draw(args, path, console, plans)
            except InputError as fault:
                print(clean(str(fault)))
            print(t("drawing.watching", path=str(path)), flush=True)
        time.sleep(POLL_SECONDS)


def _stamps(path: Path) -> list[tuple[Path, int, int]]:
    """The time and size of each file. One may be missing for a moment, while an editor saves it."""
    stamps = []
    for file in sorted(path.glob("*.[tT][oO][mM][lL]")) if path.is_dir() else [path]:
        with suppress(OSError):
            status = file.stat()
            stamps.append((file, status.st_mtime_ns, status.st_size))
    return stamps
