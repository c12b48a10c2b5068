"""The menus of magic and of skills. A deed keeps its letter, whoever's move it is and whether or not it can
be done.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from crawler.content.items import FLASKS
from crawler.core.geometry import distance
from crawler.engine.combat import fight_commands, fights
from crawler.engine.game import Option, Request
from crawler.engine.model.command import Drawback
from crawler.engine.model.creature import Creature
from crawler.frontend import orders, spellbooks
from crawler.frontend.spellbooks import BlockedSpell, KnownSpell
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t

Verb = Literal["cast", "skill"]
DeedKey = tuple[int, str, str]
"""A member's id, the sort of deed, and the id of the spell, the skill or the kind of flask."""


class Deed(NamedTuple):
    """A spell, a skill or a flask of one member's."""

    who: Creature
    sort: Verb | Literal["flask"]
    what: KnownSpell

    @property
    def key(self) -> DeedKey:
        return self.who.id, self.sort, self.what.id


class MagicRow(NamedTuple):
    letter: str
    forms: list[Option]
    """One for each target, the most promising first. A deed that cannot be done just now has none."""
    deed: Deed | None = None
    blocked: BlockedSpell | None = None
    hand_over: Request | None = None
    """What leads to the move of the member whose deed it is."""


class SpellMenu:
    """Remembers the letters that it has given, for as long as the game is open."""

    def __init__(self, letters: list[str], verb: Verb = "cast") -> None:
        self._letters = letters
        self._verb = verb
        self._given: dict[DeedKey, str] = {}

    def rows(self, session: Session) -> list[MagicRow]:
        """The party's deeds first, by their letters, and then wands, potions and the like."""
        deeds = self._deeds(session)
        self._give_letters(deeds)
        is_magic = self._verb == "cast"
        options = spellbooks.magic_options(session) if is_magic else session.options(verbs=["skill"])
        rows = [row for deed in deeds if (row := self._row(session, deed, options))]
        rows.sort(key=lambda row: (not row.letter, row.letter))
        listed = [form for row in rows for form in row.forms]
        others: dict[str | int, list[Option]] = {}
        for number, option in enumerate(options):
            if option not in listed:
                others.setdefault(sentence(option.quote.topic) or number, []).append(option)
        spare = iter(self._free_letters())
        return rows + [MagicRow(next(spare, ""), forms) for forms in others.values()]

    def _deeds(self, session: Session) -> list[Deed]:
        """Every member's at once, so that a spell has the same letter in a fight and out of one."""
        ctx = session.ctx
        party = sorted((who for who in ctx.state.party if who.is_hero), key=lambda who: who.id)
        if self._verb == "skill":
            skills = [(who, skill) for who in party for skill in ctx.rules.learned_skills(who)]
            return [
                Deed(who, "skill", KnownSpell(each.id, each.name, 0, each.text, [])) for who, each in skills
            ]
        spells = [
            Deed(who, "cast", each) for who in party for each in spellbooks.spells_of_the_day(session, who)
        ]
        return spells + [deed for who in party for deed in _flasks(session, who)]

    def _row(self, session: Session, deed: Deed, options: list[Option]) -> MagicRow | None:
        ctx = session.ctx
        who = deed.who
        letter = self._given.get(deed.key, "")
        is_members_turn = bool(ctx.state.fight) and ctx.actor.is_hero
        if forms := _forms(session, deed, options):
            return MagicRow(letter, most_promising_first(session, forms), deed)
        if who not in ctx.walkers or (ctx.state.fight and not (is_members_turn and ctx.takes_orders(who))):
            return None
        if not ctx.state.fight or who is ctx.actor:
            reason = _why_not(session, deed)
        elif spellbooks.is_spent(session, who, deed.what.id) and deed.sort == "cast":
            reason = t("spellbook.spent")
        elif deed.sort == "cast" and not spellbooks.is_for_fights(session, who, deed.what.id):
            reason = t("spellbook.not_in_a_fight")
        elif hand_over := orders.way_to_move_of(session, who.id):
            reason = spellbooks.why_barred_this_round(session, who) if deed.sort == "cast" else ""
            if not reason:
                return MagicRow(letter, [], deed, hand_over=hand_over)
        else:
            reason = t("spellbook.has_acted")
        return MagicRow(letter, [], deed, BlockedSpell(who.id, who.name, deed.what, reason))

    def _free_letters(self) -> list[str]:
        return [letter for letter in self._letters if letter not in self._given.values()]

    def _give_letters(self, deeds: list[Deed]) -> None:
        today = [deed.key for deed in deeds]
        new = [key for key in today if key not in self._given]
        if len(new) > len(self._free_letters()):
            self._given = {key: letter for key, letter in self._given.items() if key in today}
        self._given |= zip(new, self._free_letters(), strict=False)


def is_any_deed_to_come(session: Session, verb: str) -> bool:
    """Whether a member who is still to act in this round has a spell or a flask, or else a skill."""
    ctx = session.ctx
    if not ctx.state.fight:
        return False
    members = [ctx.creature(option.command["who"]) for option in session.options(verbs=orders.BY_HAND)]
    if verb == "skill":
        return any(ctx.rules.learned_skills(who) for who in members)
    has_flask = any(any(_flasks(session, who)) for who in (ctx.actor, *members))
    has_spell = any(spellbooks.is_for_fights(session, who, spell) for who in members for spell in who.spells)
    return has_flask or has_spell or any(ctx.rules.learned_spells(who) for who in members)


def _flasks(session: Session, who: Creature) -> Iterator[Deed]:
    """Those at hand, which are listed only in a fight."""
    ctx = session.ctx
    kinds = {item.kind: ctx.kind_of(item) for item in fight_commands.at_hand(who) if ctx.state.fight}
    for name, kind in kinds.items():
        if set(kind.tools).intersection(FLASKS):
            yield Deed(who, "flask", KnownSpell(name, kind.name, 0, kind.text, []))


def _forms(session: Session, deed: Deed, options: list[Option]) -> list[Option]:
    """The options that do this deed now. A flask is thrown where the rules allow that, and else poured."""
    ctx = session.ctx
    if deed.sort != "flask":
        return [
            option
            for option in options
            if option.command["do"] == deed.sort and option.command["name"] == deed.what.id
            if (option.command.get("who") or ctx.actor.id) == deed.who.id
        ]
    if deed.who is not ctx.actor:
        return []
    flasks = [item.id for item in deed.who.items if item.kind == deed.what.id]
    throws = [
        option
        for option in session.options(verbs=["attack"])
        if option.command.get("weapon") in flasks
        if not option.command.get("style") and not option.command.get("focus")
    ]
    is_oil = "oil" in ctx.things.items[deed.what.id].tools
    return throws or (session.options(verbs=["pour"]) if is_oil else [])


def _why_not(session: Session, deed: Deed) -> str:
    if deed.sort == "flask":
        return t("spellbook.no_mark")
    reason = spellbooks.why_blocked(session, deed.who, deed.what.id, deed.sort)
    if reason or deed.sort not in session.verbs():
        return reason
    # What is allowed and yet not offered would do no good, like a cure for the unhurt.
    if isinstance(session.consider({"do": deed.sort, "name": deed.what.id, "who": deed.who.id}), Option):
        return t("spellbook.not_needed")
    return t("spellbook.no_mark") if session.ctx.state.fight else ""


def most_promising_first(session: Session, forms: list[Option]) -> list[Option]:
    """A spell's usual way comes first, then whatever spares the party, then most foes and the best odds."""
    if not session.ctx.state.fight:
        return forms
    foes = [foe.at for foe in fights.targets(session.ctx) if session.ctx.is_able(foe)]
    unwise = {Drawback.CATCHES_FRIENDS, Drawback.FIRES_INTO_MELEE, Drawback.FUTILE}

    def demerit(option: Option) -> tuple[int, bool, int, float, int]:
        quote = option.quote
        covered = {quote.at, *(quote.aim.area if quote.aim else [])}
        gap = 0
        if option.command["do"] == "pour" and quote.at:
            gap = min((distance(quote.at, at) for at in foes), default=0)
        way = option.command.get("way", 0)
        return (
            way,
            bool(unwise & quote.drawbacks),
            -len(covered.intersection(foes)),
            -(quote.chance or 0),
            gap,
        )

    return sorted(forms, key=demerit)
