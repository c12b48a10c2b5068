import pytest

from crawler.engine.creatures.conditions import afflict, has_condition
from crawler.engine.items import encumbrance
from crawler.engine.model.ruleset import Challenge
from crawler.loading import assets
from tests.support.d12_fights import (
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
)

LIT = {"lantern": 1, "oil": 2, "tinderbox": 1}
KIT = {"surgeons-tools": 1, "dressing": 1}


def altar(effects, *party):
    """The leader touches something that does this."""
    choice = {"label": "Touch it", "effects": effects, "once": False, "minutes": 0}
    return delve(".<A", *party, legend={"A": {"feature": {"name": "altar", "choices": [choice]}}})


def touch(table):
    table.do("choose", at=table.at("A"), choice=0)


@pytest.mark.rule("d12.check")
@pytest.mark.parametrize(
    ("learned", "score", "difficulty", "needed"),
    [([], 10, "normal", 7), ([], 13, "normal", 4), ([], 10, "hard", 9), (["tough"], 10, "normal", 5)],
)
def test_a_save_is_a_d12_and_an_attribute_at_or_over_the_dc(learned, score, difficulty, needed):
    save = {
        "do": "save",
        "against": "poison",
        "difficulty": difficulty,
        "failed": [{"do": "damage", "dice": "d6"}],
    }
    for face, hurt in [(needed - 1, 35), (needed, 0)]:
        table = altar([save], hero(*learned, items=LIT, constitution=score))
        table.load("d12.check", face)
        touch(table)
        assert lost(table.party[0]) == hurt


@pytest.mark.rule("d12.explore")
@pytest.mark.parametrize(
    ("verb", "door", "learned", "score", "needed"),
    [
        ("force", {"stuck": True}, [], {"strength": 13}, 8),
        ("force", {"stuck": True, "difficulty": "hard"}, [], {"strength": 13}, 10),
        ("pick", {"locked": True}, [], {"technique": 13}, 6),
        ("pick", {"locked": True}, ["delver"], {"technique": 13}, 4),
    ],
)
def test_doors_take_strength_and_locks_technique(verb, door, learned, score, needed):
    for face in (needed - 1, needed):
        table = delve("<D.", hero(*learned, items=LIT | {"tools": 1}, **score), legend={"D": {"door": door}})
        table.do("open", at=(2, 1))
        table.load("d12.explore", face, face, face)
        table.do(verb, at=(2, 1))
        fastening = table.ctx.here.fastenings.get((2, 1))
        assert bool(fastening and (fastening.stuck or fastening.locked)) == (face < needed)


@pytest.mark.rule("d12.explore")
@pytest.mark.parametrize(
    ("skill", "attribute", "needed"), [("search", "perception", 7), ("languages", "knowledge", 6)]
)
def test_searching_is_perception_and_lore_knowledge(skill, attribute, needed):
    check = {"do": "check", "skill": skill, "failed": [{"do": "damage", "dice": 1}]}
    for face, hurt in [(needed - 1, 10), (needed, 0)]:
        table = altar([check], hero(items=LIT, **{attribute: 13}))
        table.load("d12.explore", face)
        touch(table)
        assert lost(table.party[0]) == hurt


@pytest.mark.rule("d12.load")
@pytest.mark.parametrize(
    ("units", "speed"), [(450, 120), (451, 90), (675, 90), (676, 60), (900, 60), (901, 0)]
)
@pytest.mark.pitfall("load-thresholds")
def test_speed_falls_past_a_half_and_three_quarters_of_the_limit(units, speed):
    legend = {"W": {"items": [{"kind": "weight", "count": units}]}, "L": {"light": 30}}
    table = delve("<WL", hero(items={}), legend=legend, items={"weight": {"name": "weight", "grams": 50}})
    table.party[0].items = table.ctx.here.piles.pop((2, 1))
    assert encumbrance.load_of(table.ctx, table.party[0]).explore == speed
    if not speed:
        table.refusal("move", dir="e")


def felled(bob):
    table = altar([{"do": "damage", "dice": 1}], hero(hp=10), bob)
    touch(table)
    assert (table.party[0].hp, conditions(table.party[0])) == (0, ["dying"])
    return table


@pytest.mark.rule("d12.dying")
def test_the_dying_last_an_hour():
    table = felled(hero(name="Bob", items=LIT))
    ann, fell = table.party[0], table.state.clock
    while not ann.death:
        assert table.state.clock - fell < 3600
        table.do("wait")
    assert table.state.clock - fell >= 3600


@pytest.mark.rule("d12.dying")
def test_healing_ends_dying():
    table = felled(mage("knit", name="Bob", items=LIT))
    ann, bob = table.party
    cast(table, "knit", who=bob.id, target=ann.id)
    assert (ann.hp, conditions(ann)) == (40, [])


@pytest.mark.rule("d12.dying")
def test_someone_carried_home_alive_recovers():
    table = felled(hero(name="Bob", items=LIT, strength=13))
    ann = table.party[0]
    table.do("stairs")
    table.do("rest")
    assert (ann.death, conditions(ann), ann.hp > 0) == (None, [], True)


@pytest.mark.rule("d12.first-aid")
@pytest.mark.parametrize(
    ("learned", "faces", "hp"),
    [
        ([], [10, 10], 1),
        ([], [9, 10], 0),
        ([], [10, 9], 0),
        (["field-surgeon"], [7, 7], 21),
        (["field-surgeon"], [7, 6], 0),
    ],
)
def test_first_aid_needs_one_success_of_each_at_dc_twenty(learned, faces, hp):
    table = felled(hero(*learned, name="Bob", items=LIT | KIT))
    table.load("d12.first-aid", *faces)
    table.do("aid", patient=table.party[0].id, actions=2)
    assert table.party[0].hp == hp


@pytest.mark.rule("d12.first-aid")
@pytest.mark.parametrize("thing", KIT)
def test_first_aid_needs_both_tools_and_a_kit(thing):
    table = felled(hero(name="Bob", items=LIT | {thing: 1}))
    assert table.refusal("aid", patient=table.party[0].id) == "needs"


@pytest.mark.rule("d12.first-aid")
def test_in_a_fight_each_check_is_an_action_and_the_patient_wakes_at_the_rounds_end():
    table = fight("@...M", hero(hp=1), hero(name="Bob", pack=KIT), places=[(4, 1), (3, 1)])
    ann, bob = table.party
    finish(table, 8)
    table.load("d12.first-aid", 9, 10, 9, 10)
    table.do("aid", patient=ann.id)
    assert (left(bob), ann.hp) == (2, 0)
    finish(table)
    assert (ann.hp, has_condition(ann, "dying")) == (1, False)


@pytest.mark.rule("d12.advance")
@pytest.mark.parametrize(("treasure", "level"), [(1489, 1), (1490, 2), (999_000, 10)])
def test_treasure_and_foes_bring_levels(treasure, level):
    gem = {"name": "gem", "price": treasure, "treasure": True}
    table = fight("G<M", foe=orc(hp=1), legend={"G": {"items": ["gem"]}}, items={"gem": gem})
    swing(table, 12)
    finish(table)
    table.do("take", at=(1, 1))
    table.do("stairs")
    ann = table.party[0]
    assert (ann.xp, ann.level, ann.max_hp) == (treasure + 10, level, (10 + level) * 10)
    for _ in range(level - 1):
        table.do("train", who=ann.id, attribute="constitution")
    assert table.refusal("train", who=ann.id, attribute="agility") == "cannot_raise"
    assert ann.max_hp == (9 + 2 * level) * 10


@pytest.mark.rule("d12.advance")
def test_a_days_rest_restores_twice_constitution_and_twice_spirit():
    who = mage(items=LIT, hp=1, constitution=12, spirit=8)
    who.sheet.mana_spent = 40
    table = delve("<.", who)
    table.ctx.rules.rest(table.ctx, table.party[0], 1, False)
    assert (table.party[0].hp, table.party[0].sheet.mana_spent) == (25, 24)
    table.do("stairs")
    table.do("rest")
    assert (table.party[0].hp, table.party[0].sheet.mana_spent) == (130, 0)


@pytest.mark.rule("d12.first-aid")
def test_a_medic_is_named_and_given_the_move_and_walks_to_the_patient():
    party = hero(hp=1), hero(name="Cy"), hero(name="Bob", pack=KIT)
    table = fight("@...M", *party, places=[(4, 1), (1, 1), (2, 1)])
    finish(table, 8)
    assert "Bob has the tools to give Ann first aid." in table.text()
    table.load("d12.first-aid", 12, 12)
    table.do("aid", patient=table.party[0].id)
    # Of his six actions, the step takes one and each check another.
    assert (table.party[2].at, left(table.party[2])) == ((3, 1), 3)
    assert "Bob brings Ann round" in table.text()


@pytest.mark.rule("d12.first-aid")
def test_first_aid_in_a_fight_needs_a_medic_who_can_get_there():
    table = fight("@........M", hero(hp=1), hero(name="Bob", pack=KIT), places=[(9, 1), (1, 1)])
    afflict(table.ctx, table.party[0], "dying", "a test", 3600, "d12.dying")
    table.do("select", who=table.party[1].id)
    assert table.refusal("aid", patient=table.party[0].id) == "out_of_reach"


@pytest.mark.rule("harm.fall")
@pytest.mark.parametrize(("feet", "pips"), [(10, 4), (25, 8)])
def test_a_fall_is_four_pips_for_each_full_ten_feet(feet, pips):
    assert assets.rule_set("d12").fall_dice(feet) == pips


@pytest.mark.rule("d12.explore", "d12.check")
@pytest.mark.parametrize(
    ("dc", "tasks"),
    [
        (17, "catch parley paralyze poison breath device magic"),
        (18, "listen climb"),
        (19, "lock disarm tinker sleight architecture languages bushcraft stealth"),
        (20, "search find_trap sense_magic"),
        (21, "force"),
        (22, "find_water"),
    ],
)
def test_the_dc_of_each_task_and_save(dc, tasks):
    table = delve("<.", hero(path="spell", items=LIT | {"tools": 1}))
    for task in tasks.split():
        assert table.ctx.rules.challenge(table.ctx, Challenge(task, table.party[0])).needed == dc, task
