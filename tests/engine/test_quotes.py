"""What a quote or a label says is what then happens."""

import pytest
from msgspec.structs import replace

from crawler.text import formatting
from crawler.text.catalogue import words
from tests.support.table import MAPPING, Table, hero, monster
from tests.support.town import DAY, HOUR, below, company, every_rule_set, in_town, offer, suffer
from tests.support.wilderness import abroad, at_the_gate

RAIN = (5, 6)


def time_taken(table, verb, **params):
    """The seconds quoted, and those that passed."""
    quoted = table.quote(verb, **params).seconds
    began = table.state.clock
    table.do(verb, **params)
    return quoted, table.state.clock - began


def test_plate_is_sold_with_the_speed_of_wearing_it():
    """Carried, it is one point of load. Worn it is two, and the chain that it replaces is a third."""
    table = in_town(party=[hero(items={"chain": 1})], silver=5000)
    assert "speed 120 to 90 ft; speed 60 ft once it is worn" in offer(table, "buy", kind="plate")
    table.do("buy", kind="plate")
    table.do("stow", item=table.item("plate").id, slot="worn")
    assert table.view.speed == 60


def test_armour_that_is_handed_over_or_fetched_says_the_same():
    table = in_town(party=[hero(items={"chain": 1}), hero(name="Bo", items={}, pack={"plate": 1})])
    ann = table.party[0].id
    plate = table.item("plate").id
    assert "60 ft once it is worn" in offer(table, "give", item=plate, to=ann)
    table.do("store", item=plate)
    assert "60 ft once it is worn" in offer(table, "fetch", item=plate, who=ann)


def test_armour_weighs_the_same_worn_or_carried_under_d12():
    assert "worn" not in offer(in_town("d12", silver=5000), "buy", kind="plate")


@every_rule_set
def test_a_journey_is_quoted_in_the_days_weather(rules):
    """Rain halves 24 miles a day, so a cell of 6 miles takes half of the day's 8 hours."""
    table = abroad(rules, weather=RAIN)
    assert "slowed by rain today" in offer(table, "move", dir="e")
    assert time_taken(table, "move", dir="e") == (4 * HOUR, 4 * HOUR)


@every_rule_set
def test_a_journey_counts_its_nights_and_takes_later_days_to_be_fair(rules):
    """Of 30 miles, 12 are made in today's rain. The other 18 take 6 hours from setting off tomorrow."""
    table = abroad(rules, weather=RAIN, party=company(rules, items={"ration": 2}))
    terms = offer(table, "travel", to=(6, 1))
    assert "1 night in camp; slowed by rain today; longer in bad weather" in terms
    arrival = DAY + (table.ctx.tuning.wilds.set_off_hour + 6) * HOUR
    seconds = arrival - table.state.clock
    assert time_taken(table, "travel", to=(6, 1)) == (seconds, seconds)


def test_weather_that_is_still_to_be_rolled_is_not_given_away():
    quotes = [offer(at_the_gate(weather=sky), "delve", site="cave") for sky in ((), RAIN)]
    assert quotes[0] == quotes[1] and "longer in bad weather" in quotes[0]


def test_miles_already_covered_are_not_quoted_again():
    table = abroad()
    table.state.journey.covered = 3
    assert time_taken(table, "move", dir="e") == (HOUR, HOUR)


@every_rule_set
def test_the_way_home_is_quoted_at_the_partys_pace(rules):
    table = Table("<.......", rules=rules, party=company(rules))
    table.walk("e e e e e e")
    exploring = table.quote("home").seconds
    table.do("pace", hurry=True)
    quoted, taken = time_taken(table, "home")
    assert quoted == pytest.approx(taken, abs=1) and quoted < exploring


def test_a_hurried_walk_is_slow_only_where_it_is_dark():
    table = Table("<" + "." * 14)
    table.do("drop", item=table.item("torch").id)
    table.walk("e " * 13)
    table.do("pace", hurry=True)
    quoted, taken = time_taken(table, "home")
    assert table.ctx.leader.at == (1, 1) and quoted == pytest.approx(taken, abs=1)


def test_the_way_home_counts_the_stairs():
    table = Table("<.>", below=[{"grid": "<.."}])
    table.walk("e e")
    table.do("stairs")
    table.walk("e e")
    assert table.view.exit_seconds == table.quote("home").seconds
    # Four steps of 5 ft at 120 ft a turn, with no map to hurry by, and a minute on the stairs.
    assert time_taken(table, "home") == (4 * 25 + 60, 4 * 25 + 60)


def test_a_walk_counts_the_doors_on_the_way():
    table = Table("<+..")
    table.walk("e e e")
    table.do("close", at=(2, 1))
    table.walk("e")
    assert time_taken(table, "home") == (3 * 25 + 6, 3 * 25 + 6)


def test_ground_from_a_lost_map_is_quoted_as_quick_if_the_mapper_will_draw_it_again(monkeypatch):
    table = Table("<" + "." * 12, party=[hero(items=MAPPING, pack={"paper": 1})])
    monkeypatch.setattr(table.ctx.rules, "tuning", replace(table.ctx.tuning, known_ground_speedup=3))
    table.walk("e " * 12)
    spare = next(item for item in table.party[0].items if item.kind == "paper" and not item.leaf)
    table.do("drop", item=next(item.id for item in table.party[0].items if item.leaf))
    table.do("pace", hurry=True)
    table.walk("w " * 11)
    table.do("stow", item=spare.id, slot="hands")
    table.do("pace", hurry=False)
    quoted, taken = time_taken(table, "travel", to=(12, 1))
    # Ten steps of 5 ft, at three times 120 ft a turn.
    assert quoted == pytest.approx(10 * 25 / 3, abs=1) and taken == pytest.approx(quoted, abs=1)


def test_a_burning_torch_is_picked_up_by_someone_whom_it_does_not_slow():
    """Bo's hands are the easier to spare, but he is one item short of slowing down."""
    table = Table("<..", party=[hero(), hero(name="Bo", items={}, pack={"sp": 1000})])
    table.do("drop", item=table.item("torch").id)
    assert "speed stays 120 ft" in offer(table, "take")
    table.do("take")
    assert table.view.speed == 120 and table.item("torch", table.party[0]).slot == "hands"


def test_a_scout_is_told_how_long_the_way_back_is():
    table = Table("<.....", party=company("lotfp", 2))
    table.do("scout")
    table.walk("e e e")
    quoted, taken = time_taken(table, "rejoin")
    assert quoted == taken > 0


def test_raising_a_new_party_says_how_long_it_takes():
    table = below()
    suffer(table, "die")
    quoted, taken = time_taken(table, "regroup")
    assert quoted == taken >= 7 * DAY


@every_rule_set
def test_rest_is_quoted_shorter_for_what_hunger_took(rules):
    """It comes back at two points a day."""
    table = in_town(rules)
    who = table.party[0]
    points = min(4, table.ctx.rules.ability(who, "constitution") - 1) // 2 * 2
    table.ctx.rules.weaken(table.ctx, who, "constitution", points, "hunger", permanent=False)
    who.needs.wasted = points
    assert f"about {points // 2} day" in offer(table, "rest")
    table.do("rest")
    assert table.state.clock // DAY == points // 2


def test_rest_is_quoted_at_the_constitution_that_it_restores_under_d12():
    table = in_town("d12", party=company("d12", level=5))
    who = table.party[0]
    points = table.ctx.rules.ability(who, "constitution") - 1
    table.ctx.rules.weaken(table.ctx, who, "constitution", points, "poison", permanent=False)
    who.hp = 1
    quoted = offer(table, "rest")
    table.do("rest")
    assert f"about {table.state.clock // DAY} days" in quoted


def test_a_bribe_is_quoted_at_the_coin_that_must_be_given():
    """Nobody in a dungeon gives change, and a gold piece is worth 50 sp."""
    orc = monster(temper="wary", speaks="local")
    dice = {"meet.reaction": [3, 3], "fight.surprise": [6, 6]}
    legend = {"M": {"monsters": ["orc"]}}
    table = Table("<..M", party=[hero(pack={"gp": 1})], legend=legend, monsters={"orc": orc}, dice=dice)
    assert "50 sp" in offer(table, "bribe")


@pytest.mark.parametrize("has_book", [True, False])
def test_only_a_caster_with_a_book_is_said_to_be_able_to_prepare(has_book):
    table = in_town(party=[hero("magic-user", items={"spellbook": 1} if has_book else {})])
    table.party[0].sheet.book = ["sleep"]
    table.party[0].spells = []
    terms = offer(table, "delve")
    assert ("prepare" in table.offered()) == ("Ann could still prepare spells" in terms) == has_book
    assert ("Ann has no spellbook to prepare from" in terms) != has_book


@every_rule_set
@pytest.mark.parametrize(("bonus", "label"), [(4, "a weak threat"), (-4, "a strong threat")])
def test_a_save_against_no_spell_names_none(rules, bonus, label):
    save = {"do": "save", "against": "poison", "bonus": bonus}
    cup = {"name": "cup", "choices": [{"label": "Drink", "effects": [save]}]}
    table = Table("<F", rules=rules, party=company(rules), legend={"F": {"feature": cup}})
    table.do("choose", at=table.at("F"), choice=0, who=table.party[0].id)
    (working,) = [formatting.working(roll) for event in table.events for roll in event.rolls]
    assert label in str(working) and "spell" not in str(working)


def test_a_reaction_names_the_curse_that_sways_it():
    legend = {"M": {"monsters": ["orc"]}}
    table = Table("<.+.M", legend=legend, monsters={"orc": monster(temper="wary")})
    table.do("ref.condition", who=table.party[0].id, condition="gilded")
    table.load("fight.surprise", 6, 6)
    table.walk("e e")
    (roll,) = table.rolls("meet.reaction")
    assert [(words(term.label), term.value) for term in roll.check.bonus] == [("gilded to the wrist", 1)]


def test_the_referee_heals_even_the_doomed():
    table = Table("<.", party=[hero(hp=20), hero(name="Bo")])
    ann = table.party[0]
    table.do("ref.wound", who=ann.id, points=23)
    assert ann.hp == -3
    table.do("ref.heal", who=ann.id, points=23)
    assert "heals Ann by 23" in table.text()
    assert ann.hp == 20 and not ann.conditions


@every_rule_set
def test_the_referee_is_said_to_heal_only_what_was_lost(rules):
    table = below(rules)
    ann = table.party[0]
    table.do("ref.wound", who=ann.id, points=2)
    table.do("ref.heal", who=ann.id, points=50)
    assert "heals Ann by 2." in table.text() and ann.hp == ann.max_hp


def test_preparing_spells_in_town_quotes_the_nights_board():
    table = in_town(party=[hero("cleric", pack={"holy-symbol": 1})])
    table.state.bank = 1000
    table.do("plan", who=table.party[0].id, spells=["bless"])
    table.state.clock = DAY + 20 * HOUR
    assert table.quote("prepare").cost
