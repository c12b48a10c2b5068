"""A repeated request for a sensible round plays on while nothing comes of it."""

import pytest

from crawler.frontend.live_game import LiveGame
from crawler.session.autosave import Autosaver
from tests.support.table import Table, hero, monster

AUTO = {"do": "auto"}
MISS = 2
HIT = 19


def toe_to_toe(tmp_path, attack_dice):
    """The hero strikes first in every round, and then the orc."""
    dice = {"fight.surprise": [6, 6], "fight.initiative-each": [6, 1] * 9, "fight.attack": attack_dice}
    legend = {"o": {"monsters": ["orc"]}, "lamp": {"at": [[1, 1]], "light": 40}}
    table = Table("<o", party=[hero(level=9)], legend=legend, monsters={"orc": monster(hp=99)}, dice=dice)
    assert table.state.fight.round == 1
    return table, LiveGame(Autosaver.for_game(table.session, tmp_path), warn=pytest.fail)


def test_the_first_request_plays_one_round(tmp_path):
    table, game = toe_to_toe(tmp_path, [MISS] * 20)
    game.send(AUTO)
    assert table.state.fight.round == 2


def test_the_next_plays_on_until_someone_is_hurt_and_tells_of_every_round(tmp_path):
    table, game = toe_to_toe(tmp_path, [MISS] * 5 + [HIT] + [MISS] * 20)
    game.send(AUTO)
    reply = game.send(AUTO)
    assert table.state.fight.round == 4
    assert table.party[0].hp < table.party[0].max_hp
    rules = [roll.check.rule for event in reply.events for roll in event.rolls]
    assert rules.count("fight.attack") == 4
    assert game.take_unread() == reply.events


def test_a_fight_that_goes_nowhere_is_handed_back(tmp_path):
    table, game = toe_to_toe(tmp_path, [MISS] * 20)
    game.send(AUTO)
    game.send(AUTO)
    assert table.state.fight.round == 6
