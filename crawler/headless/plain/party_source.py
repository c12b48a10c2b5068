"""Two answers to who goes in: a company from a party file, and the level that a new party is made at."""

from pathlib import Path

from crawler.core.errors import InputError
from crawler.frontend import party_sources
from crawler.headless.plain.console import Console, ListItem
from crawler.session.party_making import NewParty
from crawler.text.catalogue import t


def choose_file(console: Console, save_dir: Path) -> Path | None:
    """None if the player goes back."""
    files = party_sources.written_companies(save_dir)
    if files:
        items = [
            ListItem(t("plain.pair", name=file.path.stem, text=file.members or file.rules)) for file in files
        ]
        picked = console.ask(t("party_file.which"), [*items, ListItem(t("party_file.other_file"))])
        if not picked:
            return None
        if picked in items:
            return files[items.index(picked)].path
    console.say(t("party_file.path") + "?")
    line = console.read_line()
    return party_sources.typed_path(line) if line and not console.is_leaving_menu(line) else None


def choose_level(console: Console, party: NewParty) -> None:
    console.say(t("party_file.ask_level", most=party.rules.top_level()))
    line = console.read_line()
    try:
        if line and not console.is_leaving_menu(line):
            party_sources.set_level(party, line)
    except InputError as fault:
        console.complain(fault)
