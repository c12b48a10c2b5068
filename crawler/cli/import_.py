"""Turn a map from Watabou's One Page Dungeon, donjon, Dungeon Scrawl or plain ASCII into an adventure."""

import argparse
import zlib
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.cli import flags, output
from crawler.core.errors import InputError
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.content.adventure import Adventure

LARGEST_SCALE = 10
HIGHEST_LEVEL = 20


def _glyph_and_meaning(text: str) -> tuple[str, str]:
    glyph, _, meaning = text.rpartition("=")
    if not (glyph and meaning):
        raise argparse.ArgumentTypeError(t("cli.not_a_legend", text=text))
    return glyph, meaning


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="its format is told from its content")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.toml", help="what to write")
    parser.add_argument(
        "--scale",
        type=flags.whole_number(1, LARGEST_SCALE),
        metavar="N",
        help="our 5 ft cells to one of theirs (default: 1 for ASCII, otherwise 2)",
    )
    parser.add_argument(
        "--stock",
        type=flags.whole_number(1, HIGHEST_LEVEL),
        metavar="LEVEL",
        help="add monsters, traps and treasure for a party of this level",
    )
    flags.add_seed(parser)
    parser.add_argument(
        "--legend",
        type=_glyph_and_meaning,
        action="append",
        default=[],
        metavar="X=TERRAIN",
        help="what a character of an ASCII map is, such as X=wall, S=start or space=floor",
    )
    parser.add_argument("--force", action="store_true", help="replace OUT.toml even if it is different")


def run(args: argparse.Namespace) -> None:
    from crawler.authoring import importing, stocking, toml_writer
    from crawler.documents.exports import Export

    task = t("long_task.importing")
    imported = output.load(partial(importing.convert, args.file, args.scale, dict(args.legend)), task)
    adventure = imported.adventure
    stocking_line = t("import.unstocked")
    if args.stock:
        seed = zlib.crc32(adventure.levels[0].grid.encode()) if args.seed is None else args.seed
        adventure = output.load(partial(stocking.stock, adventure, args.stock, seed), task)
        stocking_line = t("import.stocked", level=args.stock, seed=seed)
    heading = [t("import.heading", file=args.file.name, source=imported.source, scale=imported.scale)]
    if args.stock:
        heading.append(stocking_line)
    notes = _bulleted(t("import.notes"), imported.notes)
    footer = _bulleted(t("import.remarks"), imported.remarks)
    comments = "\n".join([*heading, "", *notes]).strip(), "\n".join(footer)
    text, figures = output.load(
        lambda: (toml_writer.to_toml(adventure, *comments), _figures(adventure)), t("long_task.exporting")
    )
    if args.output.exists() and args.output.samefile(args.file):
        raise InputError(t("import.fault.same_file", out=str(args.output)))
    Export(args.output, text).write_as_told(args.force)
    out = str(args.output)
    print(t("import.made", out=out, title=adventure.title, source=imported.source, scale=imported.scale))
    print(figures, stocking_line, *notes, t("import.next", out=out), sep="\n")


def _bulleted(heading: str, entries: list[str]) -> list[str]:
    return [heading, *(f"- {entry}" for entry in entries)] if entries else []


def _figures(adventure: "Adventure") -> str:
    from crawler.world import grid, terrain
    from crawler.world.level_reading import build_sites

    [site] = build_sites(adventure).values()
    return t(
        "import.figures",
        width=len(site.cells[0]) - 2,
        height=len(site.cells) - 2,
        rooms=sum(bool(place.room) for place in site.level.legend.values()),
        doors=len(grid.find(site.cells, terrain.DOORS + terrain.SECRET_DOOR)),
        secret=len(grid.find(site.cells, terrain.SECRET_DOOR)),
        stairs=len(site.stairs),
    )
