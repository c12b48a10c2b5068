"""Bringing the dying back to 1 hit point."""

from collections.abc import Iterable
from typing import Self

from crawler.core.clock import ROUND
from crawler.core.geometry import distance
from crawler.core.phrase import say
from crawler.core.rolls import Check, Roll
from crawler.engine.base_commands import member
from crawler.engine.clock import timekeeping
from crawler.engine.creatures import damage
from crawler.engine.items import inventory
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.rules.d12.characters import checks, sheets
from crawler.rules.d12.combat import phases, wounds
from crawler.rules.d12.tables import tables_of


class FirstAid(Command, tag="aid"):
    """One check an action, until both have succeeded. With no `actions`, it uses as many as it needs."""

    patient: int
    actions: int = 0

    @classmethod
    def offers(cls, ctx: Context) -> Iterable[Self]:
        return [cls(who.id) for who in ctx.state.party if damage.has_condition(who, wounds.DYING)]

    def _checks(self, ctx: Context, medic: Creature) -> dict[str, Check]:
        """Those that this patient still needs."""
        tables, tended = tables_of(ctx), sheets.character(ctx.creature(self.patient)).tended
        extra = sheets.perk_terms(tables, medic, "aid") + damage.condition_terms(ctx.things, medic, "skill")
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

    def _tries(self, ctx: Context) -> int:
        return self.actions or (
            sheets.standing(ctx.actor).actions if ctx.state.fight else tables_of(ctx).combat.actions
        )

    def _chance(self, ctx: Context, medic: Creature) -> float:
        """Of getting through every check that is left, in order, within the tries."""
        chances = [check.chance() for check in self._checks(ctx, medic).values()]
        stage = [1.0] + [0.0] * len(chances)
        for _ in range(self._tries(ctx)):
            for n in reversed(range(len(chances))):
                moved = stage[n] * chances[n]
                stage[n], stage[n + 1] = stage[n] - moved, stage[n + 1] + moved
        return stage[-1]

    def check(self, ctx: Context) -> None:
        combat, patient = tables_of(ctx).combat, member(ctx, self.patient, ctx.state.party)
        hands = [ctx.actor] if ctx.state.fight else ctx.walkers
        if not damage.has_condition(patient, wounds.DYING) or not self._checks(ctx, ctx.actor):
            raise Refused("not_dying")
        if patient.site != ctx.state.site or all(distance(patient.at, who.at) > 1 for who in hands):
            raise Refused("out_of_reach")
        for needed in (combat.aid_tools, combat.aid_kit):
            if not inventory.find_kind(self._stores(ctx), needed):
                raise Refused("needs", item=ctx.things.items[needed].name)
        if not 0 <= self.actions <= 2 * combat.actions:
            raise Refused("no_such_choice")
        if ctx.state.fight:
            phases.need_actions(ctx.actor, max(1, self.actions))

    def _stores(self, ctx: Context) -> list[Creature]:
        """In a fight, only what the medic or the patient has on them."""
        return [*([ctx.actor] if ctx.state.fight else ctx.company), ctx.creature(self.patient)]

    def quote(self, ctx: Context) -> Quote:
        medic, patient = self._medic(ctx), ctx.creature(self.patient)
        label = say("option.aid", who=medic.name, patient=patient.name)
        cost = say("detail.up_to", cost=phases.actions(self._tries(ctx)))
        return Quote(label, 0, self._chance(ctx, medic), at=patient.at, rule="d12.first-aid", cost=cost)

    def run(self, ctx: Context) -> None:
        tables, medic, patient = tables_of(ctx), self._medic(ctx), ctx.creature(self.patient)
        rolls: list[Roll] = []
        tries = self._tries(ctx)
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
            inventory.use_up(ctx, tables.combat.aid_kit, among=self._stores(ctx))
            points = tables.combat.aid_hp + sheets.perk(tables, medic, "aid_hp")
            damage.suffer(ctx, Consequence(patient.id, "heal", medic.name, points))
        if ctx.state.fight:
            sheets.standing(medic).actions -= len(rolls)
        else:
            timekeeping.spend(ctx, ROUND)
