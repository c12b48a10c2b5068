import pytest

from crawler.text import formatting
from tests.support.exploring import TURN, cited, drawn, rigged, seconds
from tests.support.table import Table, hero, monster

DOOR = (2, 1)
KEY = {"key": {"name": "brass key", "bulk": "none"}}


def tried(party=None, **door):
    """The party has just walked into the door."""
    table = Table("<D.", party=party, legend={"D": {"door": door}}, items=KEY)
    table.walk("e")
    return table


def is_open(table):
    return drawn(table, DOOR) in "':"


def thief(tinker, **more):
    return hero("specialist", points={"tinker": tinker - 1}, pack={"tools": 1} | more)


@pytest.mark.rule("door.stuck")
@pytest.mark.parametrize(
    ("strength", "helpers", "crowbar", "difficulty", "needed"),
    [
        (10, 0, 0, "normal", 1),
        (13, 0, 0, "normal", 2),
        (18, 0, 0, "normal", 4),
        (10, 0, 1, "normal", 2),
        (10, 1, 0, "normal", 2),
        (10, 3, 0, "normal", 2),
        (16, 1, 1, "normal", 5),
        (8, 1, 0, "normal", 1),
        (16, 0, 0, "hard", 2),
    ],
)
def test_the_odds_of_forcing_a_door(strength, helpers, crowbar, difficulty, needed):
    party = [hero(str=strength, pack={"crowbar": 1} if crowbar else {})]
    party += [hero(name=f"H{n}", str=8, items={}) for n in range(helpers)]
    table = tried(party, stuck=True, difficulty=difficulty)
    assert table.quote("move", dir="e").chance == pytest.approx(needed / 6)
    table.load("door.stuck", needed + 1, needed)
    assert seconds(table, "force", at=DOOR, tries=1) == TURN
    assert not is_open(table)
    assert seconds(table, "force", at=DOOR) == TURN
    assert is_open(table)
    assert "door.stuck" in cited(table)


@pytest.mark.rule("door.stuck")
def test_the_strongest_leads_and_one_command_makes_three_tries():
    table = tried([hero(), hero(name="Bo", str=16, items={})], stuck=True)
    assert table.quote("force", at=DOOR).chance == pytest.approx(4 / 6)
    table.load("door.stuck", 5, 5, 5, 1)
    assert seconds(table, "move", dir="e") == 3 * TURN
    assert not is_open(table)


@pytest.mark.rule("door.stuck")
def test_a_heavy_door_can_be_beyond_forcing():
    table = tried(stuck=True, difficulty="hard")
    assert "door.immovable" in table.kinds()
    assert table.refusal("force", at=DOOR) == "too_heavy"


@pytest.mark.rule("door.locked")
def test_a_lock_yields_to_its_key_and_not_to_bare_hands():
    table = tried(locked=True, key="key")
    assert "door.locked" in cited(table)
    refusals = [table.refusal(verb, at=DOOR) for verb in ("open", "force", "pick", "break")]
    assert refusals == ["locked", "not_stuck", "no_lockpicks", "no_breaking_tool"]
    assert is_open(tried([hero(pack={"key": 1})], locked=True, key="key"))


@pytest.mark.rule("door.locked", "skill.tinker", "skill.roll")
@pytest.mark.parametrize(
    ("tinker", "faces", "opens"),
    [
        (1, [1], True),
        (1, [2], False),
        (5, [5], True),
        (5, [6], False),
        (6, [6, 5], True),
        (6, [5, 6], True),
        (6, [6, 6], False),
    ],
)
def test_picking_a_lock_is_tinker_in_six_and_at_six_only_two_sixes_fail(tinker, faces, opens):
    table = tried([thief(tinker)], locked=True)
    assert table.quote("pick", at=DOOR).chance == pytest.approx(35 / 36 if tinker == 6 else tinker / 6)
    table.load("skill.tinker", *faces)
    assert seconds(table, "pick", at=DOOR) == TURN
    assert table.rolls("skill.tinker")[0].faces == faces
    assert {"skill.tinker", "skill.roll"} <= cited(table)
    assert ("open" in table.offered()) == opens


@pytest.mark.rule("skill.tinker")
def test_each_character_has_one_try_at_a_lock_until_they_gain_a_level():
    table = tried([thief(3), hero(name="Bo", items={})], locked=True)
    table.load("skill.tinker", 4, 2)
    table.do("pick", at=DOOR)
    assert table.quote("pick", at=DOOR).chance == pytest.approx(1 / 6)
    table.do("pick", at=DOOR)
    assert table.refusal("pick", at=DOOR) == "all_have_tried"
    table.party[0].level += 1
    assert table.quote("pick", at=DOOR).chance == pytest.approx(3 / 6)


@pytest.mark.rule("skill.encumbered")
@pytest.mark.parametrize(("poles", "opens"), [(1, True), (2, False)])
@pytest.mark.pitfall("load-thresholds")
def test_two_load_points_lower_a_skill_by_one(poles, opens):
    table = tried([thief(3, pole=poles)], locked=True)
    assert table.quote("pick", at=DOOR).chance == pytest.approx((3 if opens else 2) / 6)
    table.load("skill.tinker", 3)
    table.do("pick", at=DOOR)
    assert ("door.picked" in table.kinds()) == opens
    assert ("skill.encumbered" in cited(table)) != opens


@pytest.mark.rule("door.break", "door.locked")
@pytest.mark.parametrize(
    ("material", "tool", "turns"),
    [("wood", "hand-axe", 1), ("wood", "pick", 1), ("iron", "pick", 2), ("stone", "pick", 3)],
)
def test_breaking_takes_a_turn_for_wood_and_longer_for_the_rest(material, tool, turns):
    table = tried([hero(pack={tool: 1})], locked=True, material=material)
    assert seconds(table, "break", at=DOOR) == turns * TURN
    assert is_open(table)
    assert "door.break" in cited(table)
    assert "map.memory" not in cited(table)
    assert table.refusal("close", at=DOOR) == "no_open_door"


@pytest.mark.rule("door.break")
@pytest.mark.parametrize(
    ("material", "tool"), [("wood", "sword"), ("iron", "hand-axe"), ("stone", "hand-axe")]
)
def test_breaking_needs_a_fit_tool(material, tool):
    table = tried([hero(pack={tool: 1})], locked=True, material=material)
    assert table.refusal("break", at=DOOR) == "no_breaking_tool"


@pytest.mark.rule("door.handling")
def test_a_door_can_be_shut_spiked_and_opened_again():
    table = tried([hero(pack={"spike": 1})])
    table.do("close", at=DOOR)
    assert not is_open(table)
    assert seconds(table, "spike", at=DOOR) == 60
    assert "door.handling" in cited(table)
    table.do("open", at=DOOR)
    table.do("close", at=DOOR)
    assert table.refusal("spike", at=DOOR) == "no_spike"


def guarded(party=None, **door):
    legend = {"D": {"door": door}, "M": {"monsters": ["orc"]}}
    return Table("<DM", party=party, legend=legend, monsters={"orc": monster(sound="snoring")})


@pytest.mark.rule("door.handling")
@pytest.mark.parametrize(("calling", "needed"), [("fighter", 2), ("elf", 3)])
def test_listening(calling, needed):
    table = guarded([hero(calling)])
    table.load("door.handling", needed + 1, needed)
    assert seconds(table, "listen", at=DOOR) == 60
    assert "snoring" not in table.text()
    table.do("listen", at=DOOR)
    assert "snoring" in table.text()


@pytest.mark.rule("door.handling")
@pytest.mark.parametrize("verb", ["force", "break"])
def test_forcing_or_breaking_forfeits_surprise(verb):
    table = guarded([hero(items={}, pack={"pick": 1})], stuck=True)
    table.walk("e")
    table.load("door.stuck", 1)
    table.load("fight.surprise", 6, 1)
    table.do(verb, at=DOOR)
    assert "fight.too_noisy" in table.kinds()
    assert "fight.surprised" not in table.kinds()


@pytest.mark.rule("door.handling", "fight.surprise")
@pytest.mark.parametrize(("face", "surprised"), [(2, False), (3, True)])
def test_those_heard_at_a_door_cannot_surprise_the_party(face, surprised):
    table = guarded()
    table.load("door.handling", face)
    table.do("listen", at=DOOR)
    table.load("fight.surprise", 1)
    table.do("open", at=DOOR)
    assert table.state.fight
    assert ("fight.surprised" in table.kinds()) == surprised


@pytest.mark.rule("door.handling")
@pytest.mark.parametrize(
    ("beyond", "is_heard"), [("." * 9 + "M", True), ("." * 10 + "M", False), (".#M", False), (".+M", False)]
)
def test_listening_reaches_fifty_feet_and_not_through_rock_or_another_door(beyond, is_heard):
    legend = {"M": {"monsters": ["orc"]}}
    table = Table("<+" + beyond, legend=legend, monsters={"orc": monster(sound="snoring")})
    table.load("door.handling", 1)
    table.do("listen", at=DOOR)
    assert ("snoring" in table.text()) == is_heard


@pytest.mark.rule("door.locked", "door.stuck")
def test_a_door_that_is_unlocked_may_still_be_stuck():
    table = tried([hero(pack={"key": 1})], locked=True, stuck=True, key="key")
    assert table.kinds() == ["door.unlocked", "door.stuck"]
    assert table.events[-1].alert
    assert table.ctx.here.fastenings[DOOR].stuck


@pytest.mark.rule("door.stuck")
@pytest.mark.parametrize(("face", "tone"), [(1, "good"), (6, "plain")])
def test_the_log_names_who_forces_and_who_helps(face, tone):
    table = tried([hero(), hero(name="Bo", str=16)], stuck=True)
    table.load("door.stuck", face)
    (event, *_) = table.do("force", at=DOOR, tries=1)
    assert formatting.log_line(event).startswith("Bo") and "with Ann" in formatting.log_line(event)
    assert event.tone == tone


@pytest.mark.parametrize(
    ("place", "is_empty"),
    [({"chest": {}}, True), ({"chest": {}, "items": ["pearl"]}, False), ({"door": {}}, False)],
)
def test_only_a_chest_with_nothing_in_it_is_called_empty(place, is_empty):
    table = Table("<D.", legend={"D": place})
    table.do("open", at=DOOR)
    assert ("door.empty" in table.kinds()) == is_empty


@pytest.mark.rule("trap.clue")
@pytest.mark.parametrize("clue", ["Soot.", ""])
def test_opening_is_quoted_as_a_risk_only_after_a_clue(clue):
    table = rigged(place={"chest": {}}, trigger="open", clue=clue)
    assert ("may be trapped" in formatting.offer(table.quote("open", at=DOOR))) == bool(clue)


@pytest.mark.parametrize(
    ("door", "ways"),
    [
        ({"key": "key"}, "Its key or specialist's tools would open it, and an axe or a pick would break it."),
        ({"material": "iron"}, "Specialist's tools would open it, and a pick would break it."),
    ],
)
def test_a_lock_says_what_would_open_or_break_it(door, ways):
    assert tried(locked=True, **door).text().endswith(f"The door is locked. [door.locked]\n{ways}")
