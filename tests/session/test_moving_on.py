"""A company that goes from one adventure to another, and back."""

from collections import Counter

import pytest

from crawler.core.dice import Streams
from crawler.core.records import copy_of
from crawler.engine.game import Accepted, Rejected
from crawler.engine.model.item import Item
from crawler.engine.model.level_state import Fastening
from crawler.engine.model.lore import Lore, Sighting
from crawler.frontend import bestiary
from crawler.loading import adventures
from crawler.session import restoring, saving
from crawler.session.autosave import Autosaver
from crawler.session.playback import Playback
from crawler.session.session import Session
from tests.support.companies import do, go_home, kinds_held, small_adventure
from tests.support.town import every_rule_set


def vault(tmp_path, title, more=""):
    """The way out, a key and an idol beside it, and a door that the key opens."""
    text = f'''
title = "{title}"
{more}
[items.iron-key]
name = "iron key"

[items.idol]
name = "idol of {title}"
price = 50
use = [{{ do = "flag", flag = "won" }}, {{ do = "open", place = "D" }}, {{ do = "ending", title = "Won" }}]

[[levels]]
grid = """
######
#<$###
#.D..#
######
"""
legend."$" = {{ items = ["iron-key", "idol"] }}
legend.D = {{ door = {{ locked = true, key = "iron-key" }} }}
'''
    return small_adventure(tmp_path, title, text)


def take_everything(session):
    while piles := session.ctx.here.piles:
        at, pile = next(iter(piles.items()))
        do(session, "take", at=list(at), item=pile[0].id)


def looted(adventure, rules="lotfp", **options):
    session = Session.start(adventure, rules, 1, {"wandering": "off", **options})
    take_everything(session)
    go_home(session)
    return session


def foreign(session):
    return sorted(kind.partition("@")[0] for kind in kinds_held(session) if "@" in kind)


def can_unlock(session):
    """Whether the door gives, with no roll, to what the party holds."""
    (door,) = session.ctx.here.fastenings
    session.send({"do": "open", "at": list(door)})
    return not session.ctx.here.fastenings.get(door, Fastening()).locked


@every_rule_set
def test_from_starter_to_campaign_and_back_nothing_is_lost_or_doubled(rules, tmp_path):
    starter = adventures.load("starter")
    session = Session.start(starter, rules, 3, {"wandering": "off"})
    go_home(session)
    state = session.ctx.state
    # Both adventures define a `bailiff`.
    state.party[0].items.append(Item(session.ctx.new_id(), "cellarer-key"))
    state.town.strongbox.append(Item(session.ctx.new_id(), "silver-pig", 2))
    state.lore["bailiff"] = Lore(met=[Sighting("cellar", 1)], slain=1)
    state.flags.append("been-here")
    before = copy_of(state)
    held = kinds_held(session)

    assert isinstance(session.move_on(adventures.load("campaign")), Accepted)
    assert foreign(session) == ["cellarer-key", "silver-pig"]
    assert "been-here" not in session.ctx.state.flags
    assert "bailiff" not in session.ctx.state.lore
    assert [entry.name for entry in bestiary.entries(session)] == [starter.monsters["bailiff"].name]
    saving.save(session, tmp_path / "away.toml")
    session = restoring.load(tmp_path / "away.toml")
    go_home(session)
    bank = session.ctx.state.bank
    assert isinstance(session.move_on(adventures.load("starter")), Accepted)

    after = session.ctx.state
    assert kinds_held(session) == held
    assert after.bank == bank == before.bank
    assert [(who.id, who.name, who.xp, who.hp) for who in after.party] == [
        (who.id, who.name, who.xp, who.hp) for who in before.party
    ]
    assert after.lore["bailiff"] == before.lore["bailiff"]
    assert (after.flags, after.monsters, after.notebook) == (before.flags, before.monsters, before.notebook)
    assert {name: site.cells for name, site in after.sites.items()} == {
        name: site.cells for name, site in before.sites.items()
    }
    assert session.view().mode == "home"


@every_rule_set
def test_a_key_opens_only_its_own_door(rules, tmp_path):
    first = vault(tmp_path, "First")
    session = looted(first, rules)
    session.move_on(vault(tmp_path, "Second"))
    assert foreign(session) == ["idol", "iron-key"]
    assert not can_unlock(session)
    go_home(session)
    session.move_on(first)
    do(session, "delve")
    assert foreign(session) == []
    assert can_unlock(session)


def test_a_thing_moves_no_story_but_its_own(tmp_path):
    session = looted(vault(tmp_path, "First"))
    session.move_on(vault(tmp_path, "Second"))
    use = next(each for each in session.options(verbs=["use"]) if "idol" in str(each.quote.label))
    assert isinstance(session.send(use.command), Accepted)
    assert (session.ctx.state.flags, session.ctx.state.endings) == ([], [])
    assert [door.locked for door in session.ctx.here.fastenings.values()] == [True]


def test_what_is_dropped_elsewhere_is_there_on_coming_back(tmp_path):
    second = vault(tmp_path, "Second")
    session = looted(vault(tmp_path, "First"))
    session.move_on(second)
    key = next(item for who in session.ctx.state.party for item in who.items if "iron-key" in item.kind)
    do(session, "drop", item=key.id)
    go_home(session)
    session.move_on(vault(tmp_path, "Third"))
    go_home(session)
    session.move_on(second)
    saving.save(session, tmp_path / "back.toml")
    piles = restoring.load(tmp_path / "back.toml").ctx.here.piles
    assert Counter(item.kind for pile in piles.values() for item in pile)[key.kind] == 1
    assert foreign(session) == ["idol"]


def test_no_lair_is_refilled_by_time_spent_elsewhere(tmp_path):
    first = vault(tmp_path, "First")
    session = looted(first)
    session.move_on(vault(tmp_path, "Second"))
    go_home(session)
    do(session, "lodge", days=30)
    session.move_on(first)
    assert session.ctx.state.clock == session.ctx.here.left


def test_a_shipped_id_that_an_adventure_takes_for_something_else(tmp_path):
    first = vault(tmp_path, "First")
    session = Session.start(first, "lotfp", 1, level=3)
    go_home(session)
    held = kinds_held(session)
    session.move_on(vault(tmp_path, "Second", '[items.potion-of-healing]\nname = "empty bottle"'))
    assert kinds_held(session)["potion-of-healing@common"] == held["potion-of-healing"]
    go_home(session)
    session.move_on(first)
    assert kinds_held(session) == held


def test_a_class_from_house_rules_goes_along(tmp_path):
    house_rules = '[rules.lotfp.classes.witch]\nlike = "magic-user"\nname = "Witch"\n'
    first = vault(tmp_path, "First", house_rules)
    rules = Session.start(first, "lotfp", 1).ctx.rules
    session = Session.start(first, "lotfp", 1, party=[rules.quick_character(Streams(1), "Ann", "witch")])
    go_home(session)
    session.move_on(vault(tmp_path, "Second"))
    saving.save(session, tmp_path / "witch.toml")
    ctx = restoring.load(tmp_path / "witch.toml").ctx
    assert ctx.rules.tables.classes[ctx.state.party[0].sheet.calling].name == "Witch"


@pytest.mark.parametrize(
    ("in_town", "code"), [(False, "move_on.not_in_town"), (True, "move_on.already_here")]
)
def test_a_refusal_changes_nothing(tmp_path, in_town, code):
    first = vault(tmp_path, "First")
    session = looted(first) if in_town else Session.start(first, "lotfp", 1)
    before = copy_of(session.ctx.state)
    reply = session.move_on(first if in_town else vault(tmp_path, "Second"))
    assert isinstance(reply, Rejected) and reply.code == code
    assert session.ctx.state == before
    assert session.editions == []


@every_rule_set
def test_replay_rewind_and_redo_cross_a_move(rules, tmp_path):
    first = vault(tmp_path, "First")
    session = looted(first, rules)
    in_town = copy_of(session.ctx.state)
    played = len(session.commands)
    session.move_on(vault(tmp_path, "Second"))
    go_home(session)
    session.move_on(first)
    saving.save(session, tmp_path / "game.toml")
    saved = restoring.load(tmp_path / "game.toml")
    playback = Playback(saved, saved.commands)
    playback.seek(playback.total)
    assert playback.reaches(session)
    taken_back = saved.rewind(len(saved.commands) - played)
    assert (saved.ctx.state, saved.ctx.adventure.title) == (in_town, "First")
    saving.save(saved, tmp_path / "rewound.toml")
    saved = restoring.load(tmp_path / "rewound.toml")
    assert saved.redo(taken_back) == taken_back
    assert saved.ctx.state == session.ctx.state


def test_an_ironman_autosave_is_the_whole_game_after_every_step(tmp_path):
    session = looted(vault(tmp_path, "First"), ironman="on")
    autosaver = Autosaver.for_game(session, tmp_path / "saves")
    autosaver.catch_up()
    for change in (
        lambda: session.move_on(vault(tmp_path, "Second")),
        lambda: take_everything(session),
    ):
        with autosaver.changing():
            change()
        assert restoring.load(autosaver.path).ctx.state == session.ctx.state
    autosaver.close()
    assert not session.assisted
    assert len(list((tmp_path / "saves").glob("*.toml"))) == 1
