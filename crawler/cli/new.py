"""Write a small, commented adventure to start from."""

import argparse
import json
from pathlib import Path

from crawler.cli import flags
from crawler.core.errors import InputError


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="becomes NAME.toml; it may include a folder")
    parser.add_argument(
        "--mine", action="store_true", help="put it in your maps folder, and so in the New Game list"
    )


def run(args: argparse.Namespace) -> None:
    from crawler.authoring import schema
    from crawler.documents.exports import Export
    from crawler.files.locations import ASSETS, adventure_folders
    from crawler.session import path_checks
    from crawler.text.catalogue import clean, t

    name = args.name.strip()
    if not Path(name).name.strip("."):
        raise InputError("an adventure needs a name, such as `crawler new crypt`")
    mine = adventure_folders()[-1]
    path = (mine if args.mine else Path()) / (name if name.lower().endswith(".toml") else f"{name}.toml")
    path_checks.check_not_reserved(path.name)
    words = clean(path.stem).replace("-", " ").replace("_", " ")
    title = json.dumps(words[:1].upper() + words[1:], ensure_ascii=False)
    text = (
        (ASSETS / "template.toml").read_text("utf-8").replace('"TITLE"', title).replace("SCHEMA", schema.FILE)
    )
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8", errors="replace") as file:
            file.write(text)
    except FileExistsError:
        raise InputError(f"{path} exists already, and has been left as it is") from None
    except (OSError, ValueError) as fault:
        raise InputError(f"cannot write {path}: {getattr(fault, 'strerror', fault)}") from None
    print(t("new.made", path=flags.quoted(str(path))))
    schema_file = Export(path.with_name(schema.FILE), schema.text(), "schema")
    if schema_file.is_blocked():
        print(t("new.schema_kept", path=str(schema_file.path)))
    else:
        schema_file.write_as_told()
    if not args.mine:
        print(t("new.install", folder=str(mine)))
