import pytest

from crawler.engine.creatures import damage
from crawler.engine.model.item import Item, ItemMagic
from crawler.text.catalogue import words
from tests.support.d12_fights import (
    ROOM,
    cast,
    cited,
    conditions,
    details,
    fight,
    finish,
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
from tests.support.magic import covers

AMBUSHER = {"behaviour": ["ambusher"]}


@pytest.mark.rule("d12.actions")
@pytest.mark.rule("d12.focus-defence")
@pytest.mark.parametrize(("face", "hurt"), [(8, 0), (9, 10)])
def test_move_two_attack_for_three_keep_one_and_spend_it_on_defence(face, hurt):
    table = fight("@..M", hero(defence="ask"))
    ann = table.party[0]
    table.walk("e e")
    assert left(ann) == 4
    swing(table, 7)
    assert left(ann) == 1
    finish(table, face)
    assert table.refusal("defend", actions=2) == "too_few_actions"
    table.do("defend", actions=1)
    assert (lost(ann), lost(table.foes[0])) == (hurt, 30)


@pytest.mark.rule("d12.round")
@pytest.mark.rule("d12.actions")
def test_a_round_is_six_seconds_and_kept_actions_do_not_pile_up():
    table = fight()
    before = table.state.clock
    finish(table)
    assert (table.state.clock - before, left(table.party[0])) == (6, 6)


@pytest.mark.rule("d12.round")
@pytest.mark.parametrize(("face", "struck"), [(10, True), (11, False)])
def test_an_unspotted_ambush_acts_first(face, struck):
    table = fight(foe=orc(entry=AMBUSHER), dice={"d12.round": [face], "d12.attack": [8]})
    assert waiting(table, table.party[0]) == [10] * struck


@pytest.mark.rule("d12.round")
def test_members_act_in_any_order_and_may_take_turns_about():
    table = fight(ROOM, hero(), hero(name="Bob"), places=[(2, 2), (2, 1)])
    ann, bob = table.party
    table.do("select", who=bob.id)
    swing(table, 5)
    table.do("select", who=ann.id)
    swing(table, 7)
    table.do("wait")
    assert (table.ctx.actor, left(bob), waiting(table, table.foes[0])) == (bob, 3, [18, 30])


@pytest.mark.rule("d12.settle")
def test_a_foe_on_one_hit_point_that_is_hit_still_acts():
    table = fight(foe=orc(hp=1))
    swing(table, 12)
    assert table.foes[0].hp == 1
    assert "-44" in table.ctx.rules.status(table.ctx, table.foes[0]).words
    finish(table, 8)
    assert (lost(table.party[0]), table.foes, table.state.fight) == (10, [], None)


@pytest.mark.rule("d12.settle")
@pytest.mark.parametrize(("hp", "after"), [(1, "dying"), (110, "paralysed")])
def test_a_hero_struck_down_or_paralysed_still_acts(hp, after):
    effects = [{"do": "condition", "condition": "paralysed", "rounds": 3}] * (hp > 1)
    foe = orc(entry=AMBUSHER | {"attacks": [{"name": "claw", "effects": effects}]})
    table = fight("M@..", hero(hp=hp), hero(name="Bob"), foe=foe, dice={"d12.round": [1], "d12.attack": [8]})
    ann = table.party[0]
    assert (table.ctx.actor, conditions(ann)) == (ann, [])
    swing(table, 7)
    finish(table)
    assert (lost(table.foes[0]), conditions(ann)) == (30, [after])


@covers("stillness")
@pytest.mark.rule("d12.settle")
def test_a_paralysed_foe_acts_that_round_and_not_in_the_next_two():
    table = fight("M@M", mage("stillness"))
    cast(table, "stillness", saves=[1], target=table.foes[0].id)
    attacks = []
    for _ in range(4):
        finish(table)
        attacks.append(len(table.rolls("d12.attack")))
    assert attacks == [2, 1, 1, 2]


@pytest.mark.rule("d12.settle")
@pytest.mark.rule("d12.dying")
def test_two_wounds_together_leave_someone_dying():
    table = fight("M.M....\n.@.....", hero(hp=1), hero(name="Bob"), places=[(2, 2), (7, 2)])
    ann, bob = table.party
    finish(table, 8, 8)
    assert (ann.hp, conditions(ann), ann.death, table.ctx.actor) == (0, ["dying"], None, bob)


def with_ann_dying(bob, **more):
    table = fight("M@.......", hero(hp=1), bob, places=[(2, 1), (9, 1)], **more)
    finish(table, 8)
    assert conditions(table.party[0]) == ["dying"]
    return table


@pytest.mark.rule("d12.dying")
def test_a_friends_spell_does_not_kill_the_dying():
    table = with_ann_dying(mage("furnace", name="Bob"))
    ann = table.party[0]
    cast(table, "furnace", target=table.foes[0].id)
    assert waiting(table, ann)
    reload(table)
    finish(table)
    assert (table.party[0].death, conditions(table.party[0])) == (None, ["dying"])


@pytest.mark.rule("d12.dying")
def test_nor_does_a_friends_wand():
    bob = mage(name="Bob")
    bob.items.append(Item(0, "made-wand", slot="belt", charm=ItemMagic(["wall-of-fire"], known=True)))
    table = with_ann_dying(bob)
    table.do("invoke", name="wall-of-fire", item=table.item("made-wand").id, at=(1, 1))
    assert waiting(table, table.party[0]) == [70]
    finish(table)
    assert not table.party[0].death


@pytest.mark.rule("d12.dying")
def test_an_enemys_blast_kills_the_dying():
    table = with_ann_dying(hero(name="Bob"))
    ann = table.party[0]
    damage.wound(table.ctx, ann, 1, "a blast", by=table.foes[0])
    finish(table)
    assert ann.death


def ambushed(*party, **more):
    """The orc goes first, and its first attack shows a 9."""
    return fight("M@...", *party, foe=orc(entry=AMBUSHER), dice={"d12.round": [1], "d12.attack": [9]}, **more)


@pytest.mark.rule("d12.actions")
@pytest.mark.parametrize(("spent", "wounds"), [(0, [10]), (1, [10]), (2, [])])
def test_the_second_side_defends_in_round_one_with_the_actions_of_its_first_turn(spent, wounds):
    table = ambushed(hero(defence="ask"))
    reload(table)
    assert f"leaves {6 - spent}" in details(table.quote("defend", actions=spent))
    table.do("defend", actions=spent)
    ann = table.party[0]
    assert (waiting(table, ann), left(ann)) == (wounds, 6 - spent)


@pytest.mark.rule("d12.actions")
def test_left_to_themselves_they_hold_back_the_price_of_their_first_attack():
    table = ambushed(hero(defence="always"))
    assert (waiting(table, table.party[0]), left(table.party[0])) == ([], 3)
    table = ambushed(hero(defence="always", counter="always"))
    assert (cited(table).count("d12.counter"), left(table.party[0])) == (1, 3)


@pytest.mark.rule("d12.actions")
def test_a_foe_too_has_its_actions_before_its_first_turn_and_a_full_set_after():
    table = fight(foe=orc(actions=5))
    foe = table.foes[0]
    swing(table, 6)
    assert (waiting(table, foe), left(foe)) == ([], 3)
    finish(table, 8)
    assert (lost(table.party[0]), left(foe)) == (10, 0)
    finish(table, 7)
    assert lost(table.party[0]) == 20


@pytest.mark.rule("d12.actions")
@pytest.mark.parametrize(("grid", "entry"), [("@M", {"behaviour": ["mindless"]}), ("@...M", {})])
def test_the_reckless_and_the_distant_hold_back_all_of_their_first_turn(grid, entry):
    table = fight(grid, hero(items={"sling": 1, "bullet": 1}), foe=orc(actions=6, entry=entry))
    swing(table, 5)
    assert (waiting(table, table.foes[0]), left(table.foes[0])) == ([12], 6)


@covers("gust")
@pytest.mark.rule("d12.settle")
def test_a_shoved_foe_has_its_turn_where_it_stood_and_flies_when_the_round_ends():
    table = fight("@M.....", mage("gust"))
    cast(table, "gust", saves=[1], target=table.foes[0].id)
    reload(table)
    foe = table.foes[0]
    assert foe.at == (2, 1)
    assert "thrown back soon" in map(words, table.ctx.rules.status(table.ctx, foe).words)
    finish(table, 8)
    assert (lost(table.party[0]), foe.at) == (10, (6, 1))


@pytest.mark.rule("d12.settle")
def test_a_taunt_holds_through_the_next_round_only():
    table = fight(ROOM, hero("taunt"), hero(name="Bob", hp=50), foe=orc(entry={"prey": "weakest"}))
    table.party[0].at, table.party[1].at = (2, 1), (2, 2)
    use(table, "taunt")
    reload(table)
    hit_points = []
    for _ in range(3):
        finish(table, 8)
        hit_points.append([who.hp for who in table.party])
    assert hit_points == [[110, 40], [100, 40], [100, 30]]


@pytest.mark.rule("d12.move")
@pytest.mark.parametrize(("ground", "costs"), [("..", [1, 1]), ("~.", [2, 1])])
def test_difficult_ground_costs_double_to_enter_and_not_to_leave(ground, costs):
    table = fight(f"@{ground}....M")
    for cost in costs:
        before = left(table.party[0])
        assert words(table.quote("move", dir="e").cost).startswith(str(cost))
        table.walk("e")
        assert before - left(table.party[0]) == cost
        assert ("d12.move" in cited(table)) == (cost == 2)


@pytest.mark.rule("d12.move")
def test_a_friends_cell_and_a_foes_are_difficult_ground():
    table = fight(".@....M", hero(), hero(name="Bob"), places=[(1, 1), (2, 1)])
    table.do("travel", to=(3, 1))
    assert left(table.party[0]) == 3
    table = fight("@M..")
    table.do("travel", to=(3, 1))
    assert (table.party[0].at, left(table.party[0])) == ((3, 1), 3)


@pytest.mark.rule("d12.move")
def test_six_actions_go_six_cells():
    table = fight("@.......M")
    table.refusal("travel", to=(8, 1))
    assert words(table.quote("travel", to=(7, 1)).cost) == "6 actions"


@pytest.mark.rule("d12.swap")
def test_each_item_stowed_or_taken_out_costs_an_action():
    table = fight("@M", hero(pack={"maul": 1}))
    ann = table.party[0]
    table.do("ready", item=table.item("maul").id)
    assert (left(ann), table.item("maul").slot) == (4, "hands")
    table.do("put_away", item=table.item("maul").id)
    assert left(ann) == 3
    assert "d12.swap" in cited(table)
    table.do("ready", item=table.item("sword").id)
    assert left(ann) == 2


@pytest.mark.rule("d12.free")
def test_a_door_costs_one_action_and_a_salve_three():
    table = fight("+@..M", hero(hp=50, items={"salve": 1}))
    table.do("open", at=(1, 1))
    assert left(table.party[0]) == 5
    assert "d12.free" in cited(table)
    table.do("use", item=table.item("salve").id)
    assert left(table.party[0]) == 2


@pytest.mark.rule("d12.move")
def test_stepping_into_a_friend_changes_places_with_them():
    table = fight("@....M", hero(), hero(name="Bob"), places=[(1, 1), (2, 1)])
    table.do("move", dir="e")
    assert [who.at for who in table.party] == [(2, 1), (1, 1)]


@pytest.mark.rule("d12.focus-attack")
@pytest.mark.parametrize(("focus", "rule"), [(0, "d12.attack"), (1, "d12.focus-attack")])
def test_an_attack_is_quoted_under_the_rule_for_focus_only_if_it_has_some(focus, rule):
    table = fight()
    assert table.quote("attack", target=table.foes[0].id, focus=focus).rule == rule


@pytest.mark.rule("d12.strike")
def test_left_to_themselves_the_unarmed_draw_a_sword_from_the_belt():
    table = fight("@M", hero())
    table.item("sword").slot = "belt"
    table.do("auto")
    assert table.item("sword").slot == "hands"


@pytest.mark.rule("d12.focus-attack")
def test_a_monster_with_no_action_to_spare_puts_none_into_the_blow():
    archer = orc(entry={"attacks": [{"name": "bow", "damage": "d6", "feet": 60}], "behaviour": ["archer"]})
    table = fight("@.....M", foe=archer)
    finish(table, 4)
    assert [roll.total for roll in table.rolls("d12.attack")] == [4 + 10]
