"""Working out how a combatant would get an attack in, with which weapon and from where, and starting it."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.combat import movement
from crawler.engine.combat.reactions import ReactionChance
from crawler.engine.creatures import traits
from crawler.engine.items import encumbrance, inventory
from crawler.engine.map import torches
from crawler.engine.model.command import Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.steps import Step
from crawler.engine.monsters import monsters
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import AttackStyle
from crawler.rules.lotfp.combat import attack_odds, attack_steps, parrying, routine_steps, weapons
from crawler.rules.lotfp.combat.attack_odds import Blow
from crawler.rules.lotfp.combat.weapons import Weapon
from crawler.rules.lotfp.tables import tables_of


class AttackPlan(NamedTuple):
    blow: Blow
    weapon: Weapon
    path: list[Pos]
    """The walk into range. Empty if they are in range already."""
    origin: Pos
    """Where the blow is struck from."""


def steps_left(ctx: Context, who: Creature, *, running: bool = False) -> int:
    """Rule `fight.move`: the cells that are left of their combat speed, or of their full speed."""
    state = sheets.round_state(who)
    if state.held_by or traits.has(ctx, who, "rooted"):
        return 0
    if who.is_hero:
        speed = ctx.cached((steps_left, who.id), lambda: encumbrance.load_of(ctx, who).combat)
    else:
        speed = traits.speed(ctx.things, who, sheets.monster(who).speed)
    if running:
        speed *= tables_of(ctx).combat.run_times
    return max(0, speed // CELL_FEET - state.moved)


def _check_weapon(ctx: Context, who: Creature, target: Creature, weapon: Weapon, *, missile: bool) -> None:
    """Raises `Refused` if this weapon cannot be used on this target, however near."""
    stats = weapon.stats
    state = sheets.round_state(who)
    if state.held_by and who.is_hero and (stats.size != "minor" or missile):
        raise Refused("held_fast")
    if stats.burns and not torches.has_flame(ctx):
        raise Refused("no_flame")
    if missile and not stats.ranges:
        raise Refused("cannot_throw")
    if who.is_hero and stats.ammo and not inventory.find_kind([who], stats.ammo):
        raise Refused("no_ammo", ammo=ctx.things.items[stats.ammo].plural)
    if stats.reload and state.reloading:
        raise Refused("not_loaded")
    if missile and not attack_odds.can_see(ctx, who, target):
        raise Refused("too_dark")
    if stats.needs_surprise:
        has_hold = sheets.round_state(target).held_by == who.id
        if not has_hold and not attack_odds.is_from_behind(ctx, who, target, who.at):
            raise Refused("needs_surprise")
    if weapons.is_useless_against(ctx, weapon, target):
        raise Refused("armour_too_good")


def _check_style(ctx: Context, who: Creature, style: AttackStyle, *, missile: bool) -> None:
    """Rules `fight.press` and `fight.defensive` are for the fighting classes. Nobody charges to shoot."""
    if style == "charge" and missile:
        raise Refused("melee_only")
    if style in ("press", "defensive") and not sheets.class_of(tables_of(ctx), who).warrior:
        raise Refused("warriors_only")


def _check_run_up(ctx: Context, who: Creature, path: list[Pos]) -> None:
    """Rule `fight.charge`: it takes the round's whole move, and needs some distance."""
    if sheets.round_state(who).moved or len(path) * CELL_FEET < tables_of(ctx).combat.charge_feet:
        raise Refused("no_run_up")


def plan_attack(
    ctx: Context,
    who: Creature,
    target: Creature,
    weapon_id: int,
    style: AttackStyle = "",
    *,
    throw: bool = False,
    where: Callable[[Pos], bool] | None = None,
) -> AttackPlan:
    """Plans to move only as far as it must, and only to a cell that `where` allows. Raises `Refused` if the
    attack cannot be made this round.
    """
    weapon = weapons.by_id(ctx, who, weapon_id)
    missile = throw or not weapon.stats.melee
    _check_weapon(ctx, who, target, weapon, missile=missile)
    _check_style(ctx, who, style, missile=missile)

    def is_in_range(at: Pos) -> bool:
        return weapons.in_range(ctx, weapon, at, target.at, missile=missile) and (not where or where(at))

    path: list[Pos] | None = []
    if not is_in_range(who.at):
        steps = steps_left(ctx, who, running=style == "charge")
        reach = max(weapon.stats.ranges or [0]) if missile else weapon.stats.reach
        path = movement.way_into_range(
            ctx, who, movement.routes, steps, is_in_range, target=target.at, reach_feet=reach
        )
    if path is None:
        raise Refused("too_far")
    if style == "charge":
        _check_run_up(ctx, who, path)

    blow = Blow(who.id, target.id, weapon_id, missile=missile, style=style)
    if weapon.item and weapon.item.slot == "hands":
        blow.aimed = missile and not path and sheets.round_state(who).aiming == target.id
    elif weapon.item:
        # A weapon has to be drawn, but a flask is thrown straight from the belt.
        blow.drawn = bool(ctx.kind_of(weapon.item).weapon)
    return AttackPlan(blow, weapon, path, origin=path[-1] if path else who.at)


def plan_if_possible(
    ctx: Context,
    who: Creature,
    target: Creature,
    weapon_id: int,
    style: AttackStyle = "",
    *,
    throw: bool = False,
    where: Callable[[Pos], bool] | None = None,
) -> AttackPlan | None:
    try:
        return plan_attack(ctx, who, target, weapon_id, style, throw=throw, where=where)
    except Refused:
        return None


def immediate_blow(ctx: Context, who: Creature, target: Creature, *, melee_only: bool = False) -> Blow | None:
    """An attack that could be made this instant, from where they stand, with what is in hand."""
    for weapon_id in weapons.ids_in_hand(ctx, who):
        weapon = weapons.by_id(ctx, who, weapon_id)
        missile = not weapon.stats.melee
        if missile and melee_only:
            continue
        try:
            _check_weapon(ctx, who, target, weapon, missile=missile)
        except Refused:
            continue
        if weapons.in_range(ctx, weapon, who.at, target.at, missile=missile):
            aimed = missile and sheets.round_state(who).aiming == target.id
            return Blow(who.id, target.id, weapon_id, missile=missile, aimed=aimed)
    return None


def items_to_drop(ctx: Context, who: Creature, plan: AttackPlan) -> list[Item]:
    """What has to leave their hands for the plan's weapon to be drawn."""
    if plan.blow.drawn and plan.weapon.item:
        return inventory.in_the_way(ctx.rules, who, ctx.kind_of(plan.weapon.item))
    return []


def carry_out(ctx: Context, plan: AttackPlan) -> None:
    """Draws the weapon if need be, and pushes the steps that walk into range and strike."""
    blow = plan.blow
    who = ctx.creature(blow.attacker)
    if blow.drawn:
        _draw_weapon(ctx, who, plan)
    state = sheets.round_state(who)
    state.rummaging = 0
    state.stance = blow.style

    steps: list[Step] = [MoveAlongPath(who.id, plan.path, logged=who.is_hero)]
    if blow.style == "charge":
        steps.append(ReceiveCharge(blow.target, charger=who.id))
    steps.append(attack_steps.ResolveAttack(blow))
    steps += routine_steps.steps_after(ctx, blow)
    if not blow.missile and not plan.path and traits.has(ctx, who, "sweeps"):
        # Under Army of One, there is a blow for every other foe that is already upon them.
        others = [foe for foe in movement.engaged_with(ctx, who) if foe.id != blow.target]
        steps += [attack_steps.ResolveAttack(replace(blow, target=foe.id)) for foe in others]
    ctx.push(*steps)


def _draw_weapon(ctx: Context, who: Creature, plan: AttackPlan) -> None:
    """Rule `fight.draw`: what is in the way is dropped, not put away."""
    assert plan.weapon.item
    dropped = items_to_drop(ctx, who, plan)
    names = listed(inventory.name_of(ctx, item) for item in dropped)
    for item in dropped:
        inventory.drop(ctx, who, item)
    # One weapon taken from a stack is a new item, with an id of its own.
    plan.blow.weapon = inventory.take_in_hand(ctx, who, who.items, plan.weapon.item).id
    key = "fight.drops_and_draws" if dropped else "fight.draws"
    ctx.emit(key, rule="fight.draw", tone="quiet", who=who.name, dropped=names, arm=plan.weapon.name)


class MoveAlongPath(Tagged, Step, tag="lotfp.advance"):
    """Rule `fight.move`: walks until the path ends or something stops them."""

    who: int
    path: list[Pos]
    logged: bool = False
    swaps: bool = False
    """Each friend on the path changes places with the mover."""

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        if self.logged and self.path:
            ctx.emit(
                "fight.moves", rule="fight.move", tone="quiet", who=who.name, feet=len(self.path) * CELL_FEET
            )
        for at in self.path:
            occupant = movement.occupant(ctx, at)
            blocked_by_foe = occupant and occupant.is_hero != who.is_hero
            if blocked_by_foe or not ctx.is_able(who):
                break
            if self.swaps and occupant:
                occupant.at = who.at
            sheets.spend_step(who)
            if not movement.place(ctx, who, at):
                break
        movement.make_room(ctx, who)
        if not who.is_hero and not who.death:
            trigger_held_attacks(ctx, who)


def trigger_held_attacks(ctx: Context, foe: Creature) -> None:
    """Rule `fight.hold`: a held attack happens at the same moment as the foe's own, so both may land."""
    for who in reversed(ctx.walkers):
        state = sheets.round_state(who)
        if state.holding and (blow := immediate_blow(ctx, who, foe)):
            state.holding = False
            ctx.state.deferring = True
            ctx.emit("fight.held_springs", rule="fight.hold", who=who.name)
            ctx.push(attack_steps.ResolveAttack(blow))


class ReceiveCharge(ReactionChance, tag="lotfp.receive"):
    """Rule `fight.charge`: someone charged before they have acted may strike first, unless from behind."""

    reaction: ClassVar[str] = "receive"
    charger: int

    def _blow(self, ctx: Context, who: Creature) -> Blow | None:
        charger = ctx.creature(self.charger)
        blow = immediate_blow(ctx, who, charger, melee_only=True)
        if not blow or not ctx.is_able(charger) or attack_odds.is_from_behind(ctx, charger, who, charger.at):
            return None
        any_weapon_serves = ctx.state.options["receive_charge"] == "any"
        if any_weapon_serves or weapons.by_id(ctx, who, blow.weapon).stats.receives_charge:
            return replace(blow, receives=True)
        return None

    def possible(self, ctx: Context, who: Creature) -> bool:
        return parrying.has_whole_round(ctx, who) and self._blow(ctx, who) is not None

    def question(self, ctx: Context, who: Creature) -> tuple[Phrase, Quote]:
        blow = self._blow(ctx, who)
        assert blow
        prompt = say("prompt.charged", foe=monsters.known_as(ctx, ctx.creature(self.charger)), who=who.name)
        chance = attack_odds.chance_to_hit(ctx, blow, who.at)
        return prompt, Quote(say("option.receive"), chance=chance, rule="fight.charge")

    def take(self, ctx: Context, who: Creature) -> None:
        if blow := self._blow(ctx, who):
            ctx.push(attack_steps.ResolveAttack(blow, offered=True))
