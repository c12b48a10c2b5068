"""The odds of forcing a stuck door, and the doors that a walk forces again by itself."""

from crawler.content.effects import Difficulty
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word, say
from crawler.core.rolls import Check
from crawler.engine.items import inventory
from crawler.engine.map import mapping
from crawler.engine.model.context import Context, Leg, cached_query
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Challenge
from crawler.engine.party.skill_checks import best_at

SECOND_TIME: Difficulty = "easy"
"""How hard a door is once it has been forced."""


def team(ctx: Context, difficulty: Difficulty) -> tuple[Creature, Check, Word]:
    """Who is best at forcing, the roll that they need, and the words for who and what helps them."""
    has_helper = len(ctx.walkers) > 1
    crowbar = inventory.find_tool(ctx, "crowbar")
    attempts = [
        Challenge("force", who, difficulty, helper=has_helper, crowbar=bool(crowbar)) for who in ctx.walkers
    ]
    best = best_at(ctx, attempts)
    assert best
    strongest, check = best
    aids: list[str | Phrase] = []
    if has_helper:
        aids.append(next(other.name for other in ctx.walkers if other is not strongest))
    if crowbar:
        aids.append(say("name.the", name=ctx.kind_of(crowbar[1]).name))
    return strongest, check, _name_aids(aids)


def _name_aids(aids: list[str | Phrase]) -> Word:
    """Such as "with Bert and the crowbar"."""
    return say(f"name.aided_{len(aids)}", first=aids[0], last=aids[-1]) if aids else ""


@cached_query
def chance_the_second_time(ctx: Context) -> float:
    return team(ctx, SECOND_TIME)[1].chance() if ctx.walkers else 0


def has_stuck_again(ctx: Context, at: Pos, site: str = "") -> bool:
    """Whether the party knows a door to be stuck, has forced it before, and has no reason not to again."""
    site = site or ctx.state.site
    known = ctx.state.charts[site].notes.get(at)
    if not known or known.fastening != "stuck" or mapping.is_suspect(known):
        return False
    return "forced" in ctx.state.sites[site].done.get(at, ()) and chance_the_second_time(ctx) > 0


def heaves(ctx: Context, stuck: int, doubtful: int) -> float:
    """The tries that it takes on average to pass some doors that have stuck again, and some that may have."""
    doors = stuck + doubtful * ctx.tuning.door_swings / 6
    chance = chance_the_second_time(ctx) if doors else 0
    return doors / chance if chance else 0


def in_words(ctx: Context, legs: list[Leg]) -> list[Phrase]:
    """What a quote says of the doors that a walk will force. There are no words if there are none."""
    stuck = sum(leg.stuck_doors for leg in legs)
    doubtful = sum(leg.doubtful_doors for leg in legs)
    if not stuck + doubtful:
        return []
    key = "detail.doors_in_doubt" if doubtful else "detail.doors_to_force"
    return [say(key, n=stuck + doubtful, percent=round(100 * chance_the_second_time(ctx)))]
