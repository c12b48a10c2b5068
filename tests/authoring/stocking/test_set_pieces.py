"""Every choice of every written set piece can be taken."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from crawler.authoring.stocking.placeholders import as_record, fill_plain
from crawler.authoring.vaults.tables import SetPiece, one_cell
from crawler.authoring.vaults.tables import tables as vault_tables
from crawler.content import effects as fx
from crawler.content.adventure import Adventure, Level, Place
from crawler.core.records import to_plain
from crawler.engine.game import Accepted
from crawler.rules.registry import RULE_SETS
from crawler.session.session import Session

PIECES = {name: convert(written, SetPiece) for name, written in one_cell(vault_tables().vaults).items()}
FILLERS = {
    "$hoard": lambda: ["pearl"],
    "$great-hoard": lambda: [fx.Lot("gp", 9)],
    "$magic": lambda: [],
    "$guardians": lambda: ["rat"],
    "$crowd": lambda: ["rat"],
}


def filled(feature, prefix):
    return as_record(fill_plain(to_plain(feature), FILLERS, prefix), type(feature))


def replies(feature, rules):
    """To each choice in turn, in a fresh game, as if the party had whatever it needs."""
    free = [replace(choice, needs="", spends=0) for choice in feature.choices]
    place = Place(feature=filled(replace(feature, choices=free), "test"), light=20)
    adventure = Adventure(title="Test", levels=[Level("<x..\n....\n....", legend={"x": place})])
    for number in range(len(free)):
        reply = Session.start(adventure, rules, 1).send({"do": "choose", "at": [2, 1], "choice": number})
        assert isinstance(reply, Accepted), (feature.name, reply)
        yield repr(reply.events)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_every_choice_can_be_taken(rules):
    for piece in PIECES.values():
        assert len(set(replies(piece.feature, rules))) == len(piece.feature.choices) >= 2


def test_two_of_one_piece_keep_their_flags_apart():
    feature = PIECES["glass-case"].feature
    one, other = (filled(feature, prefix).choices[0] for prefix in "ab")
    assert (one.unless, other.unless) == ("a-open", "b-open")
    assert fx.SetFlag("a-open") in one.effects
    assert fx.Give(["pearl"]) in one.effects
