"""Who acts when: surprise, initiative and ties."""

from crawler.core.phrase import listed, say
from crawler.core.records import Record, Tagged
from crawler.core.rolls import Check, Term, amount, sum_of, terms
from crawler.engine.combat import fights
from crawler.engine.creatures import conditions
from crawler.engine.map import lighting
from crawler.engine.model.band import Band
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.fight_state import Tracker
from crawler.engine.monsters import monsters
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.tables import tables_of

SEGMENTS = 6
"""Initiative is a d6, and the round counts down through a segment for each face."""
SURPRISE_SEGMENT = 0


class InitiativeSlot(Record):
    """Those who act next. If both sides are in it, their blows land together."""

    segment: int
    who: list[int]
    untold_rule: str = ""
    """The rule by which their blows land together, until the log has had reason to say so."""


class InitiativeOrder(Tagged, Tracker, tag="lotfp.order"):
    slots: list[InitiativeSlot] = []
    begun: int = 0
    """How many of the slots have started."""


def order_of(ctx: Context) -> InitiativeOrder:
    order = fights.current(ctx).tracker
    assert isinstance(order, InitiativeOrder)
    return order


# Surprise


def roll_surprise(ctx: Context, band: Band) -> None:
    """Rule `fight.surprise`: each side that could be surprised rolls one d6."""
    foes = fights.foes(ctx)
    opener = fights.current(ctx).opener
    if opener == "ambush":
        for foe in foes:
            sheets.round_state(foe).surprised = True
    if opener:
        # The fight grew out of a meeting, so there is nothing to roll.
        return

    if not band.heard:
        lying_in_wait = any("ambusher" in ctx.species(foe).behaviour for foe in foes) and not band.leaves_at
        _roll_surprise_for_side(ctx, ctx.walkers, ambushed=lying_in_wait)

    if lighting.shows_a_light(ctx):
        ctx.emit("fight.betrayed", rule="light.betrays", tone="quiet")
    elif ctx.state.clock < ctx.state.noisy_until:
        ctx.emit("fight.too_noisy", rule="door.handling", tone="quiet")
    elif not band.heading:
        _roll_surprise_for_side(ctx, foes, ambushed=False)


def _is_alert(ctx: Context, who: Creature) -> bool:
    if who.is_hero:
        return sheets.class_of(tables_of(ctx), who).alert
    return "alert" in ctx.species(who).behaviour


def _roll_surprise_for_side(ctx: Context, side: list[Creature], *, ambushed: bool) -> None:
    """The alert are surprised on fewer numbers. The log shows the number for the least alert of the side."""
    tables = tables_of(ctx)
    combat = tables.combat
    is_party = side[0].is_hero
    chance = terms(ambush=combat.ambush) if ambushed else terms(base=combat.surprise)
    usual_chance = sum_of(chance)
    if all(_is_alert(ctx, who) for who in side):
        chance += terms(alert=combat.alert)
    label = say("roll.party_surprise" if is_party else "roll.foe_surprise")
    roll = ctx.roll(Check("fight.surprise", label, sides=6, goal="at_most", target=chance))

    spared = []
    for who in side:
        own_chance = usual_chance + combat.alert if _is_alert(ctx, who) else usual_chance
        if roll.total <= own_chance:
            sheets.round_state(who).surprised = True
        else:
            spared.append(who)

    if len(spared) == len(side):
        key = "fight.not_surprised"
    elif spared:
        key = "fight.partly_surprised"
    else:
        key = "fight.surprised"
    # When only alertness has saved a hero, the log cites the rule of their class.
    saved_by_class = is_party and spared and roll.total <= usual_chance
    ctx.emit(
        key,
        rule=sheets.class_of(tables, spared[0]).rule if saved_by_class else "",
        rolls=[roll],
        tone="quiet" if len(spared) == len(side) else "warning",
        who_is=say("name.party_is" if is_party else "name.they_are"),
        spared=listed(ctx.name(who) for who in spared),
    )


def surprise_slots(ctx: Context) -> list[InitiativeSlot]:
    """Rule `fight.surprise`: if anyone is surprised, the others act once before initiative is rolled."""
    everyone = [*ctx.walkers, *fights.enemies(ctx, ctx.leader)]
    ready = [who for who in everyone if not sheets.round_state(who).surprised]
    if len(ready) == len(everyone):
        return []
    return [InitiativeSlot(SURPRISE_SEGMENT, [who.id]) for who in ready]


# Initiative

Team = list[Creature]
"""Those who share one initiative die: a whole side, or one combatant."""


def roll_initiative(ctx: Context) -> list[InitiativeSlot]:
    """Rules `fight.initiative-side` and `fight.initiative-each`: a d6 a side or a d6 each, high first."""
    heroes = ctx.walkers
    foes = fights.enemies(ctx, ctx.leader)
    if ctx.state.options["initiative"] == "side":
        rule = "fight.initiative-side"
        teams = [heroes, foes]
        dice = [
            amount(rule, say("name.the_party"), f"d{SEGMENTS}"),
            amount(rule, say("name.the_foes"), f"d{SEGMENTS}", _foes_head_start(ctx)),
        ]
    else:
        rule = "fight.initiative-each"
        teams = [[who] for who in (*heroes, *foes)]
        with ctx.unchanging():
            dice = [_own_initiative_die(ctx, who) for who in (*heroes, *foes)]
    rolls = [ctx.roll(die) for die in dice]
    ctx.emit("fight.round", rule=rule, rolls=rolls, tone="quiet", n=fights.current(ctx).round)

    teams_by_segment: dict[int, list[Team]] = {segment: [] for segment in range(SEGMENTS, 0, -1)}
    for team, roll in zip(teams, rolls, strict=True):
        teams_by_segment[max(1, min(SEGMENTS, roll.total))].append(team)
    slots = []
    for segment, tied in teams_by_segment.items():
        for together in _break_tie(ctx, tied):
            slots.append(InitiativeSlot(segment, [who.id for who in together]))
    return slots


def _own_initiative_die(ctx: Context, who: Creature) -> Check:
    bonus = conditions.condition_terms(ctx.things, who, "rolls")
    if not who.is_hero:
        bonus = bonus + _foes_head_start(ctx)
    return amount("fight.initiative-each", monsters.known_as(ctx, who), f"d{SEGMENTS}", bonus)


def _foes_head_start(ctx: Context) -> list[Term]:
    """Foes who turn a meeting into a fight add to their first initiative."""
    fight = fights.current(ctx)
    if fight.opener == "foes" and fight.round == 1:
        return terms(started_it=tables_of(ctx).combat.jump)
    return []


def _break_tie(ctx: Context, teams: list[Team]) -> list[list[Creature]]:
    """Rule `fight.ties`: the better DEX modifier acts first, and enemies who are still tied act at once."""
    everyone = [who for team in teams for who in team]
    if not has_both_sides(everyone):
        return [[who] for who in everyone]
    by_modifier: dict[int, list[Creature]] = {}
    for team in teams:
        by_modifier.setdefault(_dex_modifier(ctx, team), []).extend(team)
    groups = []
    for modifier in sorted(by_modifier, reverse=True):
        still_tied = by_modifier[modifier]
        if has_both_sides(still_tied):
            groups.append(still_tied)
        else:
            groups += [[who] for who in still_tied]
    return groups


def has_both_sides(combatants: list[Creature]) -> bool:
    return len({who.is_hero for who in combatants}) == 2


def _dex_modifier(ctx: Context, team: Team) -> int:
    """The best of the heroes', or that of the first monster, which rolls its DEX when it first needs one."""
    tables = tables_of(ctx)
    first = team[0]
    if first.is_hero:
        return max(sheets.modifier(tables, who, "dex") for who in team)
    sheet = sheets.monster(first)
    if not sheet.dex:
        roll = ctx.roll(amount("fight.ties", say("term.dex"), tables.monsters.dex_dice), by=first)
        sheet.dex = roll.total
        unseen = not monsters.is_perceived(ctx, first)
        ctx.emit("fight.tie", rolls=[roll], tone="quiet", secret=unseen, who=ctx.name(first))
    return sheets.score_modifier(tables, sheet.dex)
