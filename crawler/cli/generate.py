"""Make a new stocked dungeon from a seed."""

import argparse
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.cli import flags, output
from crawler.session.launch import Launch
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.content.pack import Pack

MOST_LEVELS = 12
HIGHEST_PARTY_LEVEL = 20
SIZES = ("small", "medium", "large")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.toml", help="what to write")
    flags.add_seed(parser)
    parser.add_argument(
        "--levels",
        type=flags.whole_number(1, MOST_LEVELS),
        default=3,
        metavar="N",
        help="how deep it goes (default: 3)",
    )
    parser.add_argument(
        "--party-level",
        "--level",
        type=flags.whole_number(1, HIGHEST_PARTY_LEVEL),
        default=1,
        metavar="N",
        help="of the party that enters it (default: 1)",
    )
    parser.add_argument("--size", choices=SIZES, default="medium", help="of each level (default: medium)")
    parser.add_argument("--vault", metavar="ID", help="make only this vault, to try it")
    flags.add_packs(parser)
    parser.add_argument("--force", action="store_true", help="replace OUT.toml even if it is different")


def run(args: argparse.Namespace) -> None:
    from crawler.authoring.generating import generate
    from crawler.authoring.toml_writer import to_toml
    from crawler.authoring.vaults import faults
    from crawler.documents.exports import Export

    seed = Launch(seed=args.seed).pick_seed()
    out = str(args.output)
    extra = faults.load_packs(args.pack) if args.pack else None
    if args.vault:
        _write_vault(args, seed, extra)
        return
    make = partial(generate, seed, args.levels, args.party_level, extra, size=args.size)
    adventure = output.load(make, t("long_task.generating"))
    blanks = {"title": adventure.title, "seed": seed, "levels": args.levels, "party_level": args.party_level}
    Export(args.output, to_toml(adventure, t("generate.heading", size=args.size, **blanks))).write_as_told(
        args.force
    )
    rooms = sum(bool(place.room) for level in adventure.levels for place in level.legend.values())
    print(t("generate.made", out=out, rooms=rooms, **blanks))
    print(t("generate.next", out=output.quoted(out)))


def _write_vault(args: argparse.Namespace, seed: int, extra: "Pack | None") -> None:
    from crawler.authoring.toml_writer import to_toml
    from crawler.authoring.vaults import trial
    from crawler.documents.exports import Export

    adventure = trial.by_name(args.vault, seed, args.party_level, extra)
    blanks = {"title": adventure.title, "seed": seed, "party_level": args.party_level}
    heading = t("vault.heading", name=args.vault, **blanks)
    Export(args.output, to_toml(adventure, heading)).write_as_told(args.force)
    print(t("vault.made", out=str(args.output), **blanks))
    print(t("generate.next", out=output.quoted(str(args.output))))
