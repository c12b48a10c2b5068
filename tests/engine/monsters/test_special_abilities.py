"""Each power that a monster can have, and the answer to it."""

import pytest

from crawler.engine import scene as picture
from crawler.text.catalogue import words
from tests.support.monsters import (
    BLOW,
    LAMP,
    SWORD,
    biting,
    both_rule_sets,
    count,
    duel,
    member,
    scene,
    stand,
    states,
    strike,
)
from tests.support.table import LIT, MAPPING, Table

pytestmark = both_rule_sets
STING = [{"do": "condition", "condition": "sickened"}]
FAR = "<..@....M..\n..........."


@pytest.mark.rule("monster.hides")
@pytest.mark.parametrize(
    ("hide", "share"),
    [
        ({"proof": ["edge"]}, 0),
        ({"resists": ["edge"]}, 0.5),
        ({"dreads": ["edge"]}, 2),
        ({"proof": ["point", "blunt"], "dreads": ["fire"]}, 1),
    ],
)
def test_a_hide_changes_what_a_sword_does(rules, hide, share):
    table = duel(rules, **hide)
    assert strike(table) == BLOW[rules] * share
    assert ("an edge" in table.text()) == (share != 1)


@pytest.mark.rule("monster.hides")
def test_a_torch_burns_only_what_has_reason_to_fear_it(rules):
    assert strike(duel(rules, SWORD | LIT, proof=["edge"], dreads=["fire"])) == 2 * BLOW[rules]
    assert strike(duel(rules, SWORD | LIT, proof=["edge"])) == 0


@pytest.mark.rule("monster.healing")
@pytest.mark.parametrize("torch", [False, True])
def test_it_heals_until_it_is_burnt(rules, torch):
    table = duel(rules, SWORD | LIT if torch else SWORD, regrows={"dice": 1, "unless": ["fire"]})
    assert strike(table) == BLOW[rules] - (0 if torch else table.ctx.rules.scale(1))


@pytest.mark.rule("monster.healing")
@pytest.mark.parametrize("torch", [False, True])
def test_it_gets_up_once_unless_burnt(rules, torch):
    table = duel(rules, SWORD | LIT if torch else SWORD, rises={"unless": ["fire"]})
    foe = table.foes[0]
    foe.hp = 1
    strike(table)
    if not torch:
        assert (foe.hp, table.state.foe_xp) == (foe.max_hp // 2, 0)
        foe.hp = 1
        strike(table)
    assert "fight.won" in table.kinds()


@pytest.mark.rule("monster.healing")
def test_an_edge_splits_it_and_a_club_does_not(rules):
    table = duel(rules, splits=["edge"])
    left = table.foes[0].hp - BLOW[rules]
    strike(table)
    assert [(foe.hp, foe.beaten) for foe in table.foes] == [(left / 2, False), (left / 2, True)]
    assert table.foes[0].at != table.foes[1].at
    clubbed = duel(rules, {"mace": 1}, splits=["edge"])
    assert strike(clubbed)
    assert len(clubbed.foes) == 1


@pytest.mark.rule("monster.reactions")
@pytest.mark.parametrize("on", ["struck", "death"])
@pytest.mark.parametrize(("grid", "stung"), [("@M.L", True), ("@.ML", False)])
def test_a_spear_keeps_its_user_clear_of_spines_and_bursts(rules, on, grid, stung):
    reactions = [{"on": on, "text": "Ouch.", "effects": STING}]
    table = duel(rules, {"spear": 1}, grid, reactions=reactions, quirks=["rooted"])
    if on == "death":
        table.foes[0].hp = 1
    strike(table)
    assert states(table.party[0]) == ["sickened"] * stung


@pytest.mark.rule("monster.reactions")
def test_what_spills_from_the_last_foe_starts_a_new_fight(rules):
    table = duel(
        rules,
        reactions=[{"on": "death", "text": "Pop.", "once": [{"do": "spawn", "monsters": ["spare-hand"]}]}],
    )
    table.foes[0].hp = 1
    strike(table)
    assert table.state.fight
    assert [foe.kind for foe in table.foes] == ["spare-hand"]


@pytest.mark.rule("monster.mischief")
def test_a_scream_is_announced_and_then_wakes_a_lair_beyond_common_earshot(rules):
    scream = {
        "on": "round",
        "every": 2,
        "warning": "It breathes in.",
        "text": "Help!",
        "once": [{"do": "alarm"}],
    }
    table = duel(rules, grid="L@M.+.........R", legend={"R": {"monsters": ["rat"]}}, reactions=[scream])
    stand(table)
    assert ("It breathes in." in table.text(), len(table.foes)) == (True, 1)
    stand(table)
    assert table.ctx.band(table.foes[1].band).heading == table.foes[0].at


@pytest.mark.rule("monster.reactions")
def test_a_nurse_heals_her_retinue_and_not_herself(rules):
    nursing = {"on": "round", "whom": "band", "text": "There.", "effects": [{"do": "heal", "dice": 1}]}
    table = duel(rules, retinue=["clock-jack"], reactions=[nursing])
    for foe in table.foes:
        foe.hp, foe.max_hp = 20, 100
    stand(table)
    assert [foe.hp for foe in table.foes] == [20, 20 + table.ctx.rules.scale(1)]


@pytest.mark.rule("monster.reactions")
def test_a_condition_that_stacks_grows_each_round(rules):
    effects = [{"do": "condition", "condition": "accrued", "turns": 1}]
    table = duel(rules, reactions=[{"on": "round", "whom": "self", "text": "More.", "effects": effects}])
    stand(table)
    stand(table)
    assert table.foes[0].conditions[0].degree == 2


@pytest.mark.rule("monster.leaders")
def test_the_fearless_break_when_their_leader_falls(rules):
    table = duel(rules, quirks=["leader"], retinue=[{"kind": "skeleton", "count": 2}])
    table.foes[0].hp = 1
    strike(table)
    assert {"nature.leaderless", "fight.run", "fight.won"} <= set(table.kinds())


@pytest.mark.rule("monster.mischief")
def test_a_thief_takes_the_best_and_runs(rules):
    table = duel(rules, pack={"pearl": 1, "cp": 9}, attacks=biting({"do": "steal", "what": "treasure"}))
    (thief,), (ann,) = table.foes, table.party
    stand(table, hit=True)
    assert (count(ann, "pearl"), count(ann, "cp"), count(thief, "pearl")) == (0, 9, 1)
    stand(table)
    assert thief.at[0] > ann.at[0] + 2


@pytest.mark.rule("monster.mischief")
def test_a_routed_thief_drops_its_takings(rules):
    attacks = biting({"do": "steal", "what": "coins", "runs": False})
    table = duel(rules, pack={"sp": 9}, attacks=attacks, morale=2)
    stand(table, hit=True)
    table.foes[0].hp = 2 * BLOW[rules] + 1
    table.load("fight.morale", 6, 6)
    strike(table)
    strike(table)
    assert "fight.run" in table.kinds()
    assert [(item.kind, item.count) for pile in table.ctx.here.piles.values() for item in pile] == [("sp", 9)]


@pytest.mark.rule("monster.mischief")
@pytest.mark.parametrize(
    ("what", "lost"), [("metal", "sword"), ("map", "paper"), ("food", "ration"), ("lights", "oil")]
)
def test_it_eats_one_thing_of_its_sort(rules, what, lost):
    goods = {"sword": 1, "chain": 1, "club": 1, "paper": 1, "ration": 1, "oil": 1}
    table = duel(
        rules,
        goods,
        attacks=biting({"do": "spoil", "what": what}),
    )
    stand(table, hit=True)
    assert {kind for kind in goods if not count(table.party[0], kind)} == {lost}


@pytest.mark.rule("monster.mischief")
@pytest.mark.parametrize(
    ("way", "grid", "hero", "foe"),
    [
        ("push", "...@M..L", 2, 5),
        ("push", "@M..L", 1, 2),
        ("drag", "...@M..L", 6, 7),
        ("pull", "@..M.L", 3, 4),
    ],
)
def test_it_moves_its_victim_ten_feet_if_there_is_room(rules, way, grid, hero, foe):
    attacks = biting({"do": "shift", "way": way}, feet=15 if way == "pull" else 5)
    table = duel(rules, grid=grid, attacks=attacks, quirks=["rooted"] * (way == "pull"))
    stand(table, hit=True)
    assert (table.party[0].at[0], table.foes[0].at[0]) == (hero, foe)


@pytest.mark.parametrize(
    ("prey", "goods"),
    [("richest", {"pearl": 1}), ("armoured", {"chain": 1}), ("mapper", MAPPING), ("weakest", {})],
)
def test_it_passes_over_the_nearer_hero_for_its_prey(rules, prey, goods):
    party = [member(rules, items={}), member(rules, "Bea", items=goods)]
    party[1].hp -= prey == "weakest"
    table = duel(rules, party=party, prey=prey)
    table.party[0].at, table.party[1].at = (3, 2), (2, 1)
    stand(table)
    assert [event.phrase.params["victim"] for event in table.events if "misses" in event.phrase.key] == [
        "Bea"
    ]


@pytest.mark.rule("monster.biding")
def test_the_rooted_fight_only_within_reach_and_can_be_walked_away_from(rules):
    table = scene(FAR, rules, quirks=["rooted"], tell="It has roots.")
    assert ("It has roots." in table.text(), table.state.fight) == (True, None)
    table.walk("e e e")
    assert table.state.fight
    table.party[0].at = (4, 1)
    for _ in range(table.ctx.tuning.quiet_rounds):
        stand(table)
    assert (table.state.fight, table.foes[0].at) == (None, table.at("M"))


@pytest.mark.rule("monster.biding")
def test_the_waterbound_come_for_waders_and_stop_at_the_edge(rules):
    legend = {"M": {"terrain": "water", "monsters": ["orc"]}}
    table = scene("<.@~~~~M", rules, legend=legend, quirks=["waterbound"])
    assert not table.state.fight
    table.walk("e")
    table.party[0].at = (2, 1)
    stand(table)
    assert table.foes[0].at == (4, 1)


@pytest.mark.rule("monster.biding")
def test_a_statue_keeps_still_until_the_light_goes_out(rules):
    table = scene(FAR, rules, quirks=["still_in_light"])
    table.walk("e e e e")
    table.do("wait")
    assert (table.state.fight, table.foes[0].at, states(table.foes[0])) == (
        None,
        table.at("M"),
        ["stock-still"],
    )
    table.do("douse")
    assert (bool(table.state.fight), states(table.foes[0])) == (True, [])


@pytest.mark.rule("monster.biding")
@pytest.mark.parametrize("slip", ["touch", "hurry", "noise"])
def test_the_blind_ignore_a_torch_and_notice_a_slip(rules, slip):
    bell = {"b": {"trap": "bell", "clue": ""}}
    table = scene("<..@....M..\n......b....", rules, legend=bell, quirks=["blind"])
    table.walk("e e e")
    assert not table.state.fight
    if slip == "hurry":
        table.session.send(table.session.options(verbs=["pace"])[0].command)
    else:
        table.do("move", dir="e" if slip == "touch" else "s", risk=True)
    assert table.state.fight


@pytest.mark.rule("monster.guises")
def test_a_disguise_gives_a_clue_at_ten_feet_and_springs_at_five(rules):
    guise = {"name": "sofa", "text": "Plump.", "clue": "It breathes.", "look": "chest_shut"}
    table = scene(FAR, rules, disguise=guise)
    lair = table.at("M")
    assert (table.foes, picture.scene(table.ctx).figures[lair].look) == ([], "chest_shut")
    assert "Plump." in words(picture.describe(table.ctx, lair))
    table.walk("e e e")
    assert ("It breathes." in table.text(), table.foes) == (True, [])
    table.walk("e")
    assert (bool(table.state.fight), table.state.bands[0].heard) == (True, True)
    assert "Plump." not in words(picture.describe(table.ctx, lair))


@pytest.mark.rule("monster.mischief")
def test_a_trap_that_steals_leaves_the_thing_on_the_floor(rules):
    trap = {
        "name": "hook",
        "mechanism": "a wire",
        "text": "Snick.",
        "effects": [{"do": "steal", "what": "metal"}],
    }
    party, legend = [member(rules, items=SWORD)], LAMP | {"t": {"trap": "hook"}}
    table = Table("<t.L", rules=rules, party=party, legend=legend, traps={"hook": trap})
    table.walk("e")
    assert [item.kind for item in table.ctx.here.piles[table.at("t")]] == ["sword"]
