"""What a meeting or a fight asks is read whole at 80 columns."""

from crawler.text.catalogue import sentence
from tests.support.orders import HALL, battle
from tests.support.table import Table, hero, monster
from tests.support.virtual_terminal import run

CORRIDOR = """
#######..............
<.........@..L......M
#######.............."""


def test_a_long_meeting_still_says_how_the_band_compares(deliberate_keys):
    band = monster(name="under-secretary to the late margrave", temper="mild", hp=200)
    legend = {"M": {"monsters": ["clerk"] * 3}}
    table = Table(
        "@...M\n.....",
        party=[hero()],
        legend=legend,
        monsters={"clerk": band},
        dice={"meet.reaction": [4, 4]},
    )

    async def script(player):
        verdict = sentence(player.session.view().prompt).rpartition(". ")[2]
        assert verdict.startswith("They look")
        assert verdict in player.screen

    run(script, table=table)


def test_falling_back_to_a_passage_fits_the_list_of_orders(deliberate_keys):
    async def script(player):
        await player.press("O")
        assert "Fall back to the gap" in player.screen
        assert "…" not in player.screen

    run(script, table=battle("lotfp", CORRIDOR, speed="slow"))


def test_a_member_with_no_light_does_not_speak_for_the_party(deliberate_keys):
    async def script(player):
        await player.press("T")
        assert "Another may have a light to spare." in player.screen

    run(script, table=battle("lotfp", HALL))
