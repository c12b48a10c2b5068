"""Print the JSON Schema of adventures and packs, for an editor's completion."""

import argparse


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(args: argparse.Namespace) -> None:
    from crawler.authoring import schema

    print(schema.text(), end="")
