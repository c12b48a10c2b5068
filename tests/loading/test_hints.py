"""What an author is told of a key or id that the game does not know."""

import pytest

from crawler.core.records import Record
from crawler.loading.hints import closest, hints
from tests.support.adventure_files import faults

# Each is a file, with a % where the line under test goes.
HALL = 'title = "Hall"\ngrid = "#<.A.#"\n'
TOP = HALL + 'legend.A.items = ["rope"]\n%'
ENTRY = HALL + "[legend.A]\n%"
ROOM = ENTRY + '\nroom.name = "Hall"'
CHOICE = ENTRY.replace("%", 'feature = { name = "plate", choices = [{ label = "Press", % }] }')
EFFECT = CHOICE.replace("%", "effects = [{ % }]")
BEAR = '[monsters.bear]\nname = "bear"\nglyph = "B"\nattacks = [{ name = "bite" }]\n%'
ATTACK = '[monsters.bear]\nname = "bear"\nglyph = "B"\nattacks = [{ name = "bite", % }]'
ITEM = '[items.hammer]\nname = "hammer"\n%'
CLASS = '[rules.lotfp.classes.assayer]\nlike = "fighter"\n%'


@pytest.mark.parametrize(
    ("typed", "known", "meant"),
    [
        ("version", ["region"], None),
        ("owlbear", ["robber"], None),
        ("wight", ["light"], None),
        ("bat", ["rat"], None),
        ("goblin", ["goblet"], None),
        ("locked", ["unlocked"], None),
        ("nmae", ["name", "game"], "name"),
        ("armor", ["armour", "arms"], "armour"),
        ("Skeletons", ["skeleton"], "skeleton"),
        ("giant rat", ["rat", "robber"], "rat"),
        ("description", ["text", "disposition"], "text"),
        ("description", ["name"], None),
        ("bandit", ["robber", "banner"], "robber"),
        ("", ["name"], None),
    ],
)
def test_only_a_slip_or_a_synonym_is_suggested(typed, known, meant):
    assert closest(typed, known) == meant


def test_every_form_is_for_a_record_that_exists():
    def names(model):
        return {model.__name__}.union(*map(names, model.__subclasses__()))

    assert set(hints().forms) <= names(Record)


WISHES = [
    (TOP, 'license = "CC BY 4.0"', "'licence'", 'licence = "CC BY 4.0"'),
    (TOP, 'party_level = "1-3"', "party_level = 2", "party_level = 2"),
    (TOP, 'classes.assayer.name = "A"', "[rules.lotfp.classes.ID]", 'rules.lotfp.classes.a.like = "fighter"'),
    (TOP, 'wandering.dice = "2d4"', "weight = 3", 'wandering.table = [{ kind = "rat", weight = 3 }]'),
    (TOP, 'wandering.table = [{ text = "Drip." }]', "{ sign = ", 'wandering.table = [{ sign = "Drip." }]'),
    (ROOM, "room.dark = true", "light = 20", "light = 20"),
    (ENTRY, 'monsters = [{ kind = "rat", hp = 22 }]', "stats.lotfp.hp", 'monsters = ["rat"]'),
    (ENTRY, 'monsters = [{ kind = "rat", name = "Old" }]', "proper = true", 'monsters = ["rat"]'),
    (ENTRY, 'monsters = [{ kind = "rat", asleep = true }]', "doing = ", 'doing = "sleeping"'),
    (
        ENTRY,
        'teleport = "A"',
        'do = "move"',
        'triggers = [{ on = "step", effects = [{ do = "move", place = "A" }] }]',
    ),
    (CHOICE, 'flag = ["a", "b"], effects = []', 'all = ["a", "b"]', 'all = ["a", "b"], effects = []'),
    (EFFECT, 'do = "give", items = ["pearl"]', "mean 'items'", 'do = "items", items = ["pearl"]'),
    (EFFECT, 'do = "teleport", place = "A"', "mean 'move'", 'do = "move", place = "A"'),
    (EFFECT, 'do = "count", flag = "n"', 'counter = "n"', 'do = "count", counter = "n"'),
    (BEAR, "ac = 5", "stat_line = ", 'stat_line = "AC 5, HD 4+1"'),
    (BEAR, 'hd = "4+1"', "threat = 4", "threat = 4"),
    (BEAR, "move = \"120' (40')\"", 'speed = "slow"', 'speed = "slow"'),
    (BEAR, 'save = "F2"', "leave this out", ""),
    (BEAR, 'treasure = "C"', "carries = ", 'carries = [{ kind = "sp", count = "3d6x10" }]'),
    (BEAR, 'alignment = "neutral"', 'tags = ["chaotic"]', 'tags = ["chaotic"]'),
    (ATTACK, "count = 2", "times = 2", "times = 2"),
    (ATTACK, 'damage = "2-8"', '"2d4"', 'damage = "2d4"'),
    (ITEM, "weapon = true", 'damage = "d6+1"', 'damage = "d6+1"'),
    (ITEM, "weight = 3", "grams = 1400", "grams = 1400"),
    (ITEM, 'price = "50 gp"', "price = 50", "price = 50"),
    (CLASS, 'hit_die = "d6"', "first_die = 6", "first_die = 6\ndie = 6"),
]


@pytest.mark.parametrize(("within", "wish", "shown", "form"), WISHES, ids=[wish[1] for wish in WISHES])
def test_what_a_module_author_types_first_is_answered_with_a_form_that_works(
    tmp_path, within, wish, shown, form
):
    assert any(shown in message for _, message in faults(tmp_path, within.replace("%", wish)))
    assert faults(tmp_path, within.replace("%", form)) == []
