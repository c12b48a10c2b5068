"""Unfinished business, and travelling to it."""

import pytest

from crawler.frontend import notebook
from tests.support.encounters import both_rule_sets, member
from tests.support.set_pieces import flag
from tests.support.table import MAPPING, Table, hero

KEY = {"brass-key": {"name": "brass key"}}


def leads(table):
    return {lead.sort: lead for lead in notebook.open_leads(table.session)}


def two_levels(rules="lotfp", key="brass-key"):
    """A locked door above, and a key below."""
    legend = {"D": {"door": {"locked": True, "key": key}}}
    below = {"name": "Crypt", "grid": "<....k", "legend": {"k": {"items": ["brass-key"]}}}
    items = KEY | {"iron-key": {"name": "iron key"}}
    table = Table(
        "##.###\n##D###\n<....>",
        rules=rules,
        party=[member(rules, items=MAPPING)],
        legend=legend,
        below=[below],
        items=items,
    )
    table.walk("e e")
    table.do("open", at=table.at("D"))
    return table


@both_rule_sets
def test_a_lock_is_a_lead_from_another_level_and_says_when_its_key_is_found(rules):
    table = two_levels(rules)
    assert set(leads(table)) == {"locked", "stairs"} and not leads(table)["locked"].ready
    table.walk("e e e")
    table.do("stairs")
    table.walk("e e e e e")
    table.do("take", all=True)
    lock = leads(table)["locked"]
    assert set(leads(table)) == {"locked"} and lock.ready == "You have a brass key."
    assert table.session.send(lock.travel).events[-1].kind == "stop.arrived"
    assert table.state.site == "1"
    table.do("open", at=lock.at)
    assert leads(table) == {}


@both_rule_sets
def test_two_worlds_that_differ_in_a_locks_key_have_the_same_notebook(rules):
    assert notebook.sections(two_levels(rules).session) == notebook.sections(
        two_levels(rules, "iron-key").session
    )


def test_travel_keeps_to_levels_and_cells_that_are_known():
    table = two_levels()
    assert table.refusal("travel", to=[2, 1], level="2") == "uncharted"
    assert table.refusal("travel", to=[2, 1], level="attic") == "uncharted"


def shrine(pack, **terms):
    choices = [{"label": "Turn the key", "effects": [flag("turned")], **terms}]
    legend = {"s": {"feature": {"name": "shrine", "choices": choices}}}
    return Table("<s", party=[hero(pack=pack)], legend=legend, items=KEY)


def test_a_choice_does_not_name_what_it_needs_until_the_party_has_it():
    lacking = leads(shrine({}, needs="brass-key"))["choice"]
    assert not lacking.ready and "key" not in str(lacking)
    table = Table(
        "<s",
        legend={
            "s": {
                "items": ["brass-key"],
                "feature": {
                    "name": "shrine",
                    "choices": [{"label": "Turn the key", "needs": "brass-key", "effects": []}],
                },
            }
        },
        items=KEY,
    )
    table.do("take", all=True)
    assert leads(table)["choice"].ready == "You have a brass key. You can now choose: Turn the key"
    table.do("choose", at=table.at("s"), choice=0)
    assert leads(table) == {}


def test_a_choice_that_waits_for_a_flag_is_no_lead():
    assert leads(shrine({}, flag="told")) == {}


@both_rule_sets
def test_treasure_is_a_lead_until_it_is_taken(rules):
    table = Table(
        "<g", rules=rules, party=[member(rules)], legend={"g": {"items": [{"kind": "gp", "count": 3}]}}
    )
    assert leads(table)["treasure"].at == table.at("g")
    table.do("take", all=True)
    assert leads(table) == {}


def test_a_body_is_a_lead_until_it_is_carried():
    kill = {"feature": {"name": "idol", "choices": [{"label": "Touch", "effects": [{"do": "die"}]}]}}
    table = Table("<.i", party=[hero(name="Bo"), hero(str=18)], legend={"i": kill})
    table.walk("e")
    table.do("choose", at=table.at("i"), choice=0)
    assert leads(table)["body"].title == "Bo's body"
    table.session.send(table.session.options(verbs=["carry"])[0].command)
    assert "body" not in leads(table)


@both_rule_sets
@pytest.mark.parametrize(("glyph", "sort"), [("=", "deep_water"), ("_", "drop"), ("&", "cave_in")])
def test_a_stretch_that_bars_the_way_is_one_lead_that_can_be_walked_to(rules, glyph, sort):
    table = Table(f"<..{glyph}..\n...{glyph}..", rules=rules, party=[member(rules)])
    [lead] = notebook.open_leads(table.session)
    assert (lead.sort, lead.ready) == (sort, "")
    table.session.send(lead.travel)
    assert table.ctx.leader.at[0] == 3


def test_a_pool_that_can_be_walked_round_is_no_lead():
    assert leads(Table("<..\n.=.\n...")) == {}


@both_rule_sets
def test_a_drop_says_when_the_party_has_a_rope(rules):
    table = Table("<._..", rules=rules, party=[member(rules, pack={"rope": 1})])
    assert "rope" in leads(table)["drop"].ready


def test_stairs_come_before_loot_and_like_leads_are_told_apart():
    legend = {"H": {"room": {"name": "Hall", "text": "Bare."}}, "c": {"chest": {}}}
    table = Table("#c.c####\n<HHH'..>", party=[hero(items=MAPPING)], legend=legend, below=[{"grid": "<."}])
    table.walk("e e e e e")
    found = notebook.open_leads(table.session)
    assert [(lead.sort, lead.gist) for lead in found[:1]] == [("stairs", "Near Hall")]
    assert [lead.title for lead in found[1:]] == ["Chest (1)", "Chest (2)"]


def test_a_thing_that_is_only_for_sale_is_not_news():
    buy = {"label": "Buy a blessing", "needs": "sp", "spends": 5, "effects": [flag("blessed")]}
    legend = {"F": {"feature": {"name": "shrine", "text": "Five silver.", "choices": [buy]}}}
    table = Table("<..F", party=[hero(items=MAPPING | {"sp": 20})], legend=legend)
    table.walk("e e")
    assert not leads(table)["choice"].ready
    assert leads(table)["choice"].text == 'Not yet tried: "Buy a blessing".'


def test_a_feature_seen_across_the_room_is_a_place_to_go_to():
    table = Table("<....p", legend={"p": {"feature": {"name": "pump", "text": "It drips."}}})
    [walk] = table.session.options(verbs=["travel"])
    assert walk.quote.at == table.at("p")
