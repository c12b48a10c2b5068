"""The pitfalls, or parts of them, that no test of a rule happens to cover."""

import re
from functools import partial
from pathlib import Path

import pytest
import tomli

from crawler.authoring.generating import generate
from crawler.content import effects as fx
from crawler.engine.dungeon import secrets, traps
from crawler.engine.game import Rejected
from crawler.engine.map import mapping
from crawler.engine.model.condition import Condition
from crawler.engine.monsters import monsters
from crawler.engine.party import expedition
from crawler.rules.registry import RULE_SETS
from crawler.session import restoring, saving
from crawler.session.session import Session
from crawler.world import grid, terrain
from tests.support import d12_fights as d12
from tests.support.adventure_files import CELLAR, changed, written
from tests.support.exploring import explore_all, file_of, find, hall, rigged, trap
from tests.support.paths import ROOT
from tests.support.pitfalls import PITFALLS
from tests.support.table import MAPPING, Table, hero, monster

LIGHTENED = {"bearing": {"name": "bearing", "text": "Light.", "carries": 30}}
TOOLS = {"tools": 1, "pole": 1, "spike": 2, "crowbar": 1}


def test_each_pitfall_has_a_test_and_each_mark_a_pitfall():
    source = "\n".join(path.read_text("utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    assert set(re.findall(r'^@pytest\.mark\.pitfall\("(.+)"\)', source, re.M)) == set(PITFALLS)


@pytest.mark.pitfall("grabby-explore")
@pytest.mark.parametrize(
    ("trigger", "place"),
    [("take", {}), ("step", {}), ("open", {"chest": {}}), ("open", {"chest": {"locked": True}})],
)
def test_explore_leaves_trapped_loot_alone(trigger, place):
    party = [hero("specialist", items=MAPPING, pack=TOOLS)]
    grid_ = "<.......T.........\n#######...########"
    table = rigged(grid_, party, place | {"items": ["pearl"]}, trigger=trigger, clue="A wire.")
    explore_all(table)
    assert table.party[0].at[0] > table.at("T")[0]
    assert table.view.haul == 0 and not table.ctx.was_done(table.at("T"), "opened")
    assert traps.is_armed(table.ctx, table.at("T")) and not table.state.dice.drawn


@pytest.mark.pitfall("meddling-walk")
@pytest.mark.parametrize("hurry", [False, True])
def test_no_walk_tries_its_tools_on_a_trap_in_the_way(hurry):
    party = [hero("specialist", items=MAPPING, pack=TOOLS)]
    table = rigged("<...T.........", party, clue="Soot.", reachable=True, answers=["pole", "wedge"])
    table.walk("e e e")
    find(table).walk("w w")
    assert table.quote("travel", to=(4, 1)).path
    if hurry:
        table.do("pace", hurry=True)
    dice, goods = dict(table.state.dice.drawn), [(item.kind, item.count) for item in table.party[0].items]
    walks = [{"do": "travel", "to": at} for at in (table.at("T"), (7, 1), (4, 1))]
    for request in [*walks, *[{"do": "move", "dir": "e"}] * 5, {"do": "explore"}]:
        table.session.send(request)
    assert table.party[0].at == (4, 1) and {"disarm", "wedge"} <= table.offered()
    table.do("home")
    assert traps.is_armed(table.ctx, table.at("T")) and table.state.dice.drawn == dice
    assert [(item.kind, item.count) for item in table.party[0].items] == goods


@pytest.mark.pitfall("careless-followers")
def test_nobody_comes_up_the_stairs_onto_a_known_trap():
    legend, below = {"T": {"trap": "snare"}}, [{"grid": "<."}]
    table = Table("<>T.\n....", party=file_of(6), legend=legend, traps={"snare": trap()}, below=below)
    table.walk("e")
    find(table).do("stairs")
    table.do("stairs")
    assert len({who.at for who in table.party} - {table.at("T")}) == 6


@pytest.mark.pitfall("careless-followers")
@pytest.mark.parametrize("rules", RULE_SETS)
def test_nobody_charges_over_a_known_trap_in_a_round_played_for_them(rules):
    fighter = d12.hero if rules == "d12" else partial(hero, items={"sword": 1})
    table = Table(
        "<.T.L\n#...#",
        party=[fighter(name=name) for name in ("Ann", "Bo")],
        rules=rules,
        legend={"T": {"trap": "snare"}, "L": {"light": 100}},
        traps={"snare": trap()},
        monsters={"orc": monster(hp=900, rules=rules, stats={"speed": 0})},
    )
    mapping.annotate(table.ctx, table.at("T")).trap = "armed"
    table.load("fight.surprise", 6, 6)
    table.do("ref.spawn", kind="orc", at=(5, 1))
    table.do("auto")
    assert "trap.springs" not in table.kinds()
    assert any(who.at[0] > table.at("T")[0] for who in table.party)


@pytest.mark.pitfall("jammed-party")
@pytest.mark.parametrize(
    "door",
    [{}, {"stuck": True}, {"locked": True, "key": "pearl"}, {"portcullis": True}, {"secret": {}}],
    ids=str,
)
def test_six_pass_every_sort_of_door_and_come_back(door):
    party = [hero(items=MAPPING, pack={"pearl": 1}, str=18), *file_of(6)[1:]]
    table = Table("<.....D......", party=party, legend={"D": {"door": door}})
    for rule in ("door.stuck", "search.area", "search.secret-door"):
        table.load(rule, *[1] * 6)
    table.walk("e " * 5)
    if "secret" in door:
        table.do("search", at=table.at("D"))
    # A stuck door takes one push more, to find that it is stuck.
    table.walk("e " * (8 + ("stuck" in door)))
    assert [who.at[0] for who in table.party] == [13, 12, 11, 10, 9, 8]
    table.walk("w " * 12)
    assert [who.at[0] for who in table.party] == [1, 2, 3, 4, 5, 6]


@pytest.mark.pitfall("silent-stop")
@pytest.mark.parametrize("sort", ["hostile", "friendly", "a second band"])
def test_a_creature_of_any_sort_stops_a_walk(sort):
    orc = monster(behaviour=["guard"], temper="hostile" if sort == "hostile" else "mild", speaks="local")
    table = Table(f"{hall(30)}\n{'.' * 31}", party=file_of(1), monsters={"orc": orc})
    table.load("fight.surprise", 6, 6)
    monsters.spawn(table.ctx, ["orc"], (20, 2))
    if sort == "a second band":
        table.walk("e " * 11)
        known = monsters.spawn(table.ctx, ["orc"], (12, 2))
        known.met, known.attitude = True, "helpful"
    table.do("explore")
    # A torch shows six cells.
    assert table.party[0].at[0] in (14, 15) and any(
        event.alert for event in table.session.shown(table.events)
    )
    assert "orc" in table.text()


def ends_with(table, verb, **params):
    table.do(verb, **params)
    return table.kinds()[-1]


@pytest.mark.pitfall("silent-stop")
def test_a_walk_that_goes_on_too_long_says_so(monkeypatch):
    table = Table(hall(30), party=file_of(1))
    monkeypatch.setattr(table.ctx.tuning, "longest_walk", 3)
    assert (ends_with(table, "explore"), table.party[0].at) == ("stop.tired", (4, 1))


@pytest.mark.pitfall("silent-stop")
def test_a_scout_says_why_they_go_no_further():
    table = Table("<" + "." * 19 + "L" + "." * 9, party=file_of(2), legend={"L": {"light": 100}})
    table.do("scout")
    table.walk("e " * 16)
    assert ends_with(table, "travel", to=(22, 1)) == "stop.earshot"


@pytest.mark.pitfall("silent-stop")
@pytest.mark.parametrize(
    "glyph",
    [terrain.WALL, terrain.PILLAR, terrain.ARROW_SLIT, terrain.CAVE_IN, terrain.DROP, terrain.DEEP_WATER],
)
@pytest.mark.parametrize("walk", [{"verb": "travel", "to": (2, 1)}, {"verb": "home"}])
def test_a_walk_stops_and_says_so_when_the_way_that_it_knew_is_gone(walk, glyph):
    table = Table(hall(20), party=file_of(1))
    table.walk("e " * 19)
    grid.put(table.ctx.here.cells, (5, 1), glyph)
    assert ends_with(table, **walk) in ("stop.barred", "stop.wary")
    assert table.party[0].at == (6, 1)


@pytest.mark.pitfall("silent-stop")
def test_a_walk_says_when_a_load_has_become_too_much():
    table = Table(hall(20), party=[hero(items=MAPPING, pack={"ration": 30})], conditions=LIGHTENED)
    table.party[0].conditions.append(Condition("bearing", "a spell", until=table.state.clock + 200))
    assert ends_with(table, "explore") == "stop.overloaded"


@pytest.mark.pitfall("fragile-replay")
def test_a_save_whose_commands_would_no_longer_replay_loads_all_the_same():
    table = Table("<....")
    table.walk("e e")
    data = tomli.loads(saving.to_toml(table.session))
    data["history"]["commands"] = ['{"do":"a verb that has since gone"}']
    loaded = restoring.from_snapshot(data)
    assert loaded.ctx.state == table.state
    assert not isinstance(loaded.send({"do": "move", "dir": "e"}), Rejected)


@pytest.mark.pitfall("fatal-data-file")
def test_a_missing_item_is_placed_with_a_suggestion_and_spoils_no_other_file(crawler, home):
    written(home / "maps", changed('"pearl"', '"perl"'), "broken.toml")
    written(home / "maps", CELLAR, "sound.toml")
    pack = '[monsters.magpie]\nname = "magpie"\nglyph = "m"\ncarries = ["{}"]\n'
    pack += 'attacks = [{{ name = "beak", damage = 1 }}]\n'
    written(Path(), pack.format("perl"), "bad-pack.toml")
    written(Path(), pack.format("pearl"), "good-pack.toml")
    for command, place in (("broken", "broken.toml:13"), ("sound --pack bad-pack.toml", "bad-pack.toml:4")):
        result = crawler(f"pipe {command}")
        assert result.status and f"{place}: there is no item 'perl' (did you mean 'pearl'?)" in result.err
    assert crawler("pipe sound --pack good-pack.toml").status == 0


def entrance(site):
    return grid.find(site.cells, terrain.UP)[0]


def spring_everything(ctx):
    """Each trap's effects fall on a leader who is put back on their feet for the next."""
    site, sprung = ctx.site, 0
    for at in site.places:
        if (snare := secrets.trap_at(ctx, at)) and traps.disturb(ctx, at, snare.trigger, ctx.leader):
            sprung += 1
            while ctx.state.stack:
                ctx.state.stack.pop().run(ctx)
            expedition.arrive(ctx, site.id, entrance(site))
            ctx.state.monsters.clear()
            for who in ctx.state.party:
                who.hp, who.death, who.conditions = who.max_hp, None, []
    return sprung


@pytest.mark.pitfall("unfinishable-level")
@pytest.mark.parametrize("seed", range(3))
def test_a_generated_dungeon_can_be_finished_with_traps_sprung_and_no_lock_or_secret_opened(seed):
    ctx, sprung = Session.start(generate(seed), "lotfp", 1, party=[hero(hp=500)]).ctx, 0
    for site in ctx.sites.values():
        expedition.arrive(ctx, site.id, entrance(site))
        sprung += spring_everything(ctx)
        here = ctx.here

        def is_open(at, here=here):
            locked = at in here.fastenings and here.fastenings[at].locked
            return grid.cell(here.cells, at) in terrain.WALKABLE + terrain.HINGED_DOORS and not locked

        reached = set(grid.flood(here.cells, [entrance(site)], is_open))
        endings = [
            at
            for at, place in site.places.items()
            for choice in (place.feature.choices if place.feature else ())
            if any(isinstance(effect, fx.Ending) for effect in fx.walk(choice.effects))
        ]
        assert {*site.stairs, *endings} <= reached
    assert sprung and endings
