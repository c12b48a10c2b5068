"""Who acts when: surprise, initiative and ties."""

from itertools import groupby

from crawler.core.phrase import listed, say
from crawler.core.records import Record, Tagged
from crawler.core.rolls import Check, Term, amount, sum_of, terms
from crawler.engine.combat import fights
from crawler.engine.creatures import damage
from crawler.engine.map import lighting
from crawler.engine.model.band import Band
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.fight_state import Tracker
from crawler.engine.monsters import monsters
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import tables_of

SEGMENTS = 6


class Slot(Record):
    """Those who act next. If both sides are in it, their blows land together."""

    segment: int
    who: list[int]


class Order(Tagged, Tracker, tag="lotfp.order"):
    slots: list[Slot] = []
    begun: int = 0
    """How many of the slots have started."""


def order_of(ctx: Context) -> Order:
    tracker = fights.current(ctx).tracker
    assert isinstance(tracker, Order)
    return tracker


def combatants(ctx: Context) -> list[Creature]:
    return [*ctx.walkers, *fights.enemies(ctx, ctx.leader)]


def roll_surprise(ctx: Context, band: Band) -> None:
    """One die a side; the alert are surprised on one number fewer."""
    tables, foes = tables_of(ctx), fights.foes(ctx)
    if opener := fights.current(ctx).opener:
        for foe in foes if opener == "ambush" else ():
            sheets.standing(foe).surprised = True
        return
    if not band.heard:
        ambush = any("ambusher" in ctx.species(foe).behaviour for foe in foes) and not band.leaves_at
        party = [(who, sheets.class_of(tables, who).alert) for who in ctx.walkers]
        _surprise(ctx, "party_surprise", party, ambush)
    if lighting.shows_a_light(ctx):
        ctx.emit("fight.betrayed", "light.betrays", tone="quiet")
    elif ctx.state.clock < ctx.state.noisy_until:
        ctx.emit("fight.too_noisy", "door.handling", tone="quiet")
    elif not band.heading:
        _surprise(ctx, "foe_surprise", [(foe, "alert" in ctx.species(foe).behaviour) for foe in foes])


def _surprise(ctx: Context, label: str, side: list[tuple[Creature, bool]], ambush: bool = False) -> None:
    """The roll shows the number for the least alert of them."""
    tables = tables_of(ctx)
    combat = tables.combat
    chance = terms(ambush=combat.ambush) if ambush else terms(base=combat.surprise)
    target = chance + terms(alert=combat.alert * all(alert for _, alert in side))
    roll = ctx.roll(Check("fight.surprise", say(f"roll.{label}"), 6, goal="at_most", target=target))
    caught = [who for who, alert in side if roll.total <= sum_of(chance) + combat.alert * alert]
    keen = [who for who, _ in side if who.is_hero and who not in caught and roll.total <= sum_of(chance)]
    rule = sheets.class_of(tables, keen[0]).rule if keen else ""
    for who in caught:
        sheets.standing(who).surprised = True
    heroes = side[0][0].is_hero
    spared = listed(ctx.name(who) for who, _ in side if who not in caught)
    outcome = "not_surprised" if not caught else "partly_surprised" if spared else "surprised"
    who_is = say("name.party_is" if heroes else "name.they_are")
    ctx.emit(
        f"fight.{outcome}", rule, [roll], tone="warning" if caught else "quiet", who_is=who_is, spared=spared
    )


def surprise_slots(ctx: Context) -> list[Slot]:
    """Empty unless someone is surprised and someone else is not."""
    everyone = combatants(ctx)
    ready = [who for who in everyone if not sheets.standing(who).surprised]
    return [Slot(0, [who.id]) for who in ready] if len(ready) < len(everyone) else []


def _quickness(ctx: Context, who: Creature) -> int:
    tables = tables_of(ctx)
    if who.is_hero:
        return sheets.modifier(tables, who, "dex")
    sheet = sheets.monster(who)
    if not sheet.dex:
        roll = ctx.roll(amount("fight.ties", say("term.dex"), "3d6"), by=who)
        sheet.dex = roll.total
        ctx.emit(
            "fight.tie",
            rolls=[roll],
            tone="quiet",
            secret=not monsters.is_perceived(ctx, who),
            who=ctx.name(who),
        )
    return sheets.score_modifier(tables, sheet.dex)


def roll_initiative(ctx: Context) -> list[Slot]:
    by_side = ctx.state.options["initiative"] == "side"
    rule = "fight.initiative-side" if by_side else "fight.initiative-each"
    heroes, foes = ctx.walkers, fights.enemies(ctx, ctx.leader)
    teams = [heroes, foes] if by_side else [[who] for who in (*heroes, *foes)]
    labels = (
        [say("name.the_party"), say("name.the_foes")]
        if by_side
        else [monsters.known_as(ctx, t[0]) for t in teams]
    )
    fight = fights.current(ctx)
    jump = tables_of(ctx).combat.jump * (fight.opener == "foes" and fight.round == 1)

    def edge(team: list[Creature]) -> list[Term]:
        weary = [] if by_side else damage.condition_terms(ctx.things, team[0], "rolls")
        return weary + terms(started_it=0 if team[0].is_hero else jump)

    rolls = [
        ctx.roll(amount(rule, label, f"d{SEGMENTS}", edge(team)))
        for label, team in zip(labels, teams, strict=True)
    ]
    ctx.emit("fight.round", rule, rolls, "quiet", n=fight.round)
    slots = []
    for segment in range(SEGMENTS, 0, -1):
        tied = [
            team
            for team, roll in zip(teams, rolls, strict=True)
            if max(1, min(SEGMENTS, roll.total)) == segment
        ]
        slots += [Slot(segment, [who.id for who in group]) for group in _break_tie(ctx, tied)]
    return slots


def _break_tie(ctx: Context, teams: list[list[Creature]]) -> list[list[Creature]]:
    """Only a tie between the sides needs breaking. Those still level share a slot."""
    if len({team[0].is_hero for team in teams}) < 2:
        return [[who] for team in teams for who in team]
    speeds = [(max(_quickness(ctx, who) for who in (t if t[0].is_hero else t[:1])), t) for t in teams]
    groups: list[list[Creature]] = []
    for _, level in groupby(sorted(speeds, key=lambda entry: -entry[0]), key=lambda entry: entry[0]):
        together = [who for _, team in level for who in team]
        mixed = len({who.is_hero for who in together}) > 1
        groups += [together] if mixed else [[who] for who in together]
    return groups
