"""Faults that random play has turned up, each tested for its whole kind."""

from collections import Counter

import pytest
import tomli
import tomli_w

from crawler.core.clock import DAY
from crawler.core.records import Family, Tagged, from_plain, to_plain
from crawler.core.rolls import Term, terms
from crawler.engine.combat import movement, retreat
from crawler.engine.model.fight_state import Fight
from crawler.engine.model.level_state import SiteState
from crawler.rules.registry import RULE_SETS
from crawler.world import grid, terrain
from tests.support import d12_fights as d12
from tests.support.table import Table, hero
from tests.support.town import below

every_rule_set = pytest.mark.parametrize("rules", RULE_SETS)


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


@pytest.mark.parametrize("family", Family.__subclasses__())
def test_no_two_members_of_a_family_share_the_tag_that_a_save_finds_them_by(family):
    members = [kind for kind in descendants(family) if issubclass(kind, Tagged)]
    # A base that was given no tag goes by its name, and is never saved.
    tags = Counter(tag for kind in members if (tag := kind.__struct_config__.tag) != kind.__name__)
    assert tags and [tag for tag, count in tags.items() if count > 1] == []


@pytest.mark.parametrize("record", [Fight([1], wound_up={7: 2}), SiteState(["#"], fires={(1, 2): 60})])
def test_numbers_and_cells_survive_a_save_as_keys(record):
    assert from_plain(tomli.loads(tomli_w.dumps(to_plain(record))), type(record)) == record


@pytest.mark.parametrize("verb", ["douse", "drop"])
def test_a_witchlight_cannot_be_kept_for_later(verb):
    table = Table("<.", party=[d12.mage("witchlight")], rules="d12")
    d12.cast(table, "witchlight", who=table.party[0].id)
    table.do(verb, item=table.item("witchlight").id)
    assert not table.party[0].items and not table.ctx.here.piles


@pytest.mark.rule("skill.stealth")
def test_the_others_come_for_a_scout_who_dies_of_thirst_and_can_see_where_they_are():
    table = Table("<" + "." * 9, party=[hero(hp=1, level=3), hero(name="Bo")])
    ann, bo = table.party
    table.do("send", who=ann.id)
    table.walk("e " * 6)
    ann.needs.water -= 9 * DAY
    table.load("save.roll", *[1] * 9)
    table.do("wait")
    assert ann.death and "scout.missed" in table.kinds()
    assert bo.at == ann.at and "move" in table.offered()


def test_neither_a_flight_nor_a_move_in_a_fight_goes_through_a_wall_that_is_not_yet_charted():
    table = Table("<......")
    grid.put(table.ctx.here.cells, (4, 1), terrain.WALL)
    retreat.run(table.ctx, [(x, 1) for x in range(2, 7)])
    assert not movement.place(table.ctx, table.party[0], (4, 1))
    assert table.party[0].at == (3, 1)


def test_a_term_that_is_merely_true_is_saved_as_a_number():
    (term,) = terms(helper=True)
    assert from_plain(to_plain(term), Term).value == 1


@every_rule_set
def test_a_night_in_town_puts_nobody_on_their_feet_without_hit_points(rules):
    table = below(rules, size=2)
    ann = table.party[0]
    table.do("ref.wound", who=ann.id, points=ann.hp + 1)
    table.do("stairs")
    table.do("lodge")
    assert not ann.death and table.ctx.is_able(ann) == (ann.hp > 0)
    table.do("rest")
    assert table.ctx.is_able(ann) and ann.hp == ann.max_hp
