"""Every shipped adventure can be finished and is fair, and the documented examples load."""

import re
from typing import get_args

import pytest

from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Door, Drop, Feature, Level, Place, Room, Trigger, Writing
from crawler.content.conditions import ConditionKind, Disease, Trait
from crawler.content.items import ItemKind, Tool
from crawler.content.monsters import Behaviour, MonsterKind
from crawler.content.pack import Language, Pack
from crawler.content.region import Country, Region, RegionSite
from crawler.content.spells import Moment, SpellContainer, SpellKind, Target
from crawler.content.town import Building, Town
from crawler.content.traps import TrapKind
from crawler.core.geometry import CELL_FEET, neighbours
from crawler.engine.wilderness import geography
from crawler.files.locations import MAPS
from crawler.loading import adventures, assets
from crawler.rules.registry import RULE_SETS
from crawler.session.session import Session
from crawler.world import grid, paths, terrain
from crawler.world.level_reading import build_sites
from crawler.world.region import COUNTRY, WATER
from tests.support.doc_examples import EXAMPLES, PAGES
from tests.support.level_shapes import loops

SHIPPED = [name for name, path in adventures.installed().items() if path.parent == MAPS]
REFERENCE = "\n".join(PAGES.values())

UNSURE = terrain.SECRET_DOOR + terrain.LIFTED_DOORS + terrain.OBSTACLES
"""Ground that takes luck, tools or a risk to get through."""
PASSABLE = terrain.PASSABLE + UNSURE
LONGEST_ROOM_TEXT = 230
SHORT_WALK = 60
"""In steps."""
LONGEST_JOURNEY = 20
"""In commands, since getting lost stops one."""


@pytest.fixture(params=SHIPPED)
def adventure(request):
    return adventures.load(request.param)


@pytest.fixture(params=["starter", "proving-ground"])
def full_sized(request):
    return adventures.load(request.param)


@pytest.fixture
def starter():
    return adventures.load("starter")


@pytest.fixture
def proving_ground():
    return adventures.load("proving-ground")


def passable(site):
    return {(site.id, at) for at in grid.find(site.cells, PASSABLE)}


def entrances(sites):
    """The first level and those entered from the region: only they are given a start."""
    return [site for site in sites.values() if site.start != (0, 0)]


def reach(sites, barred=lambda site, at: False):
    """Every (level, cell) that can be walked to from an entrance, taking stairs."""
    reached, landings = set(), [(site.id, site.start) for site in entrances(sites)]
    while landings:
        level, start = landings.pop()
        if (level, start) in reached:
            continue
        site = sites[level]

        def enters(at, site=site):
            return grid.cell(site.cells, at) in PASSABLE and not barred(site, at)

        for at in grid.flood(site.cells, [start], enters):
            reached.add((level, at))
            if landing := site.stairs.get(at):
                landings.append(landing)
    return reached


def sure_finds(place, keys):
    """The kinds of item that a place gives up without a search or a picked lock."""
    shut = place.chest and place.chest.locked and place.chest.key not in keys
    entries = [] if shut else list(place.items)
    for choice in place.feature.choices if place.feature else ():
        entries += [item for effect in choice.effects if isinstance(effect, fx.Give) for item in effect.items]
    return {lot.kind for lot in fx.lots(entries)}


def sure_reach(sites):
    """What can be reached with no secret door or obstacle, and no lock whose key is not on the way."""
    keys = set()

    def barred(site, at):
        door = site.place(at).door
        return grid.cell(site.cells, at) in UNSURE or (door and door.locked and door.key not in keys)

    while True:
        reached = reach(sites, barred)
        found = {kind for level, at in reached for kind in sure_finds(sites[level].place(at), keys)}
        if found <= keys:
            return reached
        keys |= found


def walks(site, start, steps):
    """The cells within so many steps, through anything that can be opened or crossed."""
    return set(paths.routes(site.cells, {start: 0}, {PASSABLE: 1}, {}, steps).reached(steps))


def in_town(adventure, rules):
    """A game whose party has turned round at the first stair, with nothing abroad to meet."""
    session = Session.start(adventure, rules, 1, options={"wandering": "off"})
    session.send({"do": "stairs"})
    assert session.view().mode == "home"
    return session


def test_keyed_rooms_do_not_bleed_into_each_other(adventure):
    for site in build_sites(adventure).values():
        for at, key in site.rooms.items():
            for near in neighbours(at):
                if near in site.rooms and not grid.squeezes(site.cells, at, near):
                    assert site.rooms[near] == key, (site.id, site.room(at).name, site.room(near).name)


def test_no_two_spaces_touch_only_at_a_corner(adventure):
    for site in build_sites(adventure).values():
        for _, (x, y) in passable(site):
            for dx in (-1, 1):
                if grid.cell(site.cells, (x + dx, y + 1)) in PASSABLE:
                    between = {grid.cell(site.cells, (x + dx, y)), grid.cell(site.cells, (x, y + 1))}
                    assert between != {terrain.WALL}, (site.id, x, y)


def test_starter_has_two_levels_of_rooms_loops_and_stairs(starter):
    upper, lower = sites = list(build_sites(starter).values())[:2]
    assert sum(len(set(site.rooms.values())) for site in sites) >= 20
    assert all(loops(site) >= 3 for site in sites)
    ways_down = {at: landing for at, landing in upper.stairs.items() if landing}
    assert len(ways_down) == 2
    assert all(lower.stairs[foot] == (upper.id, head) for head, (_, foot) in ways_down.items())


def test_demo_has_seven_rooms_on_a_loop_and_needs_no_luck():
    sites = build_sites(adventures.load("demo"))
    assert len(set(sites["1"].rooms.values())) == 7
    assert loops(sites["1"]) == 1
    assert sure_reach(sites) == passable(sites["1"])


def test_starter_ending_and_both_names_need_no_luck(starter):
    sites = build_sites(starter)
    features = [sites[level].place(at).feature for level, at in sure_reach(sites)]
    choices = [choice for feature in features if feature for choice in feature.choices]
    flags = {effect.flag for choice in choices for effect in choice.effects if isinstance(effect, fx.SetFlag)}
    assert {"boy", "abbot", "settled"} <= flags


def test_every_entrance_is_also_a_way_out(adventure):
    sites = build_sites(adventure)
    from_the_region = [site.level for site in adventure.region.sites.values()] if adventure.region else []
    assert {site.id for site in entrances(sites)} == {next(iter(sites)), *from_the_region}
    assert all(site.stairs[site.start] is None for site in entrances(sites))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_first_level_lets_out_into_the_town_and_every_site_can_be_travelled_to(full_sized, rules):
    for site in full_sized.region.sites.values():
        session = in_town(full_sized, rules)
        session.send({"do": "provision", "site": site.level})
        session.send({"do": "delve", "site": site.level})
        for _ in range(LONGEST_JOURNEY):
            if session.view().mode != "region":
                break
            door = session.ctx.land.door_of(site.level)
            session.send(
                {"do": "stairs"} if session.view().trip.at == door else {"do": "travel", "to": list(door)}
            )
        assert (session.view().mode, session.ctx.state.site) == ("explore", site.level)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_starter_has_a_site_a_day_down_a_safe_road_and_one_days_across_country(starter, rules):
    ctx = in_town(starter, rules).ctx
    near, far = (geography.route(ctx, ctx.land.door_of(level)) for level in ("pest-house", "press"))
    assert {ctx.land.country(at) for at in near} == {"road"}
    assert "road" not in starter.region.encounters
    assert geography.days_for(ctx, near) == 1
    assert geography.days_for(ctx, far) in (2, 3)


def test_starter_side_sites_have_rooms_a_trap_and_a_choice(starter):
    for site in entrances(build_sites(starter))[1:]:
        places = site.places.values()
        assert 5 <= len(set(site.rooms.values())) <= 9
        assert any(place.trap for place in places)
        assert any(len(place.feature.choices) > 1 for place in places if place.feature)


def test_every_kind_of_magic_can_be_met(full_sized):
    things = assets.rule_set("lotfp", full_sized).things
    places = [place for level in full_sized.levels for place in level.legend.values()]
    kinds = [things.monsters[lot.kind] for place in places for lot in fx.lots(place.monsters)]
    entries = [entry for holder in places for entry in holder.items]
    entries += [entry for kind in kinds for entry in kind.carries]
    vessels = [things.items[lot.kind].magic for lot in fx.lots(entries)]
    features = [place.feature for place in places if place.feature]
    assert {vessel.form for vessel in vessels if vessel} == {"scroll", "potion", "wand", "book"}
    assert any(kind.spells for kind in kinds)
    assert any(feature.look == "bones" for feature in features)
    assert any(feature.writing and feature.writing.language == "sorcerous" for feature in features)


def test_proving_ground_has_every_terrain_a_rider_and_permanency_for_sale(proving_ground):
    region, things = proving_ground.region, assets.rule_set("lotfp", proving_ground).things
    assert set(region.grid) >= {*COUNTRY, WATER}
    met = [things.monsters[lot.kind] for table in region.encounters.values() for lot in fx.lots(table)]
    assert any("mounted" in kind.tags for kind in met)
    assert any("permanency" in things.items[kind].magic.spells for kind in proving_ground.town.prices)


def test_room_text_fits_a_small_log(adventure):
    rooms = [place.room for level in adventure.levels for place in level.legend.values() if place.room]
    assert all(0 < len(room.text) <= LONGEST_ROOM_TEXT for room in rooms)


def test_proving_ground_has_every_behaviour_a_short_walk_away(proving_ground):
    site = build_sites(proving_ground)["1"]
    near = [site.place(at) for at in walks(site, site.start, SHORT_WALK)]
    kinds = [proving_ground.monsters[lot.kind] for place in near for lot in fx.lots(place.monsters)]
    assert {way for kind in kinds for way in kind.behaviour} == set(get_args(Behaviour))
    assert {kind.temper for kind in kinds} == {"hostile", "surly", "wary", "mild"}
    assert {tag for kind in kinds for tag in kind.tags} >= {"undead", "summoned", "big"}


def test_proving_ground_has_every_obstacle_and_hazard_a_short_walk_away(proving_ground):
    site = build_sites(proving_ground)["1"]
    cells = walks(site, site.start, SHORT_WALK)
    assert {grid.cell(site.cells, at) for at in cells} >= set(UNSURE + terrain.ROPE)
    near = [site.place(at) for at in cells]
    assert any(place.masonry for place in near)
    assert any(place.chest for place in near)
    assert any(place.trap == "plinth" for place in near)
    assert any(place.room and place.room.refuge for place in near)
    features = [place.feature for place in near if place.feature]
    assert len({feature.writing.language for feature in features if feature.writing}) >= 3
    effects = [e for feature in features for choice in feature.choices for e in fx.walk(choice.effects)]
    assert set(map(type, effects)) >= {fx.Age, fx.Damage, fx.Die, fx.Weaken, fx.OpenWay}
    assert {e.condition for e in effects if isinstance(e, fx.Afflict)} >= {"flux", "drunk", "asleep"}


def test_no_fight_in_the_proving_ground_is_heard_from_another_lair(proving_ground):
    site = build_sites(proving_ground)["1"]
    earshot = Session.start(proving_ground, "lotfp", 1).ctx.tuning.noise_feet // CELL_FEET
    for lair in site.lairs:
        den = set(grid.flood(site.cells, [lair], lambda at: grid.is_open_ground(site.cells, at)))
        assert [other for other in site.lairs if den & walks(site, other, earshot)] == [lair]


@pytest.mark.parametrize("glyph", terrain.LIFTED_DOORS + terrain.OBSTACLES)
def test_the_checks_notice_an_obstacle(glyph):
    sites = build_sites(Adventure(title="Test", levels=[Level(f"<.{glyph}.>")]))
    assert ("1", (5, 1)) in reach(sites) - sure_reach(sites)


def test_the_checks_notice_a_secret_door_and_a_tree():
    sites = build_sites(Adventure(title="Test", levels=[Level("<.S.>")]))
    assert ("1", (5, 1)) in reach(sites) - sure_reach(sites)
    assert loops(sites["1"]) == 0


def test_the_checks_follow_the_region_to_its_sites():
    levels = [Level("<."), Level("<.S.", id="far")]
    region = Region("@x", sites={"x": RegionSite("far")})
    sites = build_sites(Adventure(title="Test", levels=levels, region=region))
    assert ("far", (4, 1)) in reach(sites) - sure_reach(sites)


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("example", EXAMPLES.values(), ids=list(EXAMPLES))
def test_documented_examples_load_and_start(example, rules, tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(example, encoding="utf-8")
    is_adventure = example.startswith("title")
    adventure = adventures.load(str(path)) if is_adventure else adventures.load("starter", [path])
    assert Session.start(adventure, rules, 1).options()


def test_the_reference_has_examples_and_names_every_key():
    assert {"modding/adventures-0", "modding/spells-0", "modding/towns-0"} <= set(EXAMPLES)
    records = (Place, Room, Door, Drop, Feature, Writing, Trigger, fx.Answer, Pack)
    records += (ItemKind, MonsterKind, TrapKind, ConditionKind, Disease, Language)
    records += (SpellKind, SpellContainer, Town, Building, Region, RegionSite, *get_args(fx.Effect))
    words = [key for record in records for key in record.__struct_encode_fields__]
    words += [effect.__struct_config__.tag for effect in get_args(fx.Effect)]
    choices = (Behaviour, Tool, Trait, Target, Moment, Country, fx.WonderName, fx.ZoneTrait)
    words += [word for choice in choices for word in get_args(choice)]
    words += [name for glyph, name in terrain.NAMES.items() if glyph != terrain.FOUND_DOOR]
    assert [word for word in words if f"`{word}`" not in REFERENCE] == []


def test_what_a_band_is_doing_fits_one_creature_or_many(adventure):
    kinds = [*assets.rule_set("lotfp").things.monsters.values(), *adventure.monsters.values()]
    pastimes = [doing for kind in kinds for doing in kind.doing]
    pastimes += [place.doing for level in adventure.levels for place in level.legend.values()]
    numbered = re.compile(r"\b(its|his|her|their|itself|himself|herself|themselves)\b")
    assert pastimes and not [*filter(numbered.search, pastimes)]
