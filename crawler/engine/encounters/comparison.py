"""Rule `meet.measure`: how a band compares with the party, as far as the party can tell."""

from crawler.core.geometry import neighbours
from crawler.core.phrase import Phrase, say
from crawler.engine.combat import foe_choice
from crawler.engine.creatures import traits
from crawler.engine.map import lighting, mapping
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import lore, monsters
from crawler.world import terrain


def _weight(ctx: Context, who: Creature) -> float:
    return ctx.rules.fighting_weight(who, traits.threat(ctx, who))


def _could_hide_more(ctx: Context, seen: list[Creature]) -> bool:
    """Whether there may be unlit ground beside any of them. What is really there makes no difference."""
    lit = lighting.vision(ctx).lit
    near = {at for monster in seen for at in neighbours(monster.at)}
    return any(at not in lit and mapping.known(ctx, at) not in terrain.WALLS for at in near)


def verdict(ctx: Context, foes: list[Creature]) -> Phrase | None:
    """It goes by the size and number of those in view, and by lore. None if none of them can be seen."""
    seen = [monster for monster in monsters.perceived(ctx, foes) if ctx.is_able(monster)]
    if not seen:
        return None
    # Somebody with a name is never "it", and takes the plural's "they".
    number = 2 if ctx.species(seen[0]).proper else len(seen)
    if foe_choice.is_hopeless(ctx, seen):
        return say("measure.hopeless", n=number)
    theirs = sum(_weight(ctx, monster) for monster in seen)
    ours = sum(_weight(ctx, who) for who in ctx.walkers if ctx.takes_orders(who))
    grades = [name for name, ratio in ctx.tuning.lore.measures.items() if theirs >= ratio * ours]
    looks = say(f"measure.{grades[-1]}", n=number)
    if theirs < ours and _could_hide_more(ctx, seen):
        # The party is never told that a band is no match for it on the strength of a glimpse.
        grade = grades[-1] if len(grades) > 1 else "weaker"
        looks = say("measure.unsure", looks=say(f"measure.{grade}", n=number))
    if lives := sum(lore.of(ctx, kind).lives_lost for kind in {monster.kind for monster in seen}):
        return say("measure.killers", looks=looks, n=number, lives=lives)
    return looks
