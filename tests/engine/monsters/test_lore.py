"""What the party learns about a kind of monster, and where it is quoted."""

import msgspec
import pytest

from crawler.content.monsters import MonsterKind
from crawler.engine import scene as drawing
from crawler.engine.model.command import Drawback
from crawler.frontend import bestiary
from crawler.loading import assets
from crawler.session import restoring, saving
from crawler.text.catalogue import reason, words
from tests.support.monsters import BLOW, biting, both_rule_sets, duel, member, stand, strike
from tests.support.paths import RELEASED
from tests.support.table import monster

pytestmark = pytest.mark.rule("monster.lore")
BURSTS = {"on": "death", "text": "Bang.", "feet": 10, "effects": [{"do": "damage", "dice": 2}]}


def known(table):
    return table.state.lore["orc"]


@both_rule_sets
def test_a_tell_is_kept_word_for_word_and_teaches_only_what_it_reveals(rules):
    table = duel(rules, tell="Steel slides off it.", reveals=["edge"], proof=["edge", "point"])
    assert known(table).tell == "Steel slides off it."
    assert known(table).harms == {"edge": "proof"}
    assert [sighting.bands for sighting in known(table).met] == [1]


@both_rule_sets
@pytest.mark.parametrize("outcome", ["proof", "resists", "dreads"])
def test_with_nothing_revealed_one_blow_teaches_one_harm(rules, outcome):
    table = duel(rules, tell="It looks odd.", **{outcome: ["edge", "point"]})
    assert known(table).harms == {}
    strike(table)
    assert known(table).harms == {"edge": outcome}


@both_rule_sets
def test_a_miss_teaches_nothing(rules):
    table = duel(rules, proof=["edge"])
    table.load("fight.attack" if rules == "lotfp" else "d12.attack", 1)
    table.do("attack", target=table.foes[0].id)
    assert known(table).harms == {}


@both_rule_sets
def test_its_attacks_and_what_they_cost_are_counted(rules):
    table = duel(rules, attacks=biting())
    stand(table, hit=True)
    lost = table.party[0].max_hp - table.party[0].hp
    assert lost > 0
    assert (known(table).attacks, known(table).hp_lost, known(table).worst_wound) == (["bite"], lost, lost)


@both_rule_sets
def test_a_life_is_charged_to_the_kind_that_took_it(rules):
    party = [member(rules), member(rules, "Bo")]
    fatal = {"on": "round", "text": "It stares.", "feet": 100, "once": [{"do": "die"}]}
    table = duel(rules, party=party, reactions=[fatal])
    stand(table)
    stand(table)
    assert known(table).lives_lost == sum(bool(who.death) for who in table.party) > 0


@both_rule_sets
def test_a_death_shows_its_burst_and_all_is_kept_in_a_save(rules, tmp_path):
    table = duel(rules, reactions=[BURSTS])
    assert known(table).burst_feet == 0
    table.foes[0].hp = BLOW[rules]
    strike(table)
    assert (known(table).slain, known(table).burst_feet, known(table).sights) == (1, 10, ["Bang."])
    assert known(table).hp_lost == table.party[0].max_hp - table.party[0].hp > 0
    saving.save(table.session, tmp_path / "game.toml")
    (entry,) = bestiary.entries(restoring.load(tmp_path / "game.toml"))
    assert (entry.name, len(entry.meetings), entry.slain) == ("orc", 1, 1)
    assert "It bursts as it dies, over everyone within 10 ft." in entry.lines


@both_rule_sets
def test_a_split_is_blamed_only_on_what_was_tried(rules):
    table = duel(rules, splits=["edge", "point"])
    strike(table)
    assert known(table).split_by == ["edge"]


@both_rule_sets
def test_the_attack_list_and_a_look_quote_it(rules):
    table = duel(rules, proof=["edge"])
    foe = table.foes[0]
    assert "damage" in words(table.quote("attack", target=foe.id).detail)
    strike(table)
    quote = table.quote("attack", target=foe.id)
    assert words(quote.detail) == "known to do no harm"
    assert Drawback.FUTILE in quote.drawbacks
    assert "It takes no harm from an edge." in words(drawing.describe(table.ctx, foe.at))


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [({"reveals": ["fire"]}, "has no `tell`"), ({"tell": "Hm.", "reveals": ["death"]}, "names 'death'")],
)
def test_a_tell_cannot_reveal_what_is_not_there(entry, complaint):
    with pytest.raises(msgspec.ValidationError) as fault:
        msgspec.convert(monster(**entry), MonsterKind)
    assert complaint in reason(fault.value)


def test_every_shipped_monster_that_is_proof_or_bursts_says_so():
    for kind in assets.things().monsters.values():
        assert set(kind.proof) <= set(kind.reveals), kind.name
        assert not kind.burst_feet or "death" in kind.reveals, kind.name


@both_rule_sets
def test_a_released_save_knows_the_foes_that_it_is_fighting(rules):
    session = restoring.load(RELEASED / f"format-2-fight-{rules}.toml")
    met = {entry.name for entry in bestiary.entries(session) if entry.meetings}
    assert met >= {foe.name for foe in session.view().foes} > set()
