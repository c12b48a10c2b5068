"""Finding the scenes that show each rule. A scene is a small lesson that names its rule."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from crawler.core.errors import InputError
from crawler.files.locations import ASSETS, user_folder
from crawler.loading import lessons
from crawler.loading.rulebook import rulebook
from crawler.loading.toml_file import TomlFile

SHIPPED = ASSETS / "lessons" / "scenes"
"""Each file here is named for its rule, so that none has to be read until it is played."""


class SceneFile(NamedTuple):
    path: Path
    rule: str
    title: str
    rule_sets: tuple[str, ...]

    @property
    def name(self) -> str:
        """What `crawler show` knows it by."""
        return self.rule if self.path.parent == SHIPPED else self.path.stem


def installed(rules_id: str | None = None) -> list[SceneFile]:
    """The shipped scenes and then those in the user's maps folder, of one rule set or of all."""
    shipped = {path.stem: path for path in SHIPPED.glob("*.toml")}
    found = [
        SceneFile(shipped[rule.id], rule.id, rule.title, tuple(rule.rule_sets))
        for rule in rulebook().values()
        if rule.id in shipped
    ]
    with suppress(OSError):
        own = filter(lessons.is_lesson, sorted((user_folder() / "maps").iterdir()))
        found += filter(None, map(read, own))
    return [scene for scene in found if not rules_id or rules_id in scene.rule_sets]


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
