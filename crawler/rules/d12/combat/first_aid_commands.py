"""Bringing the dying back to 1 hit point."""

from collections.abc import Iterable
from typing import Self

from crawler.core.clock import ROUND
from crawler.core.geometry import CELL_FEET, Pos, distance
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.core.rolls import Check, Roll
from crawler.engine.base_commands import member
from crawler.engine.clock import timekeeping
from crawler.engine.combat import movement
from crawler.engine.creatures import conditions, damage
from crawler.engine.items import inventory
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.rules.d12.characters import checks, sheets
from crawler.rules.d12.combat import phases, walking, wounds
from crawler.rules.d12.tables import tables_of


class FirstAid(Command, tag="aid"):
    """Rule `d12.first-aid`: one check an action until both succeed. With no `actions`, as many as it can.

    In a fight, the medic walks to the patient first if need be.
    """

    patient: int
    actions: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in ctx.state.party if conditions.has_condition(who, wounds.DYING)]

    def _checks(self, ctx: Context, medic: Creature) -> dict[str, Check]:
        """The checks that this patient still needs, by attribute."""
        tables = tables_of(ctx)
        tended = sheets.character(ctx.creature(self.patient)).tended
        extra = sheets.perk_terms(tables, medic, "aid") + conditions.condition_terms(
            ctx.things, medic, "skill"
        )
        return {
            name: checks.check(
                ctx, "d12.first-aid", tables.attributes[name].name, medic, name, tables.combat.aid_dc, extra
            )
            for name in tables.combat.aid_attributes
            if name not in tended
        }

    def _medic(self, ctx: Context) -> Creature:
        if ctx.state.fight:
            return ctx.actor
        return max(ctx.walkers, key=lambda who: self._chance(ctx, who))

    def _walk(self, ctx: Context) -> list[Pos] | None:
        """The steps to the patient's side in a fight. None if they cannot get there in this round."""
        who = ctx.actor
        at = ctx.creature(self.patient).at
        budget = walking.actions_for_moving(ctx, who)
        return movement.way_to(
            ctx, who, walking.routes(ctx, who), budget, lambda cell: distance(cell, at) <= 1
        )

    def _tries(self, ctx: Context) -> int:
        if self.actions:
            return self.actions
        if not ctx.state.fight:
            return tables_of(ctx).combat.actions
        return sheets.round_state(ctx.actor).actions - self._cost_of_walk(ctx)

    def _cost_of_walk(self, ctx: Context) -> int:
        return walking.path_cost(ctx, ctx.actor, self._walk(ctx) or [])

    def _chance(self, ctx: Context, medic: Creature) -> float:
        """The chance of passing every check that is left, in order, within the tries."""
        chances = [check.chance() for check in self._checks(ctx, medic).values()]
        # `passed[n]` is the chance that exactly n checks have been passed so far.
        passed = [1.0] + [0.0] * len(chances)
        for _ in range(self._tries(ctx)):
            for n in reversed(range(len(chances))):
                advancing = passed[n] * chances[n]
                passed[n] -= advancing
                passed[n + 1] += advancing
        return passed[-1]

    def check(self, ctx: Context) -> None:
        combat = tables_of(ctx).combat
        patient = member(ctx, self.patient, ctx.state.party)
        if not conditions.has_condition(patient, wounds.DYING) or not self._checks(ctx, ctx.actor):
            raise Refused("not_dying")
        if patient.site != ctx.state.site or not self._is_in_reach(ctx, patient):
            raise Refused("out_of_reach")
        for needed in (combat.aid_tools, combat.aid_kit):
            if not inventory.find_kind(self._kit_carriers(ctx, ctx.actor), needed):
                raise Refused("needs", item=ctx.things.items[needed].name)
        if not 0 <= self.actions <= 2 * combat.actions:
            raise Refused("no_such_choice")
        if ctx.state.fight:
            phases.need_actions(ctx.actor, max(1, self.actions + self._cost_of_walk(ctx)))

    def _is_in_reach(self, ctx: Context, patient: Creature) -> bool:
        if ctx.state.fight:
            return self._walk(ctx) is not None
        return any(distance(patient.at, who.at) <= 1 for who in ctx.walkers)

    def _kit_carriers(self, ctx: Context, medic: Creature) -> list[Creature]:
        """Whose tools and kits may be used: in a fight, only the medic's and the patient's."""
        carriers = [medic] if ctx.state.fight else ctx.company
        return [*carriers, ctx.creature(self.patient)]

    def quote(self, ctx: Context) -> Quote:
        medic = self._medic(ctx)
        patient = ctx.creature(self.patient)
        label = say("option.aid", who=medic.name, patient=patient.name)
        cost = say("detail.up_to", cost=phases.actions_phrase(self._tries(ctx)))
        path = (self._walk(ctx) or []) if ctx.state.fight else []
        detail: list[str | Phrase] = []
        if path:
            detail = [
                say("detail.walk", feet=len(path) * CELL_FEET),
                *walking.opportunity_warning(ctx, medic, path),
            ]
        chance = self._chance(ctx, medic)
        return Quote(
            label, chance=chance, detail=detail, at=patient.at, rule="d12.first-aid", path=path, cost=cost
        )

    def run(self, ctx: Context) -> None:
        if ctx.state.fight and (path := self._walk(ctx)):
            ctx.push(
                walking.MoveAlongPath(ctx.actor.id, path),
                AidOnArrival(ctx.actor.id, self.patient, self.actions),
            )
        else:
            self.tend(ctx, self._medic(ctx), self._tries(ctx))

    def tend(self, ctx: Context, medic: Creature, tries: int) -> None:
        tables = tables_of(ctx)
        patient = ctx.creature(self.patient)
        rolls: list[Roll] = []
        while len(rolls) < tries and (needed := self._checks(ctx, medic)):
            attribute, check = next(iter(needed.items()))
            rolls.append(ctx.roll(check))
            if rolls[-1].passed:
                sheets.character(patient).tended.append(attribute)
        revived = not self._checks(ctx, medic)
        key = "d12.revives" if revived else "d12.tends"
        ctx.emit(
            key,
            rolls=rolls,
            tone="good" if revived else "plain",
            who=medic.name,
            patient=patient.name,
            n=len(rolls),
        )
        if revived:
            inventory.use_up(ctx, tables.combat.aid_kit, among=self._kit_carriers(ctx, medic))
            points = tables.combat.aid_hp + sheets.perk(tables, medic, "aid_hp")
            damage.suffer(ctx, Consequence(patient.id, "heal", medic.name, points))
        if ctx.state.fight:
            sheets.round_state(medic).actions -= len(rolls)
        else:
            timekeeping.spend(ctx, ROUND)


class AidOnArrival(Tagged, Step, tag="d12.aid"):
    """The first aid that follows a walk, if the medic has got there with actions to spare."""

    medic: int
    patient: int
    actions: int

    def run(self, ctx: Context) -> None:
        medic = ctx.creature(self.medic)
        left = sheets.round_state(medic).actions
        if left and ctx.is_able(medic) and distance(medic.at, ctx.creature(self.patient).at) <= 1:
            FirstAid(self.patient).tend(ctx, medic, min(left, self.actions or left))
