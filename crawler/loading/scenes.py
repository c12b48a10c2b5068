"""Finding the scenes that show each rule. A scene is a small lesson that names its rule."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from crawler.core.errors import InputError
from crawler.files.locations import ASSETS, user_folder
from crawler.loading import lessons
from crawler.loading.pack_files import is_toml
from crawler.loading.rulebook import rulebook
from crawler.loading.toml_file import TomlFile

SHIPPED = ASSETS / "lessons" / "scenes"
"""Each file here is named for its rule, so that none has to be read until it is played."""


class SceneFile(NamedTuple):
    path: Path
    rule: str
    title: str
    rule_sets: tuple[str, ...]


def by_rule() -> dict[str, list[SceneFile]]:
    """The shipped scene of each rule, and then any in the user's maps folder."""
    book = rulebook()
    found = {
        path.stem: [SceneFile(path, path.stem, book[path.stem].title, tuple(book[path.stem].rule_sets))]
        for path in SHIPPED.glob("*.toml")
    }
    with suppress(OSError):
        for path in filter(is_toml, sorted((user_folder() / "maps").iterdir())):
            if lessons.is_lesson(path) and (scene := read(path)):
                found.setdefault(scene.rule, []).append(scene)
    return found


def read(path: Path) -> SceneFile | None:
    """None unless the file names a rule. Its other faults are told when it is played."""
    try:
        return of_file(TomlFile.read_past_faults(path))
    except InputError:
        return None


def of_file(file: TomlFile) -> SceneFile | None:
    """A scene is played under its own `rules`, or else under every rule set that has its rule."""
    rule = rulebook().get(str(file.data.get("scene")))
    if not rule:
        return None
    rule_sets = (str(file.data["rules"]),) if file.data.get("rules") else tuple(rule.rule_sets)
    return SceneFile(file.path, rule.id, str(file.data.get("title", rule.title)), rule_sets)
