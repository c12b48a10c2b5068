"""Awarding experience, and correcting a character's sheet."""

from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.paper_sheet import LONGEST_NAME, Figure, PaperSheet, SheetFault
from crawler.engine.referee.base_commands import Reason, WorldChange, creature_named, with_reason

Score = Annotated[int, Meta(ge=1, le=100)]
Ids = Annotated[list[str], Meta(max_length=200)]

TABLES = ("abilities", "skills")
LISTS = ("spellbook", "prepared", "learned", "weapons")


def _character(ctx: Context, number: int) -> Creature:
    """The living member who has this id, and a class to advance in."""
    who = creature_named(ctx, number)
    if not who.is_hero or ctx.rules.write_sheet(who).calling not in ctx.rules.callings():
        raise Refused("no_sheet", who=ctx.name(who))
    return who


class Award(WorldChange, tag="ref.award"):
    """Gives `who`, or each adventurer, so much `xp`. With `level`, it is as much as the next level needs."""

    who: int = 0
    xp: Annotated[int, Meta(le=10_000_000)] = 0
    level: bool = False
    reason: Reason = ""

    def _earners(self, ctx: Context) -> list[Creature]:
        earners = [_character(ctx, self.who)] if self.who else ctx.adventurers
        return [who for who in earners if not (self.level and who.level >= ctx.rules.top_level())]

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if self.xp < 0 or self.level == (self.xp > 0):
            raise Refused("xp_or_level")
        if not self._earners(ctx):
            raise Refused("top_level" if self.level else "no_such_target")

    def describe(self, ctx: Context) -> Phrase:
        names = listed(who.name for who in self._earners(ctx))
        deed = say("deed.award_level" if self.level else "deed.award", who=names, n=self.xp)
        return with_reason(deed, self.reason)

    def act(self, ctx: Context) -> None:
        for who in self._earners(ctx):
            ctx.rules.award(ctx, who, self.xp or _xp_to_next_level(ctx, who))


def _xp_to_next_level(ctx: Context, who: Creature) -> int:
    risen = ctx.rules.read_sheet(replace(ctx.rules.write_sheet(who), level=who.level + 1, xp=None))
    return max(0, risen.xp - who.xp)


class EditSheet(WorldChange, tag="ref.sheet"):
    """Rewrites the entries that it gives, which are those of a party file.

    Level and experience follow each other, and hit points follow what they are worked out from, unless they
    are given too. A sheet that the rules could not have made needs `exceptional`.
    """

    entries: ClassVar[tuple[str, ...]] = ("name", "level", "xp", "hp", "alignment", *TABLES, *LISTS)

    who: int
    name: str | None = None
    level: Score | None = None
    xp: Figure | None = None
    hp: Annotated[int, Meta(ge=1, le=100_000)] | None = None
    alignment: str | None = None
    abilities: dict[str, Score] | None = None
    skills: dict[str, Annotated[int, Meta(ge=0, le=100)]] | None = None
    spellbook: Ids | None = None
    prepared: Ids | None = None
    learned: Ids | None = None
    weapons: Ids | None = None
    exceptional: bool = False

    def _given(self) -> list[str]:
        return [entry for entry in self.entries if getattr(self, entry) is not None]

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if ctx.state.fight:
            raise Refused("fight_first")
        who = _character(ctx, self.who)
        if not self._given():
            raise Refused("no_such_choice")
        self._check_entries(ctx, who)
        for fault in self._new_faults(ctx, who):
            if not fault.can_be_waived:
                raise Refused("unplayable_sheet", why=fault.why)
            if not self.exceptional:
                raise Refused("exceptional_sheet", why=fault.why)

    def _check_entries(self, ctx: Context, who: Creature) -> None:
        if self.name is not None:
            name = self.name.strip()
            if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
                raise Refused("unplayable_sheet", why=say("paper.no_name", most=LONGEST_NAME))
            if any(other.name.casefold() == name.casefold() for other in ctx.state.party if other is not who):
                raise Refused("name_in_use", name=name)
        if self.level and self.level > ctx.rules.top_level():
            raise Refused("unplayable_sheet", why=say("paper.top_level", most=ctx.rules.top_level()))
        known = ctx.rules.sheet_words()
        for entry in ("alignment", *TABLES, *LISTS):
            value = getattr(self, entry)
            if value is None:
                continue
            if entry not in known:
                raise Refused("no_such_entry", entry=say(f"paper.entry.{entry}"))
            for name in [value] if isinstance(value, str) else value:
                if name not in known[entry]:
                    raise Refused("not_for_entry", entry=say(f"paper.entry.{entry}"), name=name)

    def _paper(self, ctx: Context, who: Creature) -> PaperSheet:
        old = ctx.rules.write_sheet(who)
        paper = replace(old, **{entry: getattr(self, entry) for entry in self._given()})
        paper.name = paper.name.strip()
        paper.abilities = old.abilities | paper.abilities
        paper.skills = old.skills | paper.skills
        if self.level is not None or self.xp is not None:
            paper.level = self.level
            paper.xp = self.xp
        if self.level == who.level and self.xp is None:
            paper.xp = who.xp
        if self.hp is None:
            paper.hp = max(1, who.max_hp + _usual_hp(ctx, paper) - _usual_hp(ctx, old))
        return paper

    def _edited(self, ctx: Context, who: Creature) -> Creature:
        return ctx.rules.read_sheet(self._paper(ctx, who))

    def _new_faults(self, ctx: Context, who: Creature) -> list[SheetFault]:
        """What was already out of the ordinary is not asked about again."""
        before = ctx.rules.sheet_faults(ctx.rules.read_sheet(ctx.rules.write_sheet(who)))
        return [fault for fault in ctx.rules.sheet_faults(self._edited(ctx, who)) if fault not in before]

    def describe(self, ctx: Context) -> Phrase:
        who = _character(ctx, self.who)
        old = ctx.rules.write_sheet(who)
        new = ctx.rules.write_sheet(self._edited(ctx, who))
        changes = [change for entry in self.entries for change in _changes(ctx, entry, old, new)]
        return say("deed.sheet" if changes else "deed.same_sheet", who=who.name, changes=listed(changes))

    def act(self, ctx: Context) -> None:
        who = _character(ctx, self.who)
        edited = self._edited(ctx, who)
        # Wounds stay as they are, but the pen neither fells anyone nor raises the fallen.
        if who.hp > 0:
            who.hp = max(1, who.hp + edited.max_hp - who.max_hp)
        who.max_hp = edited.max_hp
        who.name = edited.name
        who.level = edited.level
        who.xp = edited.xp
        who.sheet = edited.sheet
        who.spells = edited.spells


def _usual_hp(ctx: Context, paper: PaperSheet) -> int:
    return ctx.rules.read_sheet(replace(paper, hp=None)).max_hp


def _changes(ctx: Context, entry: str, old: PaperSheet, new: PaperSheet) -> list[Phrase]:
    """How one entry differs between two sheets, in words."""
    was = getattr(old, entry)
    now = getattr(new, entry)
    if was == now:
        return []
    names = ctx.rules.sheet_words().get(entry, {})
    label = say(f"paper.entry.{entry}")
    if entry in TABLES:
        return [
            say("deed.entry", what=names[name], now=now.get(name, say("deed.as_untrained")))
            for name in names
            if was.get(name) != now.get(name)
        ]
    shown: Word = now
    if entry in LISTS:
        shown = listed(say("deed.listed", name=names[name]) for name in now or ()) or say("paper.form.none")
    return [say("deed.entry", what=label, now=shown)]
