"""Monsters that cast. Each begins its spell in plain view, so that a wound can break it off."""

from crawler.content import effects as fx
from crawler.content.spells import SpellUse
from crawler.engine.combat import fights, movement
from crawler.engine.creatures import conditions, damage, traits
from crawler.engine.magic import aiming, casting, zones
from crawler.engine.magic.aiming import AimedSpell
from crawler.engine.model.command import Refused
from crawler.engine.model.consequences import Source
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters


def _is_wanted(ctx: Context, way: SpellUse, who: Creature) -> bool:
    """Whether the spell would change anything for them."""
    effects = list(fx.walk([*way.effects, *way.once]))
    if any(isinstance(effect, fx.Heal) for effect in effects):
        return who.hp * 2 <= who.max_hp
    if any(isinstance(effect, fx.Dispel) for effect in effects):
        return any(condition.spell for condition in who.conditions) and not traits.has(ctx, who, "masked")
    if any(isinstance(effect, fx.Zone) and "silent" in effect.traits for effect in effects):
        return who.is_hero and bool(ctx.rules.schools(who)) and not zones.is_silent(ctx, who.at)
    return not any(
        isinstance(effect, fx.Afflict) and conditions.has_condition(who, effect.condition)
        for effect in effects
    )


def _is_for_monsters(way: SpellUse) -> bool:
    """Whether a monster can use the spell. Divinations and the like only tell the player things."""
    usable = fx.Personal | fx.Lift | fx.If | fx.Zone | fx.Dispel | fx.Spawn | fx.Message
    aimable = "fight" in way.when and way.target in ("self", "ally", "foe", "cell")
    return aimable and all(isinstance(effect, usable) for effect in fx.walk([*way.effects, *way.once]))


def shots(ctx: Context, caster: Creature, name: str) -> list[AimedSpell]:
    """Every aim that is in range for one of a monster's spells."""
    way = ctx.things.spells[name]
    level = max(1, int(ctx.species(caster).threat))
    if not _is_for_monsters(way):
        return []
    if way.target == "self":
        targets = [caster]
    else:
        targets = fights.foes(ctx) if way.target == "ally" else movement.visible_heroes(ctx, caster)
    found = []
    for target in targets:
        shot = AimedSpell(caster, way, Source(caster.id, level, name), target.at, target)
        try:
            aiming.check_range(ctx, shot)
        except Refused:
            continue
        found.append(shot)
    return found


def caught_by(ctx: Context, shot: AimedSpell) -> list[Creature]:
    in_area = aiming.in_the_area(ctx, shot)
    return [who for who in in_area if aiming.affects(ctx, shot.way, who, shot.source.level)]


def _best_shot(ctx: Context, caster: Creature, name: str) -> AimedSpell | None:
    """The aim that takes the most of the right side and none of the wrong one."""
    way = ctx.things.spells[name]
    friendly = way.target in ("self", "ally") and way.catches != "foes"
    best = None
    most = 0
    for shot in shots(ctx, caster, name):
        taken = caught_by(ctx, shot)
        count = sum(ctx.is_able(who) and _is_wanted(ctx, way, who) for who in taken)
        if count > most and all(who.is_hero != friendly for who in taken):
            best = shot
            most = count
    return best


def is_free_to_cast(ctx: Context, who: Creature) -> bool:
    hindered = ctx.rules.is_held(who) or traits.loses_turn(ctx, who) or zones.is_silent(ctx, who.at)
    return ctx.is_able(who) and not hindered and not traits.has(ctx, who, "garbled")


def has_spell_left(ctx: Context, who: Creature) -> bool:
    return any(_is_for_monsters(ctx.things.spells[name]) for name in who.spells)


def has_spell_in_range(ctx: Context, who: Creature) -> bool:
    """Whether it could cast something at the party from where it stands."""
    hostile = (name for name in who.spells if ctx.things.spells[name].target in ("foe", "cell"))
    return is_free_to_cast(ctx, who) and any(_best_shot(ctx, who, name) for name in hostile)


def begin_chants(ctx: Context) -> None:
    """Each monster begins the first of its spells that has a worthwhile target."""
    for who in fights.foes(ctx):
        ready = (name for name in who.spells if is_free_to_cast(ctx, who) and _best_shot(ctx, who, name))
        who.chanting = next(ready, "")
        if not who.chanting and ctx.state.referee.puppets and is_free_to_cast(ctx, who):
            # A referee may want a spell that the monster would think wasted, or too dear to its friends.
            who.chanting = next((name for name in who.spells if shots(ctx, who, name)), "")
        if who.chanting:
            ctx.emit("magic.chants", rule="magic.round", tone="warning", who=monsters.known_as(ctx, who))


def finish_chant(ctx: Context, who: Creature) -> bool:
    """Cast the spell that a monster began, if it still can. True if that has taken its round."""
    if not is_free_to_cast(ctx, who):
        damage.interrupt_spell(ctx, who)
    name = who.chanting
    who.chanting = ""
    shot = _best_shot(ctx, who, name) if name else None
    if not shot:
        return False
    cast(ctx, shot, name)
    return True


def cast(ctx: Context, shot: AimedSpell, name: str) -> None:
    """Spend a monster's spell, and let it take effect unless it is fumbled."""
    who = shot.caster
    who.chanting = ""
    who.spells.remove(name)
    spell = ctx.things.spells[name]
    caster = monsters.known_as(ctx, who)
    fights.witness_attack(ctx, who, spell.name)
    check = ctx.rules.casting_check(ctx, who, spell)
    rolls = [ctx.roll(check)] if check else []
    if all(roll.passed for roll in rolls):
        ctx.emit("magic.casts", rule="magic.round", rolls=rolls, tone="danger", who=caster, spell=spell.name)
        casting.take_effect(ctx, shot)
    else:
        ctx.emit("magic.fumbles", rule="magic.round", rolls=rolls, tone="good", who=caster, spell=spell.name)
