"""Themes have enough of their own that dungeons differ, and give away nothing of the shipped adventures."""

from collections import Counter
from functools import cache
from itertools import combinations
from statistics import fmean

import pytest

from crawler.authoring.generating import generate
from crawler.authoring.stocking import stock
from crawler.authoring.stocking.monsters import MonsterPicker
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import FOLDER, tables
from crawler.authoring.stocking.theme_content import theme_things
from crawler.content.adventure import Adventure, Level
from crawler.content.effects import lots
from crawler.core.records import to_plain
from crawler.loading import adventures, assets, mentions
from crawler.loading.toml_file import TomlFile

THEMES = tables().themes
dungeon = cache(generate)


def places(adventure):
    return [place for level in adventure.levels for place in level.legend.values()]


def named(adventure):
    return {mention.id for level in adventure.levels for mention in mentions.in_level((), level)}


def texts(data, keys):
    """Every string that stands under one of the keys, at any depth."""
    if isinstance(data, list):
        return {text for inner in data for text in texts(inner, keys)}
    if not isinstance(data, dict):
        return set()
    here = {value for key, value in data.items() if key in keys and isinstance(value, str) and value}
    return here | texts(list(data.values()), keys)


def spoilers(adventure):
    """The names of the monsters and traps that an adventure uses, and its clues, tells and signs."""
    things = assets.things().plus(adventure)
    used = named(adventure) - {"rat", "spider", "wolf"}
    kinds = [
        kind for table in (things.monsters, things.traps) for name, kind in table.items() if name in used
    ]
    words = texts(to_plain([*kinds, *adventure.levels]), {"clue", "tell", "sign"})
    return {kind.name for kind in kinds} | words


@cache
def shipped_spoilers():
    return spoilers(adventures.load("campaign")) | spoilers(adventures.load("starter"))


@pytest.mark.parametrize("party_level", [1, 3, 6, 10])
def test_a_dungeon_or_a_stocked_map_gives_away_nothing_of_the_shipped_adventures(party_level):
    cavern = Adventure(title="Bare", levels=[Level("\n".join(["." * 45] * 30))])
    for adventure in (dungeon(party_level, 3, party_level), stock(cavern, party_level, party_level)):
        assert spoilers(adventure)
        assert spoilers(adventure) & shipped_spoilers() == set()


def test_nothing_that_stocking_could_pick_is_in_a_shipped_adventure():
    things = theme_things()
    names = {kind.name for kind in (*things.monsters.values(), *things.traps.values())}
    words = texts(to_plain(tables()), {"clue", "nook", "tell", "sign"})
    assert (names | words | {*tables().nooks, *tables().harmless_clues}) & shipped_spoilers() == set()


@pytest.mark.parametrize("table", ["monsters", "traps", "items"])
def test_no_id_is_used_twice(table):
    owners = [*THEMES.values(), assets.things(), adventures.load("campaign"), adventures.load("starter")]
    uses = Counter(name for owner in owners for name in getattr(owner, table))
    assert [name for name in getattr(theme_things(), table) if uses[name] > 1] == []


def test_no_two_rooms_have_one_name():
    names = Counter(
        room.name for each in THEMES.values() for room in (*each.rooms, *each.vaults, each.refuge)
    )
    assert [name for name, count in names.items() if count > 1] == []


def test_two_seeds_share_at_most_a_tenth_of_their_rooms():
    rooms = [{place.room.name for place in places(dungeon(seed)) if place.room} for seed in range(24)]
    assert fmean(len(one & other) / len(one) for one, other in combinations(rooms, 2)) <= 0.1


def test_a_dungeon_carries_the_themed_content_that_it_uses_and_no_more():
    made = dungeon(1)
    for table in ("monsters", "traps", "items"):
        themed = getattr(theme_things(), table).keys()
        assert themed & getattr(made, table).keys() == themed & named(made) != set()


@pytest.mark.parametrize("party_level", [1, 4, 7, 10])
def test_every_theme_has_monsters_of_its_own_for_a_party_of_any_level(party_level):
    for name, theme in THEMES.items():
        picker = MonsterPicker(theme_things().monsters, theme, tables().danger(party_level, 0), Rng(1))
        met = {lot.kind for _ in range(12) for lot in lots(picker.band(100))}
        assert len(met & theme.monsters.keys()) >= 2, name


def test_every_themed_monster_has_a_tell_and_a_sign_of_its_lair():
    for theme in THEMES.values():
        assert theme.lairs.keys() == theme.monsters.keys()
        assert all(kind.tell for kind in theme.monsters.values())


def test_a_pole_answers_fewer_than_half_of_the_traps():
    traps = theme_things().traps.values()
    assert 0 < sum("pole" in trap.answers for trap in traps) < len(traps) / 2


def test_no_vault_story_or_layout_has_a_room_named_as_a_themes_is():
    others = [path for path in FOLDER.rglob("*.toml") if path.parent.name != "themes"]
    taken = texts([TomlFile.read(path).data for path in others], {"name"})
    names = {room.name for each in THEMES.values() for room in (*each.rooms, *each.vaults, each.refuge)}
    assert taken
    assert names & taken == set()


def test_what_a_monster_is_found_doing_reads_as_well_of_one_as_of_a_band():
    pronouns = {"his", "her", "its", "their", "himself", "herself", "itself", "themselves"}
    for name, kind in theme_things().monsters.items():
        for doing in kind.doing:
            assert pronouns.isdisjoint(doing.split()), name
