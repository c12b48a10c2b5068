"""Working out how a combatant would get an attack in: which weapon, and from where."""

from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from crawler.core.geometry import CELL_FEET, Pos
from crawler.core.phrase import Phrase, listed, say
from crawler.core.records import Tagged
from crawler.engine.combat import movement
from crawler.engine.combat.reactions import ReactionChance
from crawler.engine.creatures import traits
from crawler.engine.items import encumbrance, inventory
from crawler.engine.map import lighting
from crawler.engine.model.command import Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.steps import Step
from crawler.engine.monsters import monsters
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.characters.sheets import Style
from crawler.rules.lotfp.combat import attack_odds, attack_steps
from crawler.rules.lotfp.combat.attack_odds import Arm, Blow
from crawler.rules.lotfp.tables import tables_of


def steps_left(ctx: Context, who: Creature, running: bool = False) -> int:
    speed = (
        encumbrance.load_of(ctx, who).combat
        if who.is_hero
        else traits.speed(ctx.things, who, sheets.monster(who).speed)
    )
    standing = sheets.standing(who)
    speed *= tables_of(ctx).combat.run_times if running else 1
    return (
        0
        if standing.held_by or traits.has(ctx, who, "rooted")
        else max(0, speed // CELL_FEET - standing.moved)
    )


class Advance(Tagged, Step, tag="lotfp.advance"):
    who: int
    path: list[Pos]
    logged: bool = False

    def run(self, ctx: Context) -> None:
        who = ctx.creature(self.who)
        if self.logged and self.path:
            ctx.emit("fight.moves", "fight.move", tone="quiet", who=who.name, feet=len(self.path) * CELL_FEET)
        for at in self.path:
            blocker = movement.occupant(ctx, at)
            if not ctx.is_able(who) or (blocker and blocker.is_hero != who.is_hero):
                break
            standing = sheets.standing(who)
            standing.moved += 1
            standing.aiming = standing.rummaging = 0
            if not movement.place(ctx, who, at):
                break
        movement.make_room(ctx, who)
        if not who.is_hero and not who.death:
            spring_held_actions(ctx, who)


def ready_blow(ctx: Context, who: Creature, target: Creature, melee: bool = False) -> Blow | None:
    """An attack that could be made this instant, from where they stand, with what is in hand."""
    weapons = (
        [item.id for item in inventory.held(who) if attack_odds.weapon_of(ctx, item)]
        if who.is_hero
        else range(len(ctx.species(who).attacks))
    )
    for weapon in weapons:
        arm = attack_odds.arm_of(ctx, who, weapon)
        missile = not arm.weapon.melee
        try:
            _check_weapon(ctx, who, target, arm, missile)
        except Refused:
            continue
        if not (missile and melee) and attack_steps.in_range(ctx, arm, missile, who.at, target.at):
            aimed = missile and sheets.standing(who).aiming == target.id
            return Blow(who.id, target.id, weapon, missile, aimed=aimed)
    return None


def spring_held_actions(ctx: Context, foe: Creature) -> None:
    """A held attack happens at the same moment as the foe's own, so both may land."""
    for who in reversed(ctx.walkers):
        if sheets.standing(who).holding and (blow := ready_blow(ctx, who, foe)):
            sheets.standing(who).holding = False
            ctx.state.deferring = True
            ctx.emit("fight.held_springs", "fight.hold", who=who.name)
            ctx.push(attack_steps.Strike(blow))


class Plan(NamedTuple):
    blow: Blow
    arm: Arm
    path: list[Pos]
    origin: Pos


def weapons_at_hand(ctx: Context, who: Creature) -> list[Item]:
    """Those held, then those on the belt, one of each kind."""
    ready = [*inventory.held(who), *inventory.in_slot(who, "belt")]
    usable = [
        i for i in ready if attack_odds.weapon_of(ctx, i) and ctx.rules.hands_needed(who, ctx.kind_of(i))
    ]
    return [item for item in usable if item is next(first for first in usable if first.kind == item.kind)]


def _check_weapon(ctx: Context, who: Creature, target: Creature, arm: Arm, missile: bool) -> None:
    weapon = arm.weapon
    if sheets.standing(who).held_by and who.is_hero and (weapon.size != "minor" or missile):
        raise Refused("held_fast")
    if weapon.burns and not lighting.has_flame(ctx):
        raise Refused("no_flame")
    if missile and not weapon.ranges:
        raise Refused("cannot_throw")
    if who.is_hero and weapon.ammo and not inventory.find_kind([who], weapon.ammo):
        raise Refused("no_ammo", ammo=ctx.things.items[weapon.ammo].names)
    if weapon.reload and sheets.standing(who).reloading:
        raise Refused("not_loaded")
    if missile and not attack_odds.is_seen(ctx, who, target):
        raise Refused("too_dark")
    if (
        weapon.needs_surprise
        and not attack_odds.is_from_behind(ctx, who, target, who.at)
        and sheets.standing(target).held_by != who.id
    ):
        raise Refused("needs_surprise")
    if 0 < weapon.useless_from <= attack_odds.armour_ac(ctx.rules, tables_of(ctx), target):
        raise Refused("armour_too_good")


def _check_style(ctx: Context, who: Creature, style: Style, missile: bool) -> None:
    if style and missile:
        raise Refused("melee_only")
    if style in ("press", "defensive") and not sheets.class_of(tables_of(ctx), who).warrior:
        raise Refused("warriors_only")


def plan_attack(
    ctx: Context, who: Creature, target: Creature, weapon: int, throw: bool = False, style: Style = ""
) -> Plan:
    """Moves only as far as it must. Raises `Refused` if the attack cannot be made this round."""
    arm = attack_odds.arm_of(ctx, who, weapon)
    missile = throw or not arm.weapon.melee
    _check_weapon(ctx, who, target, arm, missile)
    _check_style(ctx, who, style, missile)

    def reaches(at: Pos) -> bool:
        return attack_steps.in_range(ctx, arm, missile, at, target.at)

    budget = steps_left(ctx, who, style == "charge")
    path = [] if reaches(who.at) else movement.way_to(ctx, who, movement.routes(ctx, who), budget, reaches)
    if path is None:
        raise Refused("too_far")
    if style == "charge" and (
        sheets.standing(who).moved or len(path) * CELL_FEET < tables_of(ctx).combat.charge_feet
    ):
        raise Refused("no_run_up")
    # A flask is thrown straight from the belt.
    drawn = arm.item is not None and arm.item.slot != "hands" and bool(ctx.kind_of(arm.item).weapon)
    in_hand = arm.item is not None and arm.item.slot == "hands"
    aimed = missile and in_hand and not path and sheets.standing(who).aiming == target.id
    blow = Blow(who.id, target.id, weapon, missile, drawn, style, aimed=aimed)
    return Plan(blow, arm, path, path[-1] if path else who.at)


def possible(
    ctx: Context, who: Creature, target: Creature, weapon: int, throw: bool = False, style: Style = ""
) -> Plan | None:
    try:
        return plan_attack(ctx, who, target, weapon, throw, style)
    except Refused:
        return None


def to_be_dropped(ctx: Context, who: Creature, plan: Plan) -> list[Item]:
    item = plan.arm.item
    return inventory.in_the_way(ctx.rules, who, ctx.kind_of(item)) if item and plan.blow.drawn else []


def carry_out(ctx: Context, plan: Plan) -> None:
    who, blow = ctx.creature(plan.blow.attacker), plan.blow
    if blow.drawn and plan.arm.item:
        dropped = to_be_dropped(ctx, who, plan)
        names = listed(inventory.name_of(ctx, item) for item in dropped)
        for item in dropped:
            inventory.drop(ctx, who, item)
        blow.weapon = inventory.take_in_hand(ctx, who, who.items, plan.arm.item).id
        key = "fight.drops_and_draws" if dropped else "fight.draws"
        ctx.emit(key, "fight.draw", tone="quiet", who=who.name, dropped=names, arm=plan.arm.name)
    sheets.standing(who).rummaging = 0
    sheets.standing(who).stance = blow.style
    meeting = [ReceiveCharge(blow.target, who.id)] if blow.style == "charge" else []
    ctx.push(
        Advance(who.id, plan.path, logged=who.is_hero),
        *meeting,
        attack_steps.Strike(blow),
        *_sweep(ctx, who, plan),
    )


def _sweep(ctx: Context, who: Creature, plan: Plan) -> list[attack_steps.Strike]:
    """Under Army of One, a blow at every other foe that is already upon them."""
    if plan.blow.missile or plan.path or not traits.has(ctx, who, "sweeps"):
        return []
    others = [foe for foe in movement.engaged_with(ctx, who) if foe.id != plan.blow.target]
    return [attack_steps.Strike(replace(plan.blow, target=foe.id)) for foe in others]


class ReceiveCharge(ReactionChance, tag="lotfp.receive"):
    """Someone charged before they have acted may strike first for double damage, unless from behind."""

    reaction: ClassVar[str] = "receive"
    charger: int

    def _blow(self, ctx: Context, who: Creature) -> Blow | None:
        charger = ctx.creature(self.charger)
        blow = ready_blow(ctx, who, charger, melee=True)
        if not blow or not ctx.is_able(charger) or attack_odds.is_from_behind(ctx, charger, who, charger.at):
            return None
        fit = (
            ctx.state.options["receive_charge"] == "any"
            or attack_odds.arm_of(ctx, who, blow.weapon).weapon.receives_charge
        )
        return replace(blow, receives=True) if fit else None

    def possible(self, ctx: Context, who: Creature) -> bool:
        return attack_steps.may_parry(ctx, who) and bool(self._blow(ctx, who))

    def question(self, ctx: Context, who: Creature) -> tuple[Phrase, Quote]:
        blow, foe = self._blow(ctx, who), monsters.known_as(ctx, ctx.creature(self.charger))
        assert blow
        quote = Quote(
            say("option.receive"), 0, attack_odds.chance_to_hit(ctx, blow, who.at), rule="fight.charge"
        )
        return say("prompt.charged", foe=foe, who=who.name), quote

    def take(self, ctx: Context, who: Creature) -> None:
        if blow := self._blow(ctx, who):
            ctx.push(attack_steps.Strike(blow, offered=True))
