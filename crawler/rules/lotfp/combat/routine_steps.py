"""The attacks of a monster's routine that come after its first."""

from crawler.core.geometry import distance
from crawler.core.records import Tagged
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.engine.monsters import behaviour, routines
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import attack_steps, weapons
from crawler.rules.lotfp.combat.attack_odds import Blow


def steps_after(ctx: Context, blow: Blow) -> list[Step]:
    """The rest of the routine that this blow begins. A hero has none, and nor has a disarmed monster."""
    who = ctx.creature(blow.attacker)
    if who.is_hero or sheets.round_state(who).disarmed:
        return []
    routines.announce(ctx, who, blow.weapon)
    _, *rest = ctx.species(who).routines[blow.weapon]
    return [NextAttack(who.id, blow.target, attack) for attack in rest]


class NextAttack(Tagged, Step, tag="lotfp.routine"):
    """Rule `monster.routines`: strikes the same victim, or another in reach if that one is down or gone."""

    who: int
    target: int
    attack: int

    def run(self, ctx: Context) -> None:
        who = ctx.find(self.who)
        if not who or not ctx.is_able(who):
            return
        weapon = weapons.by_id(ctx, who, self.attack)
        missile = not weapon.stats.melee

        def rank(hero: Creature) -> tuple[bool, int, int]:
            return hero.id != self.target, behaviour.target_rank(ctx, who, hero), distance(who.at, hero.at)

        for victim in sorted(behaviour.fair_game(ctx, who), key=rank):
            if weapons.in_range(ctx, weapon, who.at, victim.at, missile=missile):
                ctx.push(attack_steps.ResolveAttack(Blow(who.id, victim.id, self.attack, missile=missile)))
                return
