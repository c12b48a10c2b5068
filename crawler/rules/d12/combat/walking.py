"""Walking in a fight, and the opportunity attacks that it may draw."""

from typing import ClassVar

from crawler.core.geometry import Pos, feet
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.combat import fights, movement
from crawler.engine.combat.reactions import ReactionChance
from crawler.engine.creatures import traits
from crawler.engine.items import encumbrance
from crawler.engine.magic import wards
from crawler.engine.model.command import Quote
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters import monsters
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import attack_odds, attack_steps, phases, weapons
from crawler.rules.d12.combat.attack_odds import Swing
from crawler.rules.d12.tables import tables_of
from crawler.world import grid, paths, terrain


def routes(ctx: Context, who: Creature) -> paths.Routes:
    """Rule `d12.move`: any occupied cell is difficult ground, a foe's too."""
    cost = tables_of(ctx).combat.difficult
    return movement.routes(ctx, who, difficult=cost, friend=cost, foe=cost)


def actions_for_moving(ctx: Context, who: Creature) -> int:
    """All the actions that they have left, or none if they cannot move."""
    state = sheets.round_state(who)
    if state.halted or traits.has(ctx, who, "rooted"):
        return 0
    if who.is_hero and not encumbrance.load_of(ctx, who).explore:
        return 0
    return state.actions


def entry_cost(ctx: Context, who: Creature, at: Pos) -> int:
    """Rule `d12.move`: one action to enter a cell, or more if it is rough, a doorway or occupied."""
    crowded = movement.is_known_to_be_taken(ctx, who, at)
    rough = grid.cell(ctx.here.cells, at) in terrain.DIFFICULT + terrain.HINGED_DOORS
    return tables_of(ctx).combat.difficult if crowded or rough else 1


def path_cost(ctx: Context, who: Creature, path: list[Pos]) -> int:
    return sum(entry_cost(ctx, who, at) for at in path)


def provoked(ctx: Context, mover: Creature, start: Pos, end: Pos) -> list[Creature]:
    """Rule `d12.opportunity`: the foes whose reach this step leaves, and who could attack for it."""
    with ctx.unchanging():
        return [
            foe
            for foe in fights.enemies(ctx, mover)
            if feet(foe.at, start) <= weapons.longest_reach(ctx, foe)
            and phases.may_react(ctx, foe)
            and weapons.for_opportunity(ctx, foe, start)
            and not weapons.for_opportunity(ctx, foe, end)
            and movement.sees(ctx, foe, mover)
        ]


def opportunity_warning(ctx: Context, who: Creature, path: list[Pos]) -> list[str | Phrase]:
    """Words for the opportunity attacks that a walk would draw from foes in view."""
    steps = zip([who.at, *path], path, strict=False)
    foes = {foe.id: foe for start, end in steps for foe in provoked(ctx, who, start, end)}
    seen = [foe for foe in foes.values() if monsters.is_perceived(ctx, foe)]
    return [say("detail.draws_blow", who=monsters.head_count(ctx, seen))] if seen else []


class MoveAlongPath(Tagged, Step, tag="d12.stride"):
    """Takes the first step of a path, after each foe that it leaves has had its chance."""

    who: int
    path: list[Pos]
    risked: bool = False
    """The foes have had their chance at this step."""
    swaps: bool = False
    """A friend who stands there changes places with the mover."""

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        cost = entry_cost(ctx, who, self.path[0]) if self.path else 0
        if not self.path or cost > actions_for_moving(ctx, who):
            movement.make_room(ctx, who)
        elif not self.risked and (foes := provoked(ctx, who, who.at, self.path[0])):
            chances = [Opportunity(foe.id, who.id, cost) for foe in foes]
            ctx.push(*chances, MoveAlongPath(who.id, self.path, risked=True, swaps=self.swaps))
        else:
            self._step(ctx, who, self.path[0], cost)

    def _step(self, ctx: Context, who: Creature, to: Pos, cost: int) -> None:
        sheets.round_state(who).actions -= cost
        if cost > 1 and who.is_hero:
            ctx.emit("d12.hard_going", rule="d12.move", tone="quiet", who=who.name, n=cost)
        friend = movement.occupant(ctx, to)
        if self.swaps and friend and friend.is_hero:
            friend.at = who.at
        # The rest is pushed first, so that whatever this step sets off happens before it.
        rest = MoveAlongPath(who.id, self.path[1:])
        ctx.push(rest)
        if not movement.place(ctx, who, to):
            rest.path = []


class Opportunity(ReactionChance, tag="d12.opportunity"):
    """Rule `d12.opportunity`: the reaction alone buys an attack on a foe who leaves reach."""

    reaction: ClassVar[str] = "opportunity"
    mover: int
    step_cost: int

    def _swing(self, ctx: Context, who: Creature) -> Swing:
        weapon = weapons.for_opportunity(ctx, who, ctx.creature(self.mover).at)
        return Swing(who.id, self.mover, [weapon.id if weapon else weapons.FISTS], kind="opportunity")

    def possible(self, ctx: Context, who: Creature) -> bool:
        return phases.may_react(ctx, who) and not phases.keeps_the_peace(ctx, who, self.reaction)

    def question(self, ctx: Context, who: Creature) -> tuple[Phrase, Quote]:
        chance, grades = attack_odds.odds(ctx, self._swing(ctx, who))
        prompt = say("prompt.opportunity", foe=monsters.known_as(ctx, ctx.creature(self.mover)), who=who.name)
        return prompt, Quote(
            say("option.opportunity"), chance=chance, detail=[grades], rule="d12.opportunity"
        )

    def take(self, ctx: Context, who: Creature) -> None:
        swing = self._swing(ctx, who)
        sheets.round_state(who).reaction = False
        if wards.dares_attack(ctx, who, ctx.creature(self.mover)):
            ctx.push(Disengage(self.mover, swing, self.step_cost))


class Disengage(ReactionChance, tag="d12.disengage"):
    """Rule `d12.disengage`: more actions avoid an opportunity attack. The foe's reaction is still spent."""

    reaction: ClassVar[str] = "disengage"
    swing: Swing
    step_cost: int

    def possible(self, ctx: Context, who: Creature) -> bool:
        """A monster pays only when it is hurt enough to care."""
        affordable = sheets.round_state(who).actions >= tables_of(ctx).combat.disengage + self.step_cost
        return affordable and (who.is_hero or who.hp < who.max_hp)

    def question(self, ctx: Context, who: Creature) -> tuple[Phrase, Quote]:
        foe = monsters.known_as(ctx, ctx.creature(self.swing.attacker))
        chance = attack_odds.odds(ctx, self.swing).to_hit
        cost = phases.actions_phrase(tables_of(ctx).combat.disengage)
        prompt = say("prompt.disengage", foe=foe, who=who.name, chance=round(100 * chance))
        return prompt, Quote(say("option.disengage"), cost=cost, rule="d12.disengage")

    def take(self, ctx: Context, who: Creature) -> None:
        sheets.round_state(who).actions -= tables_of(ctx).combat.disengage
        foe = monsters.known_as(ctx, ctx.creature(self.swing.attacker))
        ctx.emit("d12.disengages", rule="d12.disengage", who=monsters.known_as(ctx, who), foe=foe)

    def forgo(self, ctx: Context) -> None:
        attack_steps.declare(ctx, self.swing)
