"""The rolls for morale and pursuit: whether monsters lose heart, and who catches whom."""

from crawler.core.phrase import say
from crawler.core.rolls import Check, amount, terms
from crawler.engine.creatures import traits
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.rule_answers import Load
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import tables_of


def morale_roll(morale: int) -> Check:
    """Rule `fight.morale`: they hold on 2d6 at or under their morale."""
    return Check(
        "fight.morale", say("roll.morale"), sides=6, number=2, goal="at_most", target=terms(morale=morale)
    )


def pursuit_roll(ctx: Context, who: Creature, load: Load | None) -> Check:
    """Rule `fight.pursuit`: a d20, plus one for each so many feet of running speed. Monsters have no load."""
    combat = tables_of(ctx).combat
    speed = load.combat if load else traits.speed(ctx.things, who, sheets.monster(who).speed)
    running_speed = speed * combat.run_times
    return amount("fight.pursuit", ctx.name(who), "d20", terms(speed=running_speed // combat.pursuit_feet))
