"""What a band remembers is stored in saves under the words that every release has used."""

from crawler.core.records import from_plain, to_plain
from crawler.engine.model.band import Band, BandMemory

RELEASED_WORDS = {
    *("warned", "noticed", "hide", "fetched", "biding"),
    *("parleying", "talk", "bribe", "feed", "ask", "pass", "backed_away", "topic", "steal"),
    *("struck", "contact", "half", "leaderless", "forgot"),
    *("pointed_out", "doing", "told", "shown"),
}


def test_every_word_in_a_released_save_is_still_understood():
    assert {memory.value for memory in BandMemory} >= RELEASED_WORDS


def test_memories_are_read_from_a_save_and_written_back_in_its_form():
    band = from_plain({"id": 1, "size": 2, "tested": ["talk", "steal:12"]}, Band)
    assert band.remembers(BandMemory.TALKED_TO)
    assert band.remembers(BandMemory.POCKET_PICKED, 12)
    assert not band.remembers(BandMemory.POCKET_PICKED, 1)
    band.remember(BandMemory.TALKED_TO)
    band.remember(BandMemory.TOPIC_RAISED, 0)
    assert to_plain(band) == {"id": 1, "size": 2, "tested": ["talk", "steal:12", "topic:0"]}


def test_forgetting_drops_every_entry_of_one_sort_and_no_other():
    band = Band(1, 2, memories=["topic:0", "told:rat", "topic:1"])
    band.forget(BandMemory.TOPIC_RAISED)
    assert band.memories == ["told:rat"]
