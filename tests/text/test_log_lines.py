"""Like events are told together, what does not fit is summed up, and a rule is cited once."""

from crawler.core.phrase import say
from crawler.engine.model.events import Event
from crawler.text import log_lines
from crawler.text.catalogue import templates
from tests.support.lotfp_fights import MISSES, fight
from tests.support.table import Table, hero


def told(events):
    return [line.text for line in log_lines.lines_of(events)]


def event(kind, **params):
    return Event(say(f"event.{kind}", **params), clock=0)


def test_saves_are_told_together_with_their_dice_in_the_order_of_the_names():
    gas = {"do": "save", "against": "poison", "failed": [{"do": "damage", "dice": 2}]}
    choice = {"label": "Touch it", "effects": [{"do": "area", "feet": 60, "effects": [gas]}]}
    party = [hero(name=name) for name in ("Rafe", "Silas", "Barnaby", "Maud", "Nicol")]
    table = Table("....<A", party=party, legend={"A": {"feature": {"name": "altar", "choices": [choice]}}})
    table.load("save.roll", 20, 1, 19, 2, 18)
    table.do("choose", at=table.at("A"), choice=0)
    saves, wounds = log_lines.lines_of(each for each in table.events if each.kind in ("check", "harm.hurt"))
    assert saves.text == "Rafe, Barnaby and Nicol make the save against Poison; Silas and Maud fail."
    # A first-level fighter saves against poison on a 12.
    assert saves.workings == ["20, 19, 18, 1, 2 vs 12"]
    assert wounds.text == "Silas and Maud take 2 damage each."
    assert table.kinds().count("check") == 5


def test_lettered_foes_who_miss_the_same_member_share_a_line():
    table = fight("M@M", order=(6, 1, 1), dice=MISSES)
    table.do("wait")
    assert "Orcs A and B miss Ann." in told(table.events)


def test_unequal_wounds_each_keep_their_number():
    wounds = [event("harm.hurt", who=who, n=n) for who, n in (("Ann", 3), ("Bob", 5), ("Cy", 3))]
    assert told(wounds) == ["Ann takes 3 damage, Bob 5 and Cy 3."]


def test_no_event_is_moved_before_its_own_cause_or_past_anothers_deed():
    asleep = {who: event("harm.condition", who=who, condition="asleep") for who in ("Ann", "Bob")}
    bob_is_hurt = event("harm.hurt", who="Bob", n=1)
    deed = event("fight.reloads", who="Cy")
    assert told(asleep.values()) == ["Ann and Bob are asleep."]
    for between in (bob_is_hurt, deed):
        assert told([asleep["Ann"], between, asleep["Bob"]])[::2] == ["Ann is asleep.", "Bob is asleep."]


def test_a_rule_is_cited_the_first_time_and_always_for_a_referee():
    lines = log_lines.lines_of(Event(say("event.waits"), 0, rule) for rule in ("old", "new", "new"))
    assert log_lines.rules_to_cite(lines, {"old"}, always=False) == ["", "new", ""]
    assert log_lines.rules_to_cite(lines, {"old"}, always=True) == ["old", "new", "new"]


def test_every_kind_in_the_layout_is_an_event():
    layout = log_lines.layout()
    assert [kind for kind in (*layout.hits, *layout.alike) if f"event.{kind}" not in templates()] == []


def test_a_hit_outweighs_a_tie_and_a_parry():
    kinds = ["fight.together", "fight.parries", "fight.hits", "fight.morale_holds"]
    weights = [log_lines.weight_of(event(kind)) for kind in kinds]
    assert weights == sorted(set(weights))


def test_hits_that_are_left_out_are_added_up_for_each_victim():
    blows = [("Ann", "orc A", 3), ("Bob", "orc B", 2), ("Cy", "orc A", 4)]
    lines = log_lines.lines_of(event("fight.hits", who=who, victim=victim, n=n) for who, victim, n in blows)
    assert log_lines.summary_by_name(lines) == "Also hit: orc A for 7, orc B for 2."


def test_a_warning_that_two_foes_give_is_told_once():
    warning = event("prose", text="A flail goes up.")
    assert told([warning, warning]) == ["A flail goes up."]


def test_what_the_players_are_not_shown_is_marked():
    table = Table("#<.#")
    table.do("ref.roll", dice="d6", secret=True)
    assert told(table.events)[0].startswith("Secret: The referee rolls d6")
    table.do("ref.roll", dice="d6")
    assert told(table.events)[0].startswith("The referee rolls d6")
