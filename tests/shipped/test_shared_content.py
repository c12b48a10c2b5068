"""The shared monsters, traps and relics differ in kind, are fairly signalled, and are used and priced."""

from collections import defaultdict

import pytest
from msgspec import convert

from crawler.authoring.checking import monster_threat
from crawler.authoring.generating import generate
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.content import effects as fx
from crawler.content.items import Relic
from crawler.content.monsters import MonsterKind
from crawler.loading import assets
from crawler.text.catalogue import reason
from tests.support.checking import level, verdict
from tests.support.monsters import both_rule_sets, member
from tests.support.table import Table, monster

THINGS = assets.rule_set("lotfp").things
MET = {name: kind for name, kind in THINGS.monsters.items() if "summoned" not in kind.tags}
RELICS = {name: item.relic for name, item in THINGS.items.items() if item.relic}


def deeds(effects):
    """What they do, without any figure or wording."""
    keys = ("condition", "what", "way", "ability", "element", "soaks", "breaks")
    return frozenset((type(each), *(getattr(each, key, "") for key in keys)) for each in fx.walk(effects))


def signature(kind):
    """Threat, armour, speed, morale, temper and every die are left out."""
    return (
        *map(
            frozenset,
            (kind.behaviour, kind.quirks, kind.proof, kind.resists, kind.dreads, kind.splits, kind.spells),
        ),
        *map(bool, (kind.regrows, kind.rises, kind.retinue, kind.disguise)),
        kind.prey,
        frozenset((attack.missile, deeds(attack.effects)) for attack in kind.attacks),
        frozenset((each.on, each.whom, deeds([*each.effects, *each.once])) for each in kind.reactions),
    )


def twins(things, likeness):
    alike = defaultdict(list)
    for name, thing in things.items():
        alike[likeness(thing)].append(name)
    return [names for names in alike.values() if len(names) > 1]


def test_no_two_monsters_behave_alike():
    assert len(MET) >= 35
    assert twins(THINGS.monsters, signature) == []
    plain = {"a": monster(), "b": monster(threat=5, speed="fast", attacks=[{"name": "axe", "damage": "3d6"}])}
    assert twins(convert(plain, dict[str, MonsterKind]), signature) == [["a", "b"]]


def test_every_monster_can_be_looked_at_heard_and_read():
    assert [name for name, kind in MET.items() if not (kind.text and kind.sound and kind.tell)] == []


def test_traps_have_clues_and_ask_different_things():
    assert len(THINGS.traps) >= 15
    assert all(trap.clue for trap in THINGS.traps.values())
    assert (
        twins(
            THINGS.traps,
            lambda t: (t.trigger, deeds(t.effects), *(getattr(e, "against", "") for e in t.effects)),
        )
        == []
    )


def test_most_relics_have_a_price():
    def is_priced(relic):
        kind = THINGS.conditions.get(relic.condition)
        numbers = (
            [*kind.abilities.values(), kind.save, kind.attack, kind.defence, kind.reaction, -kind.lure]
            if kind
            else []
        )
        return bool(relic.cost or relic.toll or min(numbers, default=0) < 0)

    assert len(RELICS) >= 25
    assert [name for name, relic in RELICS.items() if not is_priced(relic)] == ["bailiffs-mace", "eel-spear"]


@both_rule_sets
@pytest.mark.parametrize(("answer", "silver", "years"), [(0, 5, 0), (1, 15, 1)])
def test_the_toll_plate_takes_silver_or_a_year(rules, answer, silver, years):
    table = Table(
        "<t.", rules=rules, party=[member(rules, pack={"sp": 15})], legend={"t": {"trap": "toll-plate"}}
    )
    table.do("move", dir="e", risk=True)
    table.session.send(table.session.options()[answer].command)
    assert (table.item("sp").count, table.party[0].years) == (silver, years)


@pytest.mark.parametrize(
    ("power", "times"),
    [
        ({"proof": ["edge", "point", "blunt"]}, 2),
        ({"resists": ["edge"]}, 1.2),
        ({"rises": {"times": 2}}, 1.8),
        ({"dreads": ["edge"]}, 1),
    ],
)
def test_powers_add_to_threat(power, times):
    assert monster_threat.toughness(convert(monster(**power), MonsterKind)) == pytest.approx(times)


@pytest.mark.parametrize("fault", [{"condition": "blessed"}, {"daily": True}])
def test_a_relic_that_could_never_work_is_refused(fault):
    with pytest.raises(ValueError) as refusal:
        convert({"name": "x", "text": "x"} | fault, Relic)
    assert "needs" in reason(refusal.value)


def test_generated_dungeons_use_relics_by_depth_and_put_door_traps_on_doors():
    stocking = stocking_tables()
    relics, door_traps = [], []
    for seed in (1, 2):
        dungeon = generate(seed, levels=3)
        traps = THINGS.traps | dungeon.traps
        for depth, floor in enumerate(dungeon.levels):
            dearest = stocking.relic_rooms * stocking.danger(1, depth).silver
            for place in floor.legend.values():
                found = [lot.kind for lot in fx.lots(place.items) if lot.kind in RELICS]
                assert all(THINGS.items[kind].price <= dearest for kind in found)
                relics += [(seed, kind) for kind in found]
                if place.trap and traps[place.trap].fits == "door":
                    door_traps.append(bool(place.door))
    assert len(relics) == len(set(relics)) > 1
    assert set(door_traps) == {True}


def test_check_counts_a_hide_and_a_retinue_against_a_band():
    ogre = '[monsters.ogre]\nname = "ogre"\nglyph = "O"\nthreat = 6\nattacks = [{ name = "fist" }]\n'
    lair = level("<....M", 'M.monsters = ["ogre"]')
    assert verdict(lair, top=ogre) == []
    for power in ('proof = ["edge", "point"]', 'retinue = [{ kind = "robber", count = 3 }]'):
        assert verdict(lair, top=ogre + power) == ["warning deadly-band"]
