"""What the referee reads behind the screen: the key at hand, what is coming, and the monsters' numbers."""

import shlex
from collections.abc import Iterable
from pathlib import Path

from msgspec import Struct

from crawler.core.geometry import Pos, feet
from crawler.documents.module import effects, rooms
from crawler.documents.module.entries import KeyEntry, KeyLine
from crawler.documents.module.source import Source
from crawler.documents.module.stat_lines import stat_line
from crawler.engine.model.context import Context
from crawler.engine.monsters import monsters
from crawler.engine.referee import forecast
from crawler.files.locations import saves_folder
from crawler.session.session import Session
from crawler.text.catalogue import capital, clean, sentence, t


class RefereePage(Struct, frozen=True):
    title: str
    lines: list[KeyLine]


def _plain_lines(texts: Iterable[str]) -> list[KeyLine]:
    return [KeyLine(text, 0, is_read_aloud=False) for text in texts]


class BehindScreen:
    """It keeps the adventure's key from step to step, since numbering the rooms is slow."""

    def __init__(self) -> None:
        self._source: Source | None = None

    def _source_of(self, ctx: Context) -> Source:
        if not self._source or self._source.adventure is not ctx.adventure:
            self._source = Source.of(ctx.adventure, ctx.rules)
        return self._source

    def pages(self, session: Session) -> dict[str, RefereePage]:
        """By name, those that have anything to say now."""
        every = {
            "journey": self.journey(session),
            "room": self.room(session),
            "coming": self.coming(session),
            "monsters": self.monsters(session),
            "level": self.level(session),
        }
        return {name: page for name, page in every.items() if page.lines}

    def journey(self, session: Session) -> RefereePage:
        return RefereePage(
            t("behind.journey"), _plain_lines(map(sentence, forecast.whereabouts(session.ctx)))
        )

    def room(self, session: Session, at: Pos | None = None) -> RefereePage:
        """The key to a cell, by default the leader's."""
        ctx = session.ctx
        source = self._source_of(ctx)
        if not ctx.on_a_map or ctx.site.id not in source.sites:
            return RefereePage(t("behind.title"), [])
        entry = rooms.key_at(source, ctx.site.id, at or ctx.leader.at)
        if not entry:
            return RefereePage(t("behind.passage"), _plain_lines([t("behind.nothing_keyed")]))
        title = t("behind.room", label=entry.label, name=entry.name or t("behind.passage"))
        return RefereePage(title, list(entry.lines()) or _plain_lines([t("behind.nothing_keyed")]))

    def level(self, session: Session) -> RefereePage:
        ctx = session.ctx
        source = self._source_of(ctx)
        if not ctx.on_a_map or ctx.site.id not in source.sites:
            return RefereePage("", [])
        return RefereePage(
            source.level_name(ctx.site.id), list(rooms.level_notes(source, ctx.site.id).lines())
        )

    def coming(self, session: Session) -> RefereePage:
        """A line for each thing, with what it will do set in beneath it."""
        source = self._source_of(session.ctx)
        lines = []
        for prospect in forecast.prospects(session.ctx):
            lines += _plain_lines([sentence(prospect.phrase)])
            level = prospect.level if prospect.level in source.sites else ""
            told = KeyEntry("", "", details=effects.described(source.under("", level), prospect.effects))
            lines += [line._replace(depth=line.depth + 1) for line in told.lines()]
        return RefereePage(t("behind.coming"), lines or _plain_lines([t("behind.nothing_coming")]))

    def monsters(self, session: Session) -> RefereePage:
        """Those that are in sight or close by, keyed or not, with the hit points that they have now."""
        ctx = session.ctx
        hit_points: dict[str, list[str]] = {}
        if ctx.on_a_map:
            seen = {who.id for who in monsters.perceived(ctx)}
            for who in ctx.monsters:
                if who.id in seen or feet(who.at, ctx.leader.at) <= ctx.tuning.forecast_feet:
                    left = f"{ctx.letter_of(who)} {who.hp}/{who.max_hp}".strip()
                    hit_points.setdefault(who.kind, []).append(left)
        lines = []
        for kind_id, left_to_each in hit_points.items():
            kind = ctx.things.monsters[kind_id]
            stats = stat_line(self._source_of(ctx), kind)
            lines.append(t("behind.monster", name=capital(clean(kind.name)), hp=[*left_to_each], stats=stats))
        return RefereePage(t("behind.monsters"), _plain_lines(lines))


def players_screen(autosave: Path) -> RefereePage:
    """How to open it for this very game."""
    is_usual = autosave.parent.absolute() == saves_folder().absolute()
    save = autosave.stem if is_usual else str(autosave.absolute())
    told = t("behind.players_text", save=shlex.quote(save) if " " in save else save)
    return RefereePage(t("behind.players"), _plain_lines(told.split(" | ")))
