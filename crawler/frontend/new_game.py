"""What there is to choose from before a game: adventures, lessons and rule sets."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from msgspec import Struct

from crawler.content.adventure import Adventure
from crawler.core.errors import InputError
from crawler.loading import adventures, assets, lessons
from crawler.rules.registry import RULE_SETS
from crawler.session import lesson_games
from crawler.session.session import Session
from crawler.text.catalogue import t


class InstalledAdventure(Struct, frozen=True):
    name: str
    title: str
    size: str
    summary: str
    byline: str
    """Its author, version, licence and packs, and its name if that is not its file's."""


class InstalledLesson(Struct, frozen=True):
    title: str
    size: str
    summary: str
    start: Callable[[], Session]


class Unplayable(Struct, frozen=True):
    """An installed file that is broken, or that is a pack and not an adventure."""

    name: str
    fault: InputError
    is_pack: bool = False


class RuleSetSummary(Struct, frozen=True):
    id: str
    name: str
    summary: str


def byline(adventure: Adventure) -> str:
    credits = {"author": adventure.author, "version": adventure.version, "licence": adventure.licence}
    parts = [t(f"byline.{key}", **{key: text.rstrip(". ")}) for key, text in credits.items() if text]
    if adventure.packs:
        parts.append(t("byline.packs", n=len(adventure.packs), names=list(adventure.packs)))
    return " ".join(parts)


def size_of(adventure: Adventure) -> str:
    """A site of the region begins a dungeon of its own, which is counted apart from the first."""
    entered = {site.level for site in adventure.region.sites.values()} if adventure.region else set()
    ids = [level.id or str(number) for number, level in enumerate(adventure.levels, 1)]
    starts = [n for n, level_id in enumerate(ids) if n > 0 and level_id in entered]
    if not starts:
        return t("new.levels", n=len(ids))
    return t("new.levels_and_sites", n=starts[0], sites=len(starts))


def installed_adventures(packs: list[Path]) -> list[InstalledAdventure | Unplayable]:
    """The default one comes first."""
    found: list[InstalledAdventure | Unplayable] = []
    paths = adventures.installed()
    for name in sorted(paths, key=lambda name: name != adventures.DEFAULT):
        try:
            adventure = adventures.load(name, packs)
        except InputError as fault:
            found.append(Unplayable(name, fault, is_pack=isinstance(fault, adventures.PackError)))
        else:
            size = size_of(adventure)
            about = byline(adventure)
            if (own_name := adventures.name_of(paths[name])) != name:
                about = f"{about} {t('name_clash.listed', name=own_name, instead=name)}".strip()
            found.append(InstalledAdventure(name, adventure.title, size, adventure.summary, about))
    return found


def installed_lessons() -> list[InstalledLesson | Unplayable]:
    # Imported late, because the checker of lessons would slow every start.
    from crawler.authoring.lessons import load

    found: list[InstalledLesson | Unplayable] = []
    for name in lessons.installed():
        try:
            loaded = load(name)
        except InputError as fault:
            found.append(Unplayable(name, fault))
        else:
            lesson = loaded.lesson
            size = t("coach.size", rules=lesson_games.rules_of(lesson), n=len(lesson.beats))
            found.append(
                InstalledLesson(lesson.title, size, lesson.summary, partial(lesson_games.start, *loaded))
            )
    return found


def rule_sets() -> list[RuleSetSummary]:
    tables = {rules_id: assets.tables(rules_id) for rules_id in RULE_SETS}
    return [RuleSetSummary(rules_id, each.name, each.summary) for rules_id, each in tables.items()]
