"""Write a small, commented adventure to start from."""

import argparse
import json
from pathlib import Path

from crawler.cli import output, starting
from crawler.core.errors import InputError
from crawler.text.catalogue import clean, fill, system_reason, t

EXAMPLE = "dead-letters/adventure.toml"
"""The shipped module that has a comment on everything that it shows."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="becomes NAME.toml; it may include a folder")
    parser.add_argument(
        "--mine", action="store_true", help="put it in your maps folder, and so in the New Game list"
    )


def run(args: argparse.Namespace) -> None:
    from crawler.authoring import schema
    from crawler.documents.exports import Export
    from crawler.files.locations import ASSETS, MAPS, adventure_folders
    from crawler.session import path_checks

    name = args.name.strip()
    if not Path(name).name.strip("."):
        raise InputError(t("cli.needs_name"))
    mine = adventure_folders()[-1]
    if not name.lower().endswith(".toml"):
        name += ".toml"
    path = mine / name if args.mine else Path(name)
    path_checks.check_not_reserved(path.name)
    words = clean(path.stem).replace("-", " ").replace("_", " ")
    # JSON's escapes are also TOML's. The template has the quotes.
    title = json.dumps(words[:1].upper() + words[1:], ensure_ascii=False)[1:-1]
    text = fill((ASSETS / "template.toml").read_text("utf-8"), {"title": title, "schema": schema.FILE})
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(t("cli.exists_already", path=str(path))) from None
    except (OSError, ValueError) as fault:
        raise InputError(t("cli.unwritable", out=str(path), why=system_reason(fault))) from None
    print(t("new.made", path=output.quoted(str(path))))
    if args.mine:
        starting.warn_of_name_clashes(str(path))
    schema_file = Export(path.with_name(schema.FILE), schema.text(), "schema")
    if schema_file.is_blocked():
        print(t("new.schema_kept", path=str(schema_file.path)))
    else:
        schema_file.write_as_told()
    if not args.mine:
        print(t("new.install", folder=str(mine)))
    print(t("new.example", path=str(MAPS / EXAMPLE)))
