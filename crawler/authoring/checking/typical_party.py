"""What a usual party of some level can do and survive, found by asking its rule set."""

from bisect import bisect_left
from functools import cache, cached_property

from crawler.authoring.checking.limits import limits
from crawler.content.adventure import Adventure, Level
from crawler.content.effects import Ability, Amount, Difficulty
from crawler.core.dice import Streams, parse_dice
from crawler.core.records import copy_of
from crawler.engine import game
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge, RuleSet
from crawler.loading import assets
from crawler.session.session import choose_options

_EMPTY_ROOM = Adventure(title="", levels=[Level("<....\n.....")])


class TypicalParty:
    """A few sample parties, rolled from fixed seeds."""

    def __init__(self, rules: RuleSet, level: int) -> None:
        self.rules = rules
        level = min(level, rules.top_level())
        parties = [
            [rules.quick_character(dice, calling, calling, level) for calling in rules.usual_callings()]
            for dice in map(Streams, range(limits().sample_parties))
        ]
        self._everyone = [who for party in parties for who in party]
        self._ctx = self._begin(rules.ready_party() if level == 1 else parties[0])
        self._chances: dict[tuple[str, Difficulty], bool] = {}

    def _begin(self, party: list[Creature]) -> Context:
        return game.begin(game.Setup(0, choose_options(self.rules.id, {}), party), self.rules, _EMPTY_ROOM)

    def can(self, challenge: str, difficulty: Difficulty) -> bool:
        """Whether anyone has any chance, with a helper and a crowbar where those count."""
        if (challenge, difficulty) not in self._chances:
            possible = any(self._has_a_chance(who, challenge, difficulty) for who in self._ctx.walkers)
            self._chances[challenge, difficulty] = possible
        return self._chances[challenge, difficulty]

    def _has_a_chance(self, who: Creature, challenge: str, difficulty: Difficulty) -> bool:
        aided = challenge == "force"
        check = self.rules.challenge(self._ctx, Challenge(challenge, who, difficulty, aided, aided))
        return bool(check and check.chance())

    def worst_damage(self, dice: Amount) -> int:
        """The most hit points that these dice can cost."""
        points, rolls = self.rules.hit_points(self._ctx, dice, "harm.damage")
        return self.rules.scale(parse_dice(dice).most) if rolls else points

    def lowest_score(self, ability: Ability) -> int:
        return min(self.rules.ability(who, ability) for who in self._everyone)

    @cached_property
    def killing_blow(self) -> int:
        """The least damage that leaves the frailest character, unhurt till then, dead or dying."""
        frailest = min(self._everyone, key=lambda who: who.max_hp)
        unhurt = self._begin([frailest]).state

        def kills(points: int) -> bool:
            ctx = game.resume(copy_of(unhurt), self.rules, _EMPTY_ROOM)
            who = ctx.leader
            self.rules.settle_hit_points(ctx, who, [Consequence(who.id, "wound", "", points)])
            return bool(who.death) or any(ctx.things.conditions[each.kind].fatal for each in who.conditions)

        overkill = 1
        while not kills(frailest.max_hp + overkill):
            overkill *= 2
        return bisect_left(range(frailest.max_hp + overkill), True, lo=frailest.max_hp, key=kills)


@cache
def _usual(rules_id: str, level: int) -> TypicalParty:
    return TypicalParty(assets.rule_set(rules_id), level)


def typical_party_for(rules: RuleSet, adventure: Adventure) -> TypicalParty:
    """Kept from one check to the next, unless the adventure changes the rules."""
    if rules.id in adventure.rules:
        return TypicalParty(rules, adventure.party_level)
    return _usual(rules.id, adventure.party_level)
