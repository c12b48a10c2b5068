"""Rule `meet.measure`: how a band compares with the party, as far as the party can tell."""

from crawler.core.phrase import Phrase, say
from crawler.engine.combat import foe_choice
from crawler.engine.creatures import traits
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import lore, monsters


def verdict(ctx: Context, foes: list[Creature]) -> Phrase | None:
    """It goes by the size and number of those in view, and by lore. None if none of them can be seen."""
    seen = [monster for monster in monsters.perceived(ctx, foes) if ctx.is_able(monster)]
    if not seen:
        return None
    if foe_choice.is_hopeless(ctx, seen):
        return say("measure.hopeless", n=len(seen))
    theirs = sum(traits.threat(ctx, monster) for monster in seen)
    ours = sum(who.level * who.hp / who.max_hp for who in ctx.walkers if ctx.takes_orders(who))
    grades = [name for name, ratio in ctx.tuning.lore.measures.items() if theirs >= ratio * ours]
    looks = say(f"measure.{grades[-1]}", n=len(seen))
    if lives := sum(lore.of(ctx, kind).lives_lost for kind in {monster.kind for monster in seen}):
        return say("measure.killers", looks=looks, n=len(seen), lives=lives)
    return looks
