"""Spells: what each caster knows and plans to prepare, and why a prepared spell cannot be cast."""

from msgspec import Struct

from crawler.core.dice import figure_at, worked_out
from crawler.core.geometry import CELL_FEET
from crawler.engine.combat import fights
from crawler.engine.game import Option, Rejected, Request
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.frontend.verb_lists import verb_lists
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t


class KnownSpell(Struct, frozen=True):
    id: str
    name: str
    level: int
    text: str
    """With its numbers worked out for this caster."""
    facts: list[str]
    """Its range and area."""


class Spellbook(Struct, frozen=True):
    caster_id: int
    caster: str
    slots: list[int]
    """How many spells of each level they can prepare, from the first."""
    known: list[KnownSpell]
    prepared: list[KnownSpell]
    planned: list[KnownSpell]
    """What they will prepare next time, in the order chosen."""

    def slots_at(self, level: int) -> int:
        return self.slots[level - 1] if level <= len(self.slots) else 0

    def planned_at(self, level: int) -> list[KnownSpell]:
        return [spell for spell in self.planned if spell.level == level]

    def plan_with(self, spell: KnownSpell) -> Request:
        """With its level full, the spell takes the place of the one chosen longest ago."""
        plan = list(self.planned)
        rivals = self.planned_at(spell.level)
        if rivals and len(rivals) >= self.slots_at(spell.level):
            plan.remove(next((rival for rival in rivals if rival != spell), spell))
        return self._request([*plan, spell])

    def plan_without(self, spell: KnownSpell) -> Request:
        """Takes one copy out of the plan, if there is one."""
        plan = list(self.planned)
        if spell in plan:
            plan.remove(spell)
        return self._request(plan)

    def _request(self, plan: list[KnownSpell]) -> Request:
        return {"do": "plan", "who": self.caster_id, "spells": [spell.id for spell in plan]}


class BlockedSpell(Struct, frozen=True):
    caster_id: int
    caster: str
    spell: KnownSpell
    reason: str
    """Blank if this is simply not a moment for casting."""


def spellbooks(session: Session) -> list[Spellbook]:
    """One for each living member who prepares spells."""
    ctx = session.ctx
    books = []
    for who in ctx.state.party:
        repertoire = None if who.death else ctx.rules.repertoire(ctx, who)
        if not repertoire:
            continue
        known = _spells(ctx, who, repertoire.known)
        if "cleric" in ctx.rules.schools(who):
            # A cleric knows the whole list, so the levels that are still out of reach are no news.
            known = [spell for spell in known if spell.level <= len(repertoire.slots)]
        prepared = _spells(ctx, who, who.spells)
        planned = _spells(ctx, who, repertoire.planned)
        books.append(Spellbook(who.id, who.name, list(repertoire.slots), known, prepared, planned))
    return books


def _spells(ctx: Context, caster: Creature, spell_ids: list[str]) -> list[KnownSpell]:
    return [_spell(ctx, caster, spell_id) for spell_id in spell_ids]


def _spell(ctx: Context, caster: Creature, spell_id: str) -> KnownSpell:
    spell = ctx.things.spells[spell_id]
    facts = []
    feet = figure_at(spell.feet, caster.level)
    if feet > CELL_FEET:
        facts.append(t("spellbook.range", feet=feet))
    if spell.radius:
        facts.append(t("spellbook.area", feet=spell.radius))
    return KnownSpell(spell_id, spell.name, spell.level, worked_out(spell.text, caster.level), facts)


def magic_options(session: Session) -> list[Option]:
    """All the magic at hand: spells, wands and potions."""
    return [option for verb in verb_lists().magic for option in session.options(verbs=[verb])]


def spells_of_the_day(session: Session, who: Creature) -> list[KnownSpell]:
    """What they have prepared, with what they have since cast, or else all that they have learned."""
    ctx = session.ctx
    repertoire = ctx.rules.repertoire(ctx, who)
    planned = repertoire.planned if repertoire else []
    prepared = _spells(ctx, who, list(dict.fromkeys([*planned, *who.spells])))
    learned = [KnownSpell(spell.id, spell.name, 0, spell.text, []) for spell in ctx.rules.learned_spells(who)]
    return prepared + learned


def blocked_spells(session: Session, offered: list[Option]) -> list[BlockedSpell]:
    """The day's spells that are not among the options, of whoever could be casting now."""
    ctx = session.ctx
    castings = [option.command for option in offered if option.command["do"] == "cast"]
    blocked = []
    for who in [ctx.actor] if ctx.state.fight else ctx.walkers:
        castable = {command.get("name") for command in castings if command.get("who", who.id) == who.id}
        for spell in spells_of_the_day(session, who) if who.is_hero else []:
            if spell.id not in castable:
                blocked.append(BlockedSpell(who.id, who.name, spell, why_blocked(session, who, spell.id)))
    return blocked


def is_spent(session: Session, who: Creature, spell_id: str) -> bool:
    """Whether it is a spell that has to be prepared, and is not."""
    learned = [spell.id for spell in session.ctx.rules.learned_spells(who)]
    return spell_id not in (*who.spells, *learned)


def is_for_fights(session: Session, who: Creature, spell_id: str) -> bool:
    """False for a prepared spell that has no use in a fight."""
    if spell_id not in who.spells:
        return True
    return any("fight" in way.when for way in session.ctx.things.spells[spell_id].ways)


def why_barred_this_round(session: Session, caster: Creature) -> str:
    """Why passing them the move would be no use. Full hands are not a reason, since they can free them."""
    try:
        session.ctx.rules.check_can_cast(session.ctx, caster)
    except Refused as refusal:
        if refusal.code not in ("hands_full", "symbol_not_held"):
            return sentence(refusal.phrase)
    return ""


def why_blocked(session: Session, caster: Creature, spell_id: str, verb: str = "cast") -> str:
    """A spell that needs a foe is tried on the nearest, so that the reason is more than that it needs one."""
    request = {"do": verb, "name": spell_id, "who": caster.id}
    reply = session.consider(request)
    if isinstance(reply, Rejected) and reply.code == "no_such_target" and session.ctx.state.fight:
        for foe in fights.targets(session.ctx)[:1]:
            reply = session.consider(request | {"target": foe.id})
    if not isinstance(reply, Rejected) or reply.code == "not_now":
        return ""
    return t("spellbook.spent") if reply.code == "not_prepared" else sentence(reply.phrase)
