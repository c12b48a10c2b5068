"""The map that the party exports from the game."""

from types import SimpleNamespace

from crawler.authoring.drawing import party, svg
from crawler.session.launch import Launch
from crawler.session.session import Session
from tests.support.checking import adventure, level
from tests.support.player import run

HALL = "A.room = { name = 'Hall', text = 'Dust.' }\n"


def own_map(*levels):
    return svg.document("Test", party.plans(Session.start(adventure(*levels), "lotfp", 1).ctx))


def test_it_shows_what_the_party_knows_and_nothing_else():
    secrets = "V.room.name = 'Vault'\n" + HALL + "h.hidden.items = ['gp']\nm.monsters = ['rat']"
    drawn = own_map(level("<A.+.m.>\n..h#\nS###\nV.\n..", secrets), level("<."))
    assert drawn == own_map(level("<A.+\n...#", HALL))
    assert "Hall" in drawn and 'href="#door"' in drawn


def test_e_on_the_level_map_writes_it_beside_the_save(tmp_path, deliberate_keys):
    session = Session.start(adventure(level("<A..", HALL), top="title = '../A Hole'"), "lotfp", 1)

    async def script(player):
        await player.press("m")
        assert "e export" in player.screen
        await player.press("e")
        assert "Wrote" in player.screen

    run(script, Launch(quick=True, save_dir=tmp_path / "saves"), SimpleNamespace(session=session))
    (written,) = (tmp_path / "saves" / "maps").iterdir()
    assert written.name.startswith("a-hole-") and "Hall" in written.read_text("utf-8")


def test_a_lead_is_tagged_and_keyed():
    drawn = own_map(level("<..>"), level("<."))
    assert drawn.count(">L1</text>") == 2 and "The party has not been this way." in drawn
