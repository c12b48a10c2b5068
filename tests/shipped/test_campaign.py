"""The shipped campaign has all its parts, and each of its endings can be played to."""

import re
from collections import Counter
from functools import cache

import pytest

from crawler.authoring import report
from crawler.content import effects as fx
from crawler.core.dice import parse_dice
from crawler.core.geometry import neighbours
from crawler.engine.items import encumbrance
from crawler.frontend import notebook
from crawler.loading import adventures, assets
from crawler.session.session import Session
from crawler.world import grid, terrain
from crawler.world.level_reading import build_sites
from tests.support.level_shapes import loops
from tests.support.table import Table

DUNGEON = ("cellars", "water-clock", "galleries", "unreckoned", "vault")
CLUES = ("taken", "repaid", "linnet", "knew", "whittled", "slip")
FACTIONS = ("chancery", "chippers", "owed")


@cache
def campaign():
    return adventures.load("campaign")


@cache
def sites():
    return build_sites(campaign())


def things():
    return assets.rule_set("lotfp", campaign()).things


def places(*levels):
    return [place for level in levels or sites() for place in sites()[level].level.legend.values()]


def effects_at(place):
    scripts = [*place.triggers, *(place.feature.choices if place.feature else ())]
    return list(fx.walk(effect for script in scripts for effect in script.effects))


def said_by(kind):
    return list(fx.walk(effect for topic in kind.topics for effect in topic.effects))


def is_lair_of(kind, place):
    return any(lot.kind == kind for lot in fx.lots(place.monsters))


def keyed_monsters():
    return {lot.kind: things().monsters[lot.kind] for place in places() for lot in fx.lots(place.monsters)}


def test_it_is_offered_second_and_check_finds_nothing():
    assert list(adventures.installed())[:2] == ["starter", "campaign"]
    found = report.check(adventures.locate("campaign"))
    assert (found.errors, found.warnings) == ([], [])


def test_it_has_a_hundred_rooms_each_in_its_own_words_and_two_side_sites():
    rooms = [place.room for place in places(*DUNGEON) if place.room]
    assert len({room.name for room in rooms}) == len({room.text for room in rooms}) == len(rooms) >= 100
    assert {site.level for site in campaign().region.sites.values()} == set(sites()) - set(DUNGEON)
    assert len(campaign().region.sites) == 2
    assert len({site.level.tint for site in sites().values()}) == len(sites())


def test_a_room_is_told_in_two_or_three_sentences():
    rooms = [place.room for place in places() if place.room]
    lengths = {room.name: len(re.findall(r'[.!?]"?(?: |$)', room.text)) for room in rooms}
    assert lengths and {name: n for name, n in lengths.items() if n not in (2, 3)} == {}


@pytest.mark.parametrize("level", DUNGEON)
def test_each_level_has_loops_a_refuge_and_two_ways_down(level):
    site, below = sites()[level], DUNGEON[DUNGEON.index(level) + 1 :][:1]
    assert loops(site) >= 3
    assert any(place.room and place.room.refuge for place in places(level))
    for lower in below:
        assert len({landing for landing in site.stairs.values() if landing and landing[0] == lower}) == 2


@pytest.mark.parametrize("level", DUNGEON)
def test_each_level_has_stuck_doors_and_its_share_of_secrets_each_with_a_clue(level):
    here = places(level)
    rooms = sum(bool(place.room) for place in here)
    secret_doors = [place for place in here if place.door and place.door.secret]
    caches = [place for place in here if place.hidden]
    assert any(place.door and place.door.stuck for place in here)
    assert len(secret_doors) >= rooms // 8
    assert len(caches) >= rooms // 6
    assert all(place.clue for place in secret_doors + caches)


def test_it_holds_enough_monsters_traps_magic_and_choices():
    entries = [entry for place in places() for entry in place.items]
    entries += [
        entry for place in places() for e in effects_at(place) if isinstance(e, fx.Give) for entry in e.items
    ]
    goods = [things().items[kind] for kind in {lot.kind for lot in fx.lots(entries)}]
    assert sum(bool(item.magic or item.relic) for item in goods) >= 25
    assert len(keyed_monsters()) >= 35
    assert len({place.trap for place in places() if place.trap}) >= 15
    assert sum(len(place.feature.choices) > 1 for place in places() if place.feature) >= 25


def test_every_clue_has_two_sources():
    sources = [*map(effects_at, places()), *map(said_by, keyed_monsters().values())]
    told = Counter(flag for each in sources for flag in {e.flag for e in each if isinstance(e, fx.SetFlag)})
    assert [clue for clue in CLUES if told[clue] < 2] == []


@pytest.mark.parametrize("faction", FACTIONS)
def test_each_faction_can_be_fought_joined_and_undone_by_a_rival(faction):
    kinds = keyed_monsters().values()
    own = [effect for kind in kinds if faction in kind.tags for effect in said_by(kind)]
    rivals = [effect for kind in kinds if faction not in kind.tags for effect in said_by(kind)]
    beaten = [t for place in places() for t in place.triggers if t.on == "cleared"]
    assert (faction, "helpful") in [(each.tag, each.attitude) for each in own if isinstance(each, fx.Stance)]
    assert fx.Withdraw(faction) in rivals
    assert any(fx.Withdraw(faction) in trigger.effects for trigger in beaten)
    assert any(f"{faction}-gone" in place.room.after for place in places() if place.room)


class Company(Table):
    """The ready-made party, carried from place to place by a referee who has calmed every monster."""

    def __init__(self, rules="lotfp"):
        self.session = Session.start(campaign(), rules, 1, {"wandering": "off"})

    def take(self, label):
        (option,) = [o for o in self.session.options() if label in str(o.quote.label)]
        self.do(option.command["do"], **{k: v for k, v in option.command.items() if k != "do"})

    def move_on(self):
        while "pass" in self.offered():
            self.do("pass")

    def go(self, level, wanted):
        self.move_on()
        self.state.stances = {"all": "talkative"}
        site = sites()[level]
        goal = next(at for at, place in site.places.items() if wanted(place))
        beside = next(at for at in neighbours(goal) if grid.cell(site.cells, at) in terrain.CLEAR_GROUND)
        self.do("ref.teleport", level=level, at=list(beside))
        self.move_on()

    def choose(self, level, feature, label):
        self.go(level, lambda place: place.feature and place.feature.name == feature)
        self.take(label)
        self.move_on()

    def raise_with(self, level, kind, label):
        self.go(level, lambda place: is_lair_of(kind, place))
        band = next(one.band for one in self.foes if one.kind == kind)
        offers = self.session.options(verbs=["approach"])
        self.do(
            "approach",
            target=next(n for o in offers if self.ctx.creature(n := o.command["target"]).band == band),
        )
        self.take(label)

    def ground(self, level, name):
        return grid.cell(self.state.sites[level].cells, sites()[level].marks[name][0])


SLIP = ("choose", "galleries", "flying papers", "sheet of figures")
ENDINGS = {
    "Paid in Full": ("POUR", []),
    "A Slip of the Pen": ("POUR", [SLIP, ("raise_with", "vault", "crake", "carry the one")]),
    "Paid in Part": ("POUR", [("choose", "vault", "the Eleventh", "Lever it off")]),
    "Adjourned": ("SEAL", [("raise_with", "water-clock", "tare", "commission")]),
    "By the Hour": ("BREAK", [("raise_with", "galleries", "spall", "Go partners")]),
    "The Thirty-Second of October": ("RECAST", [("raise_with", "unreckoned", "eldest", "Promise them")]),
}


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
@pytest.mark.parametrize("title", ENDINGS)
def test_each_ending_can_be_played_to_and_is_the_only_one(title, rules):
    company, (setting, deeds) = Company(rules), ENDINGS[title]
    for deed, *terms in deeds:
        getattr(company, deed)(*terms)
    company.choose("vault", "west winch", "Wind it")
    assert company.ground("vault", "1") in terrain.SOLID
    company.choose("vault", "east winch", "Wind it")
    assert company.ground("vault", "1") == terrain.ARCH
    company.choose("vault", "great lever", setting)
    assert company.view.won == [title]
    assert "choose" not in company.offered()


@pytest.mark.parametrize(
    ("lower", "lever", "label", "upper", "way"),
    [
        ("galleries", "hoist bolt", "Draw", "cellars", "1"),
        ("unreckoned", "bar of the lid", "Lift", "water-clock", "3"),
        ("vault", "lever marked UPSTAIRS", "Pull", "cellars", "6"),
    ],
)
def test_a_shortcut_opens_at_both_ends_from_below(lower, lever, label, upper, way):
    company = Company()
    company.do("ref.teleport", level=upper)
    assert company.ground(upper, way) == terrain.WALL
    company.choose(lower, lever, label)
    company.do("ref.teleport", level=upper)
    assert company.ground(upper, way) == company.ground(lower, way) == terrain.ARCH


def test_the_toll_is_asked_until_the_chippers_are_set_on_it():
    company = Company()
    cellars = sites()["cellars"]
    steps = [at for at, place in cellars.places.items() if any(t.on == "step" for t in place.triggers)]
    turnstile = max(steps)  # The others are in the Waiting Room, to the west.
    company.go("cellars", lambda place: is_lair_of("groat", place))
    company.do("ref.teleport", at=list(turnstile))
    company.take("a year")
    assert company.party[0].years == 1
    company.choose("cellars", "duty roster", "Copy it out")
    company.raise_with("cellars", "dolly", "roster")
    company.move_on()
    company.do("ref.teleport", at=list(sites()["cellars"].start))
    company.do("ref.teleport", at=list(turnstile))
    assert company.view.mode == "explore" and not [one for one in company.foes if one.kind == "groat"]
    assert company.ground("cellars", "3") == terrain.OPEN_DOOR


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_whole_day_is_lifted_only_on_purpose_and_slows_the_party(rules):
    company = Company(rules)
    company.choose("vault", "the Eleventh", "Lever it off")
    before = encumbrance.party_speed(company.ctx)
    assert company.refusal("take") == "would_slow"
    company.do("take", all=True)
    assert 0 < encumbrance.party_speed(company.ctx) < before


def test_the_notebook_has_a_next_step_from_the_queue_to_the_lever():
    company = Company()

    def tasks():
        return [lead.title for lead in notebook.open_leads(company.session) if lead.sort == "task"]

    company.go("cellars", lambda place: place.room and place.room.name == "The Queue")
    assert tasks() == ["Find out who took the ten days"]
    company.choose("water-clock", "the warrant", "Look behind")
    assert tasks() == ["Find out why the Doctor did it"]
    company.choose(*SLIP[1:])
    assert tasks() == ["Tell the Doctor of his mistake"]
    company.raise_with("vault", "crake", "carry the one")
    assert tasks() == ["Help the Doctor to POUR the days back"]


def test_no_day_is_sold_unconfirmed_and_the_owed_remember_a_broken_promise():
    company = Company()
    company.go("vault", lambda place: place.feature and place.feature.name == "the Fourteenth")
    [sale] = [option for option in company.session.options() if "Lever it off" in str(option.quote.label)]
    assert sale.quote.lasting_price
    company.raise_with("unreckoned", "eldest", "Promise them")
    company.choose("vault", "great lever", "POUR")
    assert any("promised a day of her own" in str(event.phrase) for event in company.session.log)


def test_understanding_pays_below_level_one_and_far_less_than_treasure():
    clues = campaign().clues
    for_free = {e.flag for place in places("cellars") for e in effects_at(place) if isinstance(e, fx.SetFlag)}
    assert [name for name, clue in clues.items() if clue.xp and clue.flag in for_free] == []
    # A fighter of level 2 needs 2,000 more for level 3, and 6,000 for level 4. Most of it is to be had so.
    size = len(Company().party)
    on_level_two = sum(clues[name].xp for name in ("knew", "whittled", "drained"))
    in_all = sum(clue.xp for clue in clues.values())
    assert on_level_two / size >= 0.75 * 2000
    assert in_all / size >= 0.75 * 6000
    lots = [lot for place in places(*DUNGEON[1:]) for lot in fx.lots(place.items)]
    goods = [(things().items[lot.kind], parse_dice(lot.count).mean) for lot in lots]
    assert sum(kind.price * count for kind, count in goods if kind.treasure) > 2 * in_all


@pytest.mark.parametrize(
    ("level", "feature", "label"),
    [
        ("galleries", "hoist bolt", "Draw the bolt"),
        ("vault", "lever marked UPSTAIRS", "Pull it"),
    ],
)
def test_going_home_points_out_a_shortcut_that_has_been_opened(level, feature, label):
    company = Company()
    company.state.flags.append("gale-over")
    company.choose(level, feature, label)
    assert company.refusal("home") == "only_a_shortcut"
