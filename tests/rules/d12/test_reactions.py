import pytest

from crawler.engine.creatures import conditions
from tests.support.d12_fights import (
    ROOM,
    cast,
    cited,
    fight,
    finish,
    has_reaction,
    hero,
    left,
    lost,
    mage,
    orc,
    reload,
    swing,
    use,
    waiting,
)
from tests.support.table import LIT

every_policy = pytest.mark.parametrize("policy", ["ask", "always", "never"])
FENCER = {"hands": True}


def answer(table, policy, verb="react", **params):
    """There is a question only under `ask`, and it outlasts a save."""
    assert (table.view.mode == "question") == (policy == "ask")
    if policy == "ask":
        reload(table)
        table.do(verb, **params)


@pytest.mark.rule("d12.focus-defence")
@pytest.mark.rule("d12.advantage")
@every_policy
@pytest.mark.parametrize("face", [10, 11])
def test_three_kept_actions_take_three_off_the_die(policy, face):
    table = fight("@M", hero(defence=policy))
    swing(table, 1)
    finish(table, face)
    answer(table, policy, "defend", actions=3)
    assert lost(table.party[0]) == (0 if face == 10 and policy != "never" else 10)


@pytest.mark.rule("d12.counter")
@every_policy
def test_a_counter_comes_on_top_of_the_rounds_attack(policy):
    table = fight("@M", hero(counter=policy))
    swing(table, 5)
    finish(table, 8, 7)
    answer(table, policy, "defend", counter=True)
    assert (lost(table.party[0]), lost(table.foes[0])) == (10, 18 if policy == "never" else 48)


@pytest.mark.rule("d12.counter")
@pytest.mark.parametrize(
    ("learned", "focus", "counters"), [([], 0, 1), ([], 1, 0), (["riposte"], 1, 1), (["riposte"], 2, 0)]
)
def test_a_counter_takes_the_weapons_actions_or_one_fewer_with_riposte(learned, focus, counters):
    table = fight("@M", hero(*learned, counter="always"))
    swing(table, *[1] * 3, focus=focus)
    assert cited(table).count("d12.counter") == 0
    if focus < 3:
        finish(table)
    assert cited(table).count("d12.counter") == counters


@pytest.mark.rule("d12.actions")
def test_there_is_one_reaction_a_round():
    table = fight("M@M", hero(counter="always"))
    for _ in range(2):
        finish(table)
        assert cited(table).count("d12.counter") == 1


ARCHER = {"attacks": [{"name": "bow", "feet": 100}]}
SLING = {"sling": 1, "bullet": 5}


@pytest.mark.rule("d12.counter")
@pytest.mark.parametrize(("feet", "wound"), [(5, 12), (50, 12), (55, 0)])
def test_a_missile_weapon_counters_anyone_within_its_range(feet, wound):
    grid = "@" + "." * (feet // 5 - 1) + "M"
    table = fight(grid, hero(items=SLING, counter="always"), foe=orc(entry=ARCHER))
    finish(table, 1, 5)
    assert lost(table.foes[0]) == wound
    assert table.item("bullet").count == (4 if wound else 5)


@pytest.mark.rule("d12.counter")
def test_a_foe_shoots_back_too():
    table = fight("@...M", hero(items=SLING), foe=orc(actions=6, entry=ARCHER | FENCER))
    finish(table)
    table.foes[0].sheet.standing.actions = 3
    swing(table, 1, 8)
    assert waiting(table, table.party[0]) == [10]


@pytest.mark.rule("d12.counter")
def test_there_is_no_shooting_back_into_the_dark():
    slinger = hero(items=SLING | LIT, counter="always")
    table = fight("@M......", slinger, foe=orc(entry=ARCHER), legend={"L": {}})
    table.foes[0].at = (9, 1)
    finish(table, 8, 12)
    assert (lost(table.party[0]), table.item("bullet").count) == (10, 5)


@pytest.mark.rule("d12.opportunity")
def test_a_missile_weapon_makes_no_opportunity_attack():
    table = runner(items=SLING, opportunity="always")
    finish(table, 12)
    assert (table.foes[0].at[0], lost(table.foes[0])) == (5, 0)


@pytest.mark.rule("d12.opportunity")
@pytest.mark.parametrize(("unseen", "wounds"), [(False, [10]), (True, [])])
def test_only_a_mover_who_can_be_seen_draws_an_opportunity_attack(unseen, wounds):
    table = fight("..@M")
    ann = table.party[0]
    if unseen:
        conditions.afflict(table.ctx, ann, "invisible", "a spell")
    table.load("d12.attack", 12)
    table.walk("w")
    assert (waiting(table, ann), has_reaction(table.foes[0])) == (wounds, unseen)


@pytest.mark.rule("d12.counter")
def test_there_is_no_counter_to_a_foe_out_of_reach():
    table = fight("@..M", hero(counter="always"), foe=orc(entry={"attacks": [{"name": "bow", "feet": 50}]}))
    finish(table)
    assert len(table.rolls("d12.attack")) == 1


def taunt_a_round_ahead(table):
    """Bob taunts, and the orc spends all that it has on missing Ann."""
    table.do("wait")
    use(table, "taunt")
    finish(table)
    table.foes[0].sheet.standing.actions = 0


def runner(*learned, **policies):
    """Bob taunts the orc away from Ann, who has no actions left."""
    party = hero(*learned, **policies), hero("taunt", name="Bob")
    table = fight(ROOM, *party, foe=orc(actions=6), places=[(2, 2), (6, 2)])
    taunt_a_round_ahead(table)
    swing(table, 1, focus=3)
    return table


@pytest.mark.rule("d12.opportunity")
@every_policy
def test_the_reaction_alone_strikes_a_foe_that_leaves(policy):
    table = runner(opportunity=policy)
    finish(table, 7)
    answer(table, policy)
    assert lost(table.foes[0]) == (0 if policy == "never" else 30)
    assert table.foes[0].at[0] == 5


@pytest.mark.rule("d12.feats")
@pytest.mark.parametrize(("face", "column"), [(4, 5), (5, 3)])
def test_a_sentinels_hit_stops_the_foe(face, column):
    table = runner("sentinel", opportunity="always")
    finish(table, face)
    assert table.foes[0].at[0] == column


@pytest.mark.rule("d12.opportunity")
def test_moving_within_reach_is_safe_and_leaving_it_is_not():
    table = fight(ROOM)
    table.load("d12.attack", 8)
    table.walk("n")
    assert waiting(table, table.party[0]) == []
    table.walk("w")
    assert waiting(table, table.party[0]) == [10]
    table.walk("e w")
    assert not table.rolls("d12.attack")


@pytest.mark.rule("d12.opportunity")
def test_forced_movement_draws_no_attack():
    table = fight("@M.....", mage("gust", items={"dagger": 1}, opportunity="always"))
    cast(table, "gust", saves=[1], target=table.foes[0].id)
    finish(table)
    assert table.foes[0].at == (6, 1)
    assert len(table.rolls("d12.attack")) == 1
    assert not lost(table.foes[0])


@pytest.mark.rule("d12.disengage")
@every_policy
def test_three_more_actions_avoid_the_attack_and_the_reaction_is_still_spent(policy):
    table = fight("..@M", hero(disengage=policy))
    table.load("d12.attack", 8)
    table.walk("w")
    answer(table, policy)
    ann = table.party[0]
    assert (left(ann), waiting(table, ann)) == ((5, [10]) if policy == "never" else (2, []))
    assert (ann.at, has_reaction(table.foes[0])) == ((2, 1), False)


@pytest.mark.rule("d12.disengage")
def test_three_actions_cannot_pay_for_both_the_step_and_disengaging():
    table = fight("..@M", hero(disengage="always"))
    swing(table, 1, 8)
    table.walk("w")
    assert waiting(table, table.party[0]) == [10]


def guarded(*guards):
    return fight("....\n.@M.\n....", hero(hp=50), *guards, places=[(2, 2), (1, 2), (1, 1)])


@pytest.mark.rule("d12.skills")
@every_policy
@pytest.mark.parametrize("face", [4, 5])
def test_a_bodyguard_takes_the_attack(policy, face):
    table = guarded(hero("bodyguard", name="Bob", intercept=policy))
    table.load("d12.skill", face)
    finish(table, 8)
    answer(table, policy)
    assert [who.hp for who in table.party] == ([50, 100] if face == 5 and policy != "never" else [40, 110])


@pytest.mark.rule("d12.skills")
@pytest.mark.parametrize("first", [{"intercept": "never"}, {"intercept": "always", "hp": 50}])
def test_a_bodyguard_who_will_not_step_in_does_not_stop_another(first):
    table = guarded(hero("bodyguard", name="Bob", **first), hero("bodyguard", name="Cy", intercept="always"))
    table.load("d12.skill", 12)
    finish(table, 8)
    assert (table.party[0].hp, table.party[2].hp) == (50, 100)


@pytest.mark.rule("d12.skills")
@every_policy
@pytest.mark.parametrize("face", [6, 7])
def test_turning_the_blow_makes_it_a_grade_lighter(policy, face):
    table = fight("@M", hero("turn-the-blow", deflect=policy))
    table.load("d12.skill", face)
    finish(table, 8)
    answer(table, policy)
    assert lost(table.party[0]) == (5 if face == 7 and policy != "never" else 10)


@pytest.mark.rule("d12.focus-defence")
def test_a_bodyguard_then_defends_and_has_no_reaction_left_for_anything_else():
    asks = dict.fromkeys(("intercept", "defence", "counter", "deflect"), "ask")
    table = guarded(hero("bodyguard", "turn-the-blow", name="Bob", **asks))
    table.load("d12.skill", 12)
    finish(table, 10)
    answer(table, "ask")
    assert table.refusal("defend", counter=True) == "no_such_choice"
    answer(table, "ask", "defend", actions=2)
    assert (table.view.mode, [who.hp for who in table.party]) == ("turn", [50, 100])


@pytest.mark.rule("d12.counter")
def test_defence_and_a_counter_share_the_kept_actions():
    table = fight("@M", hero(defence="ask", counter="ask"))
    finish(table, 10, 7)
    assert table.refusal("defend", actions=4, counter=True) == "too_few_actions"
    answer(table, "ask", "defend", actions=3, counter=True)
    assert (lost(table.party[0]), lost(table.foes[0])) == (0, 30)


@pytest.mark.rule("d12.opportunity")
def test_a_foe_spends_kept_actions_on_defence_and_on_a_counter():
    table = fight(foe=orc(actions=7, entry=FENCER))
    finish(table)
    foe = table.foes[0]
    assert left(foe) == 4
    swing(table, 5, 8)
    assert (waiting(table, foe), waiting(table, table.party[0])) == ([], [10])
    assert (left(foe), has_reaction(foe)) == (0, False)


@pytest.mark.rule("d12.disengage")
def test_a_hurt_foe_disengages():
    party = hero(opportunity="always"), hero("taunt", name="Bob")
    table = fight(ROOM, *party, foe=orc(actions=9), places=[(2, 2), (6, 2)])
    table.foes[0].hp -= 1
    taunt_a_round_ahead(table)
    finish(table)
    assert "d12.disengage" in cited(table)
    assert "d12.opportunity" not in cited(table)


@pytest.mark.rule("d12.opportunity")
def test_a_long_walk_provokes_only_at_the_step_that_leaves_reach():
    table = fight("@....\n#M###", hero(disengage="ask"))
    table.do("travel", to=(4, 1))
    assert (table.view.mode, table.party[0].at) == ("question", (3, 1))


@pytest.mark.rule("d12.counter")
def test_the_answers_to_an_attack_say_which_of_them_strike_back():
    table = fight("@M", hero(defence="ask", counter="ask"))
    finish(table, 8)
    answers = table.session.options(verbs=["defend"])
    counters = [bool(answer.command.get("counter")) for answer in answers]
    assert set(counters) == {True, False}
    assert ["counter" in answer.quote.label.key for answer in answers] == counters


@pytest.mark.rule("d12.skills")
@pytest.mark.parametrize(("face", "told"), [(12, "d12.skill"), (1, "d12.skill_fails")])
def test_the_log_says_whether_a_reaction_skill_worked(face, told):
    table = guarded(hero("bodyguard", name="Bob", intercept="always"))
    table.load("d12.skill", face)
    finish(table, 8)
    assert told in table.kinds()
