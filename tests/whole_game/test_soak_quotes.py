"""Proof that each of the soak's checks on quotes can fail."""

import pytest
from msgspec.structs import replace

from crawler.core.clock import DAY
from crawler.engine.clock import timekeeping
from crawler.engine.items import encumbrance, inventory_commands, paying
from crawler.engine.items.money import money
from crawler.engine.map import walking_commands
from crawler.engine.party import expedition
from crawler.engine.town import days, market_commands, town_commands
from crawler.engine.wilderness import geography
from crawler.rules.lotfp.magic import spellbooks
from tests.support.soak.invariants import Broken
from tests.support.soak.playing import Soak
from tests.support.table import Table, hero, monster
from tests.support.town import below, coins, in_town, plunder, suffer
from tests.support.wilderness import abroad


def misquote(monkeypatch, command, **fields):
    quote = command.quote
    monkeypatch.setattr(command, "quote", lambda self, ctx: replace(quote(self, ctx), **fields))


def a_wait_quoted_short(monkeypatch):
    misquote(monkeypatch, walking_commands.Wait, seconds=60)


def a_wait_quoted_long(monkeypatch):
    misquote(monkeypatch, walking_commands.Wait, seconds=6000)


def a_day_not_quoted(monkeypatch):
    misquote(monkeypatch, town_commands.Lodge, seconds=0)


def the_weather_ignored(monkeypatch):
    forecast = geography.forecast

    def in_fair_weather(ctx, path):
        with monkeypatch.context() as patch:
            patch.setattr(geography, "weather", geography.fair_weather)
            return forecast(ctx, path)

    monkeypatch.setattr(geography, "forecast", in_fair_weather)


def a_rest_quoted_long(monkeypatch):
    monkeypatch.setattr(town_commands, "_expected_end_of_rest", lambda ctx, comfortable: 30 * DAY)


def a_load_forgotten(monkeypatch):
    monkeypatch.setattr(inventory_commands, "_items_without", lambda who, item, count: list(who.items))


def armour_quoted_as_carried(monkeypatch):
    def as_carried(ctx, quote, who, item):
        return encumbrance.with_load(ctx, quote, {who.id: [*who.items, item]})

    monkeypatch.setattr(market_commands, "with_item", as_carried)


def a_price_quoted_low(monkeypatch):
    misquote(monkeypatch, market_commands.Buy, cost=money(1))


def a_night_left_off_the_bill(monkeypatch):
    bill = days.bill
    monkeypatch.setattr(days, "bill", lambda ctx, until: bill(ctx, until - DAY))


def change_expected(monkeypatch):
    monkeypatch.setattr(paying, "price_in_coins", lambda ctx, copper: copper)


def xp_lost_on_the_way(monkeypatch):
    treasure_xp = expedition.treasure_xp
    monkeypatch.setattr(expedition, "treasure_xp", lambda ctx: treasure_xp(ctx) - ctx.state.home)


def a_book_assumed(monkeypatch):
    warnings = spellbooks.warnings

    def with_a_book(ctx):
        with monkeypatch.context() as patch:
            patch.setattr(spellbooks, "lacks_a_book", lambda ctx, who: False)
            return warnings(ctx)

    monkeypatch.setattr(spellbooks, "warnings", with_a_book)


def waiting():
    return below(), {"do": "wait"}


def lodging():
    return in_town(), {"do": "lodge", "days": 2}


def walking_in_rain():
    return abroad(weather=(5, 6)), {"do": "move", "dir": "e"}


def resting():
    table = below()
    suffer(table, "hurt")
    table.do("stairs")
    return table, {"do": "rest"}


def dropping_a_load():
    table = below(party=[hero(pack={"sp": 1500})])
    return table, {"do": "drop", "item": table.item("sp").id}


def buying_plate():
    return in_town(party=[hero(items={"chain": 1})], silver=5000), {"do": "buy", "kind": "plate"}


def bribing_with_gold():
    dice = {"meet.reaction": [3, 3], "fight.surprise": [6, 6]}
    orcs = {"orc": monster(temper="wary", speaks="local")}
    party = [hero(pack={"gp": 1})]
    table = Table("<..M", party=party, legend={"M": {"monsters": ["orc"]}}, monsters=orcs, dice=dice)
    return table, {"do": "bribe"}


def banking():
    table = below(hoard=[coins(30)])
    plunder(table)
    return table, {"do": "stairs"}


def setting_out_with_no_book():
    table = in_town(party=[hero("magic-user", items={})])
    table.party[0].sheet.book = ["sleep"]
    return table, {"do": "delve"}


@pytest.mark.parametrize(
    ("check", "scene", "fault"),
    [
        ("time", waiting, a_wait_quoted_short),
        ("time", waiting, a_wait_quoted_long),
        ("time", lodging, a_day_not_quoted),
        ("time", walking_in_rain, the_weather_ignored),
        ("time", resting, a_rest_quoted_long),
        ("speed", dropping_a_load, a_load_forgotten),
        ("speed", buying_plate, armour_quoted_as_carried),
        ("price", buying_plate, a_price_quoted_low),
        ("price", lodging, a_night_left_off_the_bill),
        ("price", bribing_with_gold, change_expected),
        ("xp", banking, xp_lost_on_the_way),
        ("advice", setting_out_with_no_book, a_book_assumed),
    ],
)
def test_a_wrong_quote_is_caught_where_the_right_one_passes(check, scene, fault, monkeypatch):
    table, request = scene()
    Soak(table.session).send(request, offered=True)
    table, request = scene()
    fault(monkeypatch)
    with pytest.raises(Broken) as caught:
        Soak(table.session).send(request, offered=True)
    assert caught.value.invariant == check


@pytest.mark.parametrize(("seconds", "is_excused"), [(60, True), (6000, False)])
def test_an_alarm_may_cut_an_action_short_but_not_lengthen_it(seconds, is_excused, monkeypatch):
    def interrupted(self, ctx):
        timekeeping.spend(ctx, seconds)
        ctx.emit("stop.creature", alert=True)

    monkeypatch.setattr(walking_commands.Wait, "run", interrupted)
    soak = Soak(below(party=[hero(items={})]).session)
    if is_excused:
        soak.send({"do": "wait"})
        assert soak.coverage["quote"] == {"time underground": 1}
    else:
        with pytest.raises(Broken, match="time: wait quoted 600 s, and it came to 6000"):
            soak.send({"do": "wait"})
