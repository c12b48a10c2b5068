"""Talking to a band. What the two rule sets share is in `tests/engine/encounters/`."""

import pytest

from tests.support.d12_fights import hero
from tests.support.encounters import attitude, meeting
from tests.support.table import LIT


@pytest.mark.rule("d12.meetings")
@pytest.mark.parametrize(
    ("spirit", "speaks", "face", "mood"),
    [
        (10, "local", 7, "talkative"),
        (10, "local", 6, "unfriendly"),
        (13, "local", 4, "talkative"),
        (13, "local", 3, "unfriendly"),
        (10, "elvish", 9, "talkative"),
        (10, "elvish", 8, "unfriendly"),
    ],
)
def test_talk_is_spirit_against_seventeen_and_signs_need_nineteen(spirit, speaks, face, mood):
    party = [hero(items=LIT, spirit=spirit)]
    failed_language_roll = {} if speaks == "local" else {"d12.explore": [1]}
    table = meeting(rules="d12", party=party, speaks=speaks, dice=failed_language_roll)
    table.load("d12.explore", face)
    table.do("talk")
    assert attitude(table) == mood
    assert table.refusal("talk") == "tried_already"
