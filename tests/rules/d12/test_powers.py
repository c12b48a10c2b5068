"""Feats, skills and spells. Those that are reactions, or change one, are with the reactions."""

import pytest

from crawler.engine.creatures.conditions import afflict
from crawler.engine.items import inventory
from crawler.engine.map import lighting
from tests.support.d12_fights import (
    ROOM,
    cast,
    conditions,
    delve,
    fight,
    finish,
    hero,
    left,
    lost,
    mage,
    orc,
    swing,
    use,
    waiting,
)
from tests.support.magic import covers


def mana_spent(table):
    return table.party[0].sheet.mana_spent


@pytest.mark.rule("d12.skill")
@pytest.mark.parametrize(("face", "hp"), [(6, 50), (7, 75)])
def test_second_wind_costs_its_actions_whether_or_not_it_works(face, hp):
    table = fight("@M", hero("second-wind", hp=50))
    use(table, "second-wind", face)
    assert (left(table.party[0]), table.party[0].hp, mana_spent(table)) == (3, 50, 0)
    finish(table)
    assert table.party[0].hp == hp


@pytest.mark.rule("d12.skill")
@pytest.mark.parametrize("face", [1, 12])
def test_no_active_skill_in_two_rounds_running(face):
    table = fight("@M", hero("taunt", "rally", "turn-the-blow", deflect="always"))
    use(table, "taunt", face)
    finish(table)
    assert table.refusal("skill", name="rally") == "skill_too_soon"
    finish(table, 8)
    assert table.rolls("d12.skill")
    use(table, "rally")


@pytest.mark.rule("d12.skill")
def test_battle_mastery_lifts_that_limit():
    table = fight("@M", hero("taunt", "battle-mastery"))
    use(table, "taunt")
    finish(table)
    use(table, "taunt")
    assert left(table.party[0]) == 5


@pytest.mark.rule("d12.skill")
def test_a_condition_that_hinders_skills_hinders_a_reaction_skill():
    table = fight("@M", hero("turn-the-blow", deflect="always"))
    afflict(table.ctx, table.party[0], "sickened", "a test")
    table.load("d12.skill", 7)
    finish(table, 8)
    assert lost(table.party[0]) == 10


@pytest.mark.rule("d12.actions")
@pytest.mark.parametrize(("armour", "actions"), [("leather", 7), ("chain", 6), ("plate", 6)])
def test_fleet(armour, actions):
    assert left(fight("@M", hero("fleet", items={armour: 1})).party[0]) == actions


@pytest.mark.rule("d12.feats")
@pytest.mark.parametrize(
    ("items", "face", "hurt"), [({"shield": 1}, 11, 0), ({"shield": 1}, 12, 5), ({}, 10, 10)]
)
def test_shield_wall(items, face, hurt):
    table = fight("@M", hero("shield-wall", items=items, defence="ask"))
    finish(table, face)
    table.do("defend", actions=2)
    assert lost(table.party[0]) == hurt


@pytest.mark.rule("d12.feats")
@pytest.mark.parametrize(("face", "wound"), [(9, 30), (10, 44)])
def test_brutal(face, wound):
    table = fight("@M", hero("brutal"))
    swing(table, face)
    assert waiting(table, table.foes[0]) == [wound]


@pytest.mark.rule("d12.feats")
@pytest.mark.parametrize(("items", "bonus"), [({"sling": 1, "bullet": 5}, 4), ({"sword": 1}, 2)])
def test_deadeye(items, bonus):
    table = fight("@M", hero("deadeye", items=items))
    swing(table, 1, focus=2)
    assert table.rolls("d12.attack")[0].total == 11 + bonus


@pytest.mark.rule("d12.skills")
@pytest.mark.parametrize(("face", "hurt"), [(5, [0, 30]), (6, [30, 30])])
def test_cleave_strikes_all_in_reach_and_when_fumbled_is_a_plain_attack(face, hurt):
    table = fight("M@M", hero("cleave"))
    table.load("d12.attack", 7, 7)
    use(table, "cleave", face, target=table.foes[1].id)
    assert ([sum(waiting(table, foe)) for foe in table.foes], left(table.party[0])) == (hurt, 2)


@pytest.mark.rule("d12.skills")
@pytest.mark.parametrize(("face", "wound"), [(5, 18), (6, 30)])
def test_find_the_gap(face, wound):
    table = fight("@M", hero("find-the-gap"), foe=orc(ac=6))
    table.load("d12.attack", face)
    use(table, "find-the-gap", target=table.foes[0].id)
    assert waiting(table, table.foes[0]) == [wound]


def attacks_by_round(table, rounds):
    counts = []
    for _ in range(rounds):
        finish(table)
        counts.append(len(table.rolls("d12.attack")))
    return counts


@pytest.mark.rule("d12.skills")
@pytest.mark.parametrize(
    ("face", "actions", "attacks"), [(4, 4, [1] * 4), (5, 4, [1, 0, 0, 1]), (5, 5, [1] * 4)]
)
def test_hamstring(face, actions, attacks):
    table = fight("@M", hero("hamstring"), foe=orc(actions=actions))
    finish(table)
    table.foes[0].sheet.standing.actions = 0
    table.load("d12.attack", face)
    use(table, "hamstring", target=table.foes[0].id)
    assert attacks_by_round(table, 4) == attacks


@pytest.mark.rule("d12.skills")
def test_shield_bash():
    table = fight("@M...", hero("shield-bash", items={"sword": 1, "shield": 1}), foe=orc(actions=2))
    foe = table.foes[0]
    use(table, "shield-bash", target=foe.id)
    finish(table)
    assert foe.at == (4, 1)
    foe.sheet.standing.actions = 0
    swing(table, 2)
    assert (lost(foe), waiting(table, foe)) == (8, [18])
    table = fight("@M", hero("shield-bash"))
    assert table.refusal("skill", name="shield-bash", target=table.foes[0].id) == "needs_shield"


@pytest.mark.rule("d12.skills")
@pytest.mark.parametrize(("face", "hurt"), [(3, [0, 10]), (4, [10, 0])])
def test_taunt(face, hurt):
    table = fight(ROOM, hero("taunt"), hero(name="Bob"), foe=orc(actions=4), places=[(5, 2), (2, 2)])
    use(table, "taunt", face)
    finish(table)
    finish(table, 8)
    assert list(map(lost, table.party)) == hurt


@pytest.mark.rule("d12.skills")
def test_rally():
    party = hero("rally"), hero(name="Bob"), hero(name="Cy")
    table = fight(ROOM, *party, places=[(2, 2), (5, 1), (6, 1)])
    use(table, "rally")
    finish(table)
    assert list(map(conditions, table.party)) == [["heartened"], ["heartened"], []]
    swing(table, 3)
    assert waiting(table, table.foes[0]) == [18]


@covers("sidestep")
@pytest.mark.rule("d12.skills")
@pytest.mark.rule("d12.spells")
@pytest.mark.parametrize(
    ("make", "invoke", "verb", "name", "cells"),
    [(hero, use, "skill", "tumble", 3), (mage, cast, "cast", "sidestep", 6)],
)
def test_a_leap_passes_foes_and_draws_no_attack(make, invoke, verb, name, cells):
    table = fight("@M.......", make(name))
    assert table.refusal(verb, name=name, at=(2 + cells, 1)) == "out_of_reach"
    invoke(table, name, at=(1 + cells, 1))
    assert (table.party[0].at, left(table.party[0]), table.rolls("d12.attack")) == ((1 + cells, 1), 5, [])


@pytest.mark.rule("d12.skills")
@pytest.mark.parametrize(("column", "wounds"), [(4, [18]), (5, [])])
def test_flanker(column, wounds):
    table = fight(ROOM, hero("flanker"), hero(name="Bob"), places=[(2, 2), (column, 2)])
    swing(table, 3)
    assert waiting(table, table.foes[0]) == wounds


@pytest.mark.rule("d12.spell")
@pytest.mark.parametrize(
    ("learned", "spirit", "face", "works"),
    [
        ([], 10, 4, False),
        ([], 10, 5, True),
        ([], 13, 1, False),
        ([], 13, 2, True),
        (["deep-well"], 10, 3, False),
        (["deep-well"], 10, 4, True),
    ],
)
def test_a_spell_is_spirit_against_its_dc_and_is_paid_for_either_way(learned, spirit, face, works):
    table = fight("@M", mage("spark", *learned, spirit=spirit))
    cast(table, "spark", face, saves=[1], target=table.foes[0].id)
    assert (waiting(table, table.foes[0]), left(table.party[0]), mana_spent(table)) == ([30] * works, 3, 5)


@covers("spark")
@pytest.mark.rule("d12.spell-dc")
@pytest.mark.parametrize(("intellect", "face", "wound"), [(10, 5, 30), (10, 6, 15), (13, 8, 30), (13, 9, 15)])
def test_a_save_is_against_intellect_and_six(intellect, face, wound):
    table = fight("@M", mage("spark", intellect=intellect))
    cast(table, "spark", saves=[face], target=table.foes[0].id)
    assert waiting(table, table.foes[0]) == [wound]


@pytest.mark.rule("d12.mp")
def test_mana_runs_out_and_does_not_come_back_by_waiting():
    table = delve("<.", mage("witchlight", items={"torch": 1, "tinderbox": 1}))
    for _ in range(11):
        cast(table, "witchlight", 1, who=table.party[0].id)
    table.do("wait")
    assert table.refusal("cast", name="witchlight", who=table.party[0].id) == "too_little_mana"


@covers("furnace")
@pytest.mark.rule("d12.spells")
def test_furnace():
    table = fight("@..MMM", mage("furnace"), hero(name="Bob"), places=[(1, 1), (3, 1)])
    cast(table, "furnace", saves=[1, 12, 1], target=table.foes[0].id)
    assert [sum(waiting(table, who)) for who in (*table.foes, *table.party)] == [40, 20, 0, 0, 40]


@covers("rime")
@pytest.mark.rule("d12.spells")
@pytest.mark.parametrize(("save", "hurt", "attacks"), [(1, 14, [1, 0, 0, 0, 1]), (12, 7, [1] * 5)])
def test_rime(save, hurt, attacks):
    table = fight("@M", mage("rime"))
    cast(table, "rime", saves=[save], target=table.foes[0].id)
    assert (attacks_by_round(table, 5), lost(table.foes[0])) == (attacks, hurt)


@covers("poppy")
@pytest.mark.rule("d12.spells")
@pytest.mark.parametrize(("tags", "asleep"), [([], [["asleep"], ["asleep"], []]), (["undead"], [[], [], []])])
def test_poppy(tags, asleep):
    table = fight("@...M.MM", mage("poppy"), foe=orc(entry={"tags": tags}))
    cast(table, "poppy", saves=[1, 1, 1], target=table.foes[0].id)
    assert list(map(conditions, table.foes)) == asleep
    finish(table)
    assert list(map(conditions, table.foes)) == [[], [], []]


@covers("leech")
@pytest.mark.rule("d12.spells")
@pytest.mark.parametrize(("tags", "save", "points"), [([], 1, 24), ([], 12, 12), (["undead"], 1, 0)])
def test_leech(tags, save, points):
    table = fight("@M", mage("leech", hp=50), foe=orc(entry={"tags": tags}))
    cast(table, "leech", saves=[save], target=table.foes[0].id)
    finish(table)
    assert (lost(table.foes[0]), table.party[0].hp) == (points, 50 + points)


@covers("knit")
@pytest.mark.rule("d12.hp")
@pytest.mark.parametrize(("hp", "after"), [(50, 90), (100, 110)])
def test_knit_heals_no_further_than_the_maximum(hp, after):
    table = fight("@M", mage("knit", hp=hp))
    cast(table, "knit")
    finish(table)
    assert table.party[0].hp == after


@covers("dew")
@pytest.mark.rule("d12.spells")
def test_dew():
    party = mage("dew", hp=50), hero(name="Bob", hp=50), hero(name="Cy", hp=50)
    table = fight(ROOM, *party, places=[(2, 2), (6, 1), (7, 1)])
    cast(table, "dew")
    finish(table)
    assert [who.hp for who in table.party] == [72, 72, 50]


@covers("barkskin")
@pytest.mark.rule("d12.spells")
@pytest.mark.parametrize(("face", "hurt"), [(7, 5), (8, 10)])
def test_barkskin(face, hurt):
    table = fight("@M", mage("barkskin"), foe=orc(skill=15))
    cast(table, "barkskin")
    finish(table)
    finish(table, face)
    assert lost(table.party[0]) == hurt


@covers("quicken")
@pytest.mark.rule("d12.actions")
def test_quicken():
    table = fight("@M", mage("quicken"))
    cast(table, "quicken")
    counts = [left(table.party[0])]
    for _ in range(4):
        finish(table)
        counts.append(left(table.party[0]))
    assert counts == [3, 9, 9, 9, 6]


@covers("witchlight")
@pytest.mark.rule("d12.spells")
def test_witchlight():
    table = delve("<.........", mage("witchlight"))
    cast(table, "witchlight", who=table.party[0].id)
    assert (7, 1) in lighting.vision(table.ctx).lit
    assert (8, 1) not in lighting.vision(table.ctx).lit
    assert not inventory.held(table.party[0])
    for turn in range(1, 7):
        table.do("wait")
        assert ((3, 1) in lighting.vision(table.ctx).lit) == (turn < 6)


LIT = {"torch": 1, "tinderbox": 1}


@covers("unbar")
@pytest.mark.rule("d12.spells")
def test_unbar():
    table = delve("<D.", mage("unbar", items=LIT), legend={"D": {"door": {"locked": True}}})
    table.walk("e")
    assert table.party[0].at == (1, 1)
    cast(table, "unbar", who=table.party[0].id, at=(2, 1))
    table.walk("e e")
    assert table.party[0].at == (3, 1)


@covers("plain-sight")
@pytest.mark.rule("d12.spells")
def test_plain_sight():
    table = delve("<...TT", mage("plain-sight", items=LIT), legend={"T": {"trap": "pit"}})
    cast(table, "plain-sight", who=table.party[0].id)
    assert [at for at, note in table.ctx.chart.notes.items() if note.trap] == [(5, 1)]


def offered(table, verb):
    return [option.command for option in table.session.options(verbs=[verb])]


@pytest.mark.rule("d12.spell")
def test_only_known_spells_are_offered_and_a_leap_goes_as_far_as_it_can_each_way():
    table = fight("..@.M\n.....", mage("sidestep"))
    leaps = offered(table, "cast")
    assert {command["name"] for command in leaps} == {"sidestep"}
    assert {tuple(command["at"]) for command in leaps} >= {(1, 1), (2, 2), (3, 2), (4, 2)}


@pytest.mark.rule("d12.spell")
def test_healing_is_offered_only_for_the_hurt():
    table = delve("<..", mage("knit", items=LIT), hero(name="Bob", hp=50))
    assert [command["target"] for command in offered(table, "cast")] == [table.party[1].id]


@pytest.mark.rule("d12.spell")
def test_unbar_needs_a_fastened_door_within_reach():
    table = delve("..<D", mage("unbar", items=LIT), legend={"D": {"door": {"stuck": True}}})
    (ann,) = table.party
    table.do("open", at=(4, 1))
    assert table.refusal("cast", name="unbar", who=ann.id, at=(2, 1)) == "nothing_shut"
    table.walk("w w")
    assert table.refusal("cast", name="unbar", who=ann.id, at=(4, 1)) == "nothing_shut"


@pytest.mark.rule("d12.skill")
@pytest.mark.parametrize(("face", "told"), [(12, "d12.skill"), (1, "d12.skill_fails")])
def test_the_log_says_whether_a_skill_worked(face, told):
    table = fight("@M", hero("hamstring"))
    table.load("d12.skill", face)
    table.do("skill", name="hamstring", target=table.foes[0].id)
    assert told in table.kinds()


@pytest.mark.rule("d12.skill")
def test_a_skill_walks_up_to_its_foe_and_pays_for_the_steps():
    table = fight("@...M", hero("shield-bash", items={"sword": 1, "shield": 1}))
    use(table, "shield-bash", 1, target=table.foes[0].id)
    # Three steps and two actions for the skill, out of six.
    assert (table.party[0].at, left(table.party[0]), len(table.rolls("d12.skill"))) == ((4, 1), 1, 1)


def test_a_skill_that_strikes_shows_its_walk_beforehand():
    table = fight("@.M", hero("hamstring"))
    (option,) = table.session.options(verbs=["skill"])
    assert option.quote.path == [(2, 1)]


@pytest.mark.rule("d12.spell")
def test_a_spell_walks_only_until_it_is_in_range():
    table = fight("@...M", mage("leech"))
    cast(table, "leech", target=table.foes[0].id)
    # It reaches 10 ft, which is two steps away, and takes the other four actions.
    assert (table.party[0].at, len(table.rolls("d12.spell"))) == ((3, 1), 1)


@pytest.mark.rule("d12.spell")
def test_a_spell_is_refused_if_the_walk_would_leave_too_few_actions():
    table = fight("@....M", mage("leech"))
    assert table.refusal("cast", name="leech", target=table.foes[0].id) == "out_of_reach"
