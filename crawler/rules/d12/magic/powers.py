"""What active skills and spells do, once their check is made."""

from crawler.content.effects import Harm
from crawler.core.clock import TURN
from crawler.core.geometry import CELL_FEET, Pos, feet, within
from crawler.core.phrase import say
from crawler.core.rolls import Check
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import resistances, traits
from crawler.engine.creatures.conditions import condition_terms, cure_all_with
from crawler.engine.creatures.damage import suffer, wound
from crawler.engine.dungeon import doors, secrets
from crawler.engine.effects.applying import Apply
from crawler.engine.magic import wards
from crawler.engine.map import lighting, mapping
from crawler.engine.model.consequences import Consequence, Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import EventType
from crawler.engine.model.item import Item
from crawler.engine.monsters.monsters import known_as
from crawler.rules.d12.characters import checks, sheets
from crawler.rules.d12.combat import phases, shoves
from crawler.rules.d12.tables import Power, tables_of

WITCHLIGHT = "witchlight"


def rule_for(power: Power) -> str:
    return "d12.spell" if power.mana else "d12.skill"


def casting_roll(ctx: Context, who: Creature, power: Power) -> Check:
    """Rules `d12.spell` and `d12.skill`: the check that a power needs in order to work."""
    extra = sheets.perk_terms(tables_of(ctx), who, "casting") if power.mana else []
    extra += condition_terms(ctx.things, who, "skill")
    return checks.check(ctx, rule_for(power), power.name, who, power.attribute, power.dc, extra)


def saving_throw(ctx: Context, who: Creature, power: Power, victim: Creature) -> Check:
    """Rule `d12.spell-dc`: the victim's save against a power that `who` uses."""
    label = say("roll.save", against=power.name)
    dc = sheets.spell_dc(tables_of(ctx), who)
    extra = sheets.roll_terms(ctx.things, victim, "save") + traits.resistance(ctx, victim, power.element)
    return checks.check(ctx, "d12.spell-dc", label, victim, power.save, dc, extra)


def caught(ctx: Context, who: Creature, power: Power, target: Creature) -> list[Creature]:
    """Everyone it touches. A blast aimed at a foe takes friends too; a blessing takes only friends."""
    if not power.radius:
        return [target]
    if not ctx.on_a_map:
        return [member for member in ctx.company if not member.death]
    living = [member for member in ctx.state.party if not member.death and member.site == ctx.state.site]
    crowd = [*fights.foes(ctx), *living] if power.target == "foe" else living
    in_line = lighting.line_of_sight(ctx, target.at)
    return [
        other for other in crowd if feet(other.at, target.at) <= power.radius and in_line.covers(other.at)
    ]


def take_effect(ctx: Context, who: Creature, power: Power, target: Creature, at: Pos) -> None:
    match power.handler:
        case "taunt":
            if ctx.state.fight:
                phases.phases_of(ctx).taunts.append(who.id)
        case "leap":
            movement.place(ctx, who, at)
            movement.make_room(ctx, who)
        case "light":
            flame = ctx.things.items[WITCHLIGHT].light
            assert flame
            until = ctx.state.clock + flame.turns * TURN
            who.items.append(Item(ctx.new_id(), WITCHLIGHT, slot="pouch", lit_until=until))
        case "unbar":
            doors.throw_open(ctx, at, who)
        case "reveal":
            _reveal(ctx, who, power)
        case _:
            if power.target == "foe":
                cure_all_with(ctx, who, "peaceful")
                fights.reveal_attacker(ctx, who)
            for victim in caught(ctx, who, power, target):
                _affect(ctx, who, power, victim)


def _reveal(ctx: Context, who: Creature, power: Power) -> None:
    lit = lighting.vision(ctx).lit
    cells = [at for at in within(ctx.leader.at, power.radius // CELL_FEET) if at in lit]
    hidden = [secret for at in cells for secret in secrets.hidden_at(ctx, at)]
    for secret in hidden:
        secrets.reveal(ctx, secret, who)
    for at in cells:
        if mapping.note(ctx, at).clue:
            mapping.annotate(ctx, at).tested = True
    if not hidden:
        ctx.emit("d12.nothing_hidden", rule="d12.spell")


def _affect(ctx: Context, who: Creature, power: Power, victim: Creature) -> None:
    """Apply a power to one creature. A save halves the damage and cancels the push and the effects."""
    name = known_as(ctx, victim)
    rule = rule_for(power)
    if power.spares and not victim.is_hero and power.spares in ctx.species(victim).tags:
        ctx.emit("d12.immune", rule=rule, who=name)
        return
    saved = False
    if power.save:
        roll = ctx.roll(saving_throw(ctx, who, power, victim), by=victim)
        wards.draw_on_pools(ctx, victim)
        saved = roll.passed
        if saved:
            ctx.emit("d12.saves", rolls=[roll], who=name)
        else:
            ctx.emit("d12.save_fails", rolls=[roll], tone="quiet", who=name)
    damage = _hurt(ctx, who, power, victim, saved=saved) if power.damage else 0
    if power.handler == "drain":
        _heal(ctx, who, power, damage)
    else:
        _heal(ctx, victim, power, power.heal)
    if not saved:
        if power.push:
            shoves.shove(ctx, who, victim, power.push // CELL_FEET)
        ctx.push(Apply(power.effects, victim.id, victim.at, power.name, source=Source(who.id)))


def _hurt(ctx: Context, who: Creature, power: Power, victim: Creature, *, saved: bool) -> int:
    """Deal a power's damage, after wards and what the victim is made of. Returns how much that was."""
    points = power.damage
    if traits.resistance(ctx, victim, power.element):
        points = max(0, points - ctx.rules.scale(1))
    if saved:
        points //= 2
    harms: list[Harm] = [power.element or "magic"] if power.mana else ["blunt"]
    points = resistances.damage_taken(ctx, victim, harms, points)
    ctx.emit(
        "harm.hurt",
        event_type=EventType.HARM,
        rule=rule_for(power),
        tone="danger" if victim.is_hero else "plain",
        who=known_as(ctx, victim),
        n=points,
    )
    resistances.note_harm(ctx, victim, harms)
    wound(ctx, victim, points, power.name, by=who)
    return points


def _heal(ctx: Context, patient: Creature, power: Power, points: int) -> None:
    if points:
        ctx.emit("harm.healed", rule=rule_for(power), tone="good", who=patient.name, n=points)
        suffer(ctx, Consequence(patient.id, "heal", power.name, points))
