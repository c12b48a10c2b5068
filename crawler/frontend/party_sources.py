"""Choosing who begins a game: a company from a party file, or a new party at some level."""

from pathlib import Path

from msgspec import Struct

from crawler.core.errors import InputError
from crawler.loading.toml_file import TomlFile
from crawler.session.party_making import NewParty
from crawler.text.catalogue import t, words

FOLDER = "companies"
"""Among the saves."""


class WrittenCompany(Struct, frozen=True):
    path: Path
    rules: str
    members: str


def written_companies(save_dir: Path) -> list[WrittenCompany]:
    """A file that cannot be read is listed too, so that choosing it says what is wrong."""
    found = []
    for path in sorted((save_dir / FOLDER).glob("*.toml")):
        try:
            data = TomlFile.read(path).data
            members = [
                t("party_file.listed", name=each["name"], level=each.get("level", 1))
                for each in data["members"]
            ]
            found.append(WrittenCompany(path, words(str(data.get("rules", ""))), ", ".join(members)))
        except (InputError, LookupError, TypeError, AttributeError):
            found.append(WrittenCompany(path, t("new.broken"), ""))
    return found


def typed_path(text: str) -> Path:
    """A path that is dragged into a terminal comes in quotes."""
    path = Path(text.strip().strip("'\""))
    try:
        return path.expanduser()
    except RuntimeError:
        return path


def set_level(party: NewParty, text: str) -> None:
    """Those already made keep the level that they have."""
    most = party.rules.top_level()
    if text.strip() not in map(str, range(1, most + 1)):
        raise InputError(t("party_file.bad_level", most=most))
    party.level = int(text)
    party.launch.level = party.level
