"""Party files: paper sheets in, and a played company out and in again."""

import re

import pytest
from msgspec.structs import replace

from crawler.core.errors import InputError
from crawler.engine.model.condition import Condition
from crawler.engine.model.item import Item, ItemMagic
from crawler.engine.model.lore import Lore, Sighting
from crawler.loading import adventures, assets
from crawler.session import restoring, saving
from crawler.session.launch import Launch
from crawler.session.party_files import writing
from crawler.session.playback import Playback
from crawler.session.session import Session, choose_options
from tests.support.companies import do, go_home, kinds_held
from tests.support.doc_examples import PAGES
from tests.support.town import every_rule_set

FIGHTER = """\
[[members]]
name = "Hob"
class = "Fighter"
level = 3
abilities = { STR = 16, dex = 9, Constitution = 13, int = 8, wis = 10, cha = 11 }
gear = ["Sword", "chain armour", "shield", "20 arrows", "torch x3"]
"""
DUELLIST = """\
rules = "d12"
[[members]]
name = "Hob"
class = "weapon"
level = 2
abilities = { str = 11, con = 10, agi = 10, per = 10, spi = 10, int = 10, knowledge = 10, technique = 10 }
"""


def start(tmp_path, text, adventure="demo"):
    path = tmp_path / "party.toml"
    path.write_text(text, encoding="utf-8")
    return Launch(adventure, seed=1, party_file=path).open()


def test_a_paper_sheet_has_the_rest_worked_out(tmp_path):
    ctx = start(tmp_path, FIGHTER + "silver = 12.5\n").ctx
    (hob,) = ctx.state.party
    figures = ctx.rules.export(hob)
    # The class's least of 8 at first level, and then twice 5 for a d8, with 1 for CON.
    assert (hob.xp, hob.max_hp, figures["attack_bonus"]) == (4000, 8 + 6 + 6, 4)
    assert figures["items"] == {"sword": 1, "chain": 1, "shield": 1, "arrow": 20, "torch": 3}
    assert [item.kind for item in hob.items if item.slot == "worn"] == ["chain"]
    assert ctx.state.bank == 125


def test_the_manuals_party_file_starts_a_game(tmp_path):
    example = re.search(r"```toml\n(.*?)```", PAGES["playing/company"], re.DOTALL)[1]
    (hob,) = start(tmp_path, example).ctx.state.party
    assert (hob.name, hob.max_hp) == ("Hob", 14)


def test_a_magic_user_from_paper_has_a_book(tmp_path):
    session = start(tmp_path, FIGHTER.replace("Fighter", "magic user") + 'spellbook = ["Magic Missile"]')
    assert kinds_held(session)["spellbook"] == 1
    assert session.ctx.state.party[0].spells == ["magic-missile"] * 2


def test_the_file_says_which_rules(tmp_path):
    ctx = start(tmp_path, DUELLIST).ctx
    assert (ctx.rules.id, ctx.state.party[0].max_hp) == ("d12", (10 + 2) * 10)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (FIGHTER + "hp = 28", 7, "28 hit points cannot be rolled"),
        (FIGHTER + "xp = 100", 7, "100 XP makes level 1"),
        (FIGHTER + "ac = 3", 7, "the sheet says 3, and the rules give 17"),
        (FIGHTER + "skills = { search = 3 }", 7, "take 2 points"),
        (FIGHTER + 'prepared = ["sleep"]', 7, "room for 0"),
        (FIGHTER + 'learned = ["tough"]', 7, "lotfp has no such entry"),
        (FIGHTER + 'hands = ["polearm", "shield"]', 7, "two hands"),
        (FIGHTER + "wounds = 20", 7, "the death of"),
        (FIGHTER + "levle = 3", 7, "level"),
        (FIGHTER.replace("16", "19"), 5, "must be from 3 to 18"),
        (FIGHTER.replace(", cha = 11", ""), 5, "no score for cha"),
        (FIGHTER.replace("Sword", "sowrd"), 6, "'sword'"),
        (FIGHTER.replace("Fighter", "Paladin"), 3, "choose from"),
        (FIGHTER.replace("= 3", "= 21"), 4, "end at level 20"),
        (DUELLIST.replace("11", "12"), 6, "add up to 82, and level 2 allows 81"),
        (DUELLIST + 'learned = ["spark"]\nexceptional = true', 7, "not taught on this path"),
    ],
)
def test_an_impossible_sheet_is_explained_at_its_line(tmp_path, text, line, message):
    with pytest.raises(InputError) as fault:
        start(tmp_path, text)
    assert str(fault.value).startswith(f"{tmp_path / 'party.toml'}:{line}: ")
    assert message in str(fault.value)


def test_the_referee_may_allow_it(tmp_path):
    assert start(tmp_path, FIGHTER + "hp = 28\nexceptional = true").ctx.state.party[0].max_hp == 28


@every_rule_set
def test_a_played_company_goes_out_and_in_with_nothing_lost(rules, tmp_path):
    session = Session.start(adventures.load("starter"), rules, 5, {"wandering": "off"}, level=4)
    go_home(session)
    state = session.ctx.state
    while not any(who.service for who in state.party):
        do(session, "hire", role="porter")
    leader = state.party[0]
    for item in leader.items:
        if item.slot == "hands":
            item.slot = "belt"
    needle = Item(session.ctx.new_id(), "widows-needle", slot="hands", charm=ItemMagic([], known=True))
    leader.items += [needle, Item(session.ctx.new_id(), "cellarer-key")]
    do(session, "lodge")
    assert needle.charm.bound == leader.id
    leader.conditions.append(Condition("flux", "bad water", due=state.clock + 9000))
    leader.sheet.scores[next(iter(leader.sheet.scores))] = 2
    leader.hp -= 3
    leader.years = 7
    state.town.strongbox.append(Item(session.ctx.new_id(), "silver-pig", 2))
    state.lore["bailiff"] = Lore(met=[Sighting("the cellar", 1)], slain=1)
    state.bank += 7

    again = start(tmp_path, writing.to_toml(session.ctx), "starter")

    def without_place(who):
        service = who.service and replace(who.service, employer=0)
        return replace(who, id=0, items=[], at=(0, 0), needs=None, supplies={}, service=service)

    new = again.ctx.state
    assert [without_place(who) for who in new.party] == [without_place(who) for who in state.party]
    assert kinds_held(again) == kinds_held(session)
    assert (new.bank, new.lore) == (state.bank, state.lore)
    assert (
        next(item for item in new.party[0].items if item.kind == needle.kind).charm.bound == new.party[0].id
    )
    assert (
        again.ctx.find(new.party[-1].service.employer).name
        == session.ctx.find(state.party[-1].service.employer).name
    )
    ids = [each.id for who in new.party for each in (who, *who.items)]
    assert len(set(ids)) == len(ids)


@every_rule_set
def test_what_another_adventure_defines_survives_saving_and_replay(rules, tmp_path):
    first = Session.start(adventures.load("starter"), rules, 1)
    first.ctx.state.party[0].items.append(Item(first.ctx.new_id(), "cellarer-key"))
    session = start(tmp_path, writing.to_toml(first.ctx))
    do(session, "wait")
    saving.save(session, tmp_path / "game.toml")
    saved = restoring.load(tmp_path / "game.toml")
    playback = Playback(saved, saved.commands)
    playback.seek(playback.total)
    assert playback.reaches(session)
    (key,) = (kind for kind in kinds_held(saved) if kind.startswith("cellarer-key@"))
    assert saved.ctx.things.items[key].name == first.ctx.things.items["cellarer-key"].name


@every_rule_set
def test_the_ready_made_party_is_sound_and_on_its_feet_at_every_level(rules):
    rule_set = assets.rule_set(rules)
    rule_set.options = choose_options(rules, {})
    for level in range(1, rule_set.top_level() + 1):
        for who in rule_set.ready_party(level):
            assert (who.level, rule_set.sheet_faults(who)) == (level, [])
            assert rule_set.load(who, who.items).explore >= 90


@every_rule_set
def test_a_game_starts_at_the_adventures_level_unless_told_otherwise(rules):
    adventure = replace(adventures.load("demo"), party_level=5)
    assert {who.level for who in Session.start(adventure, rules, 1).ctx.state.party} == {5}
    assert {who.level for who in Session.start(adventure, rules, 1, level=2).ctx.state.party} == {2}


def test_gear_may_be_the_plural_of_an_id(tmp_path):
    ctx = start(tmp_path, FIGHTER.replace("torch x3", "7 rations")).ctx
    assert ctx.rules.export(ctx.state.party[0])["items"]["ration"] == 7
