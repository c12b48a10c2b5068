"""Like foes are lettered as they are seen, and keep their letters for the whole fight."""

from crawler.engine import scene
from crawler.text.catalogue import words
from tests.support.lotfp_fights import MISSES, fight
from tests.support.table import monster


def letters(table):
    return {foe.at: foe.letter for foe in table.view.foes}


def test_like_foes_have_letters_on_the_map_in_lists_and_in_the_log():
    table = fight("M@M", order=(6, 1, 1), dice=MISSES)
    assert letters(table) == {(1, 1): "A", (3, 1): "B"}
    figures = scene.scene(table.ctx).figures
    assert (figures[3, 1].mark, figures[3, 1].letter) == ("o", "B")
    labels = " ".join(words(option.quote.label) for option in table.session.options(verbs=["attack"]))
    assert "orc A" in labels and "orc B" in labels
    table.do("attack", target=table.foes[1].id)
    assert "Ann misses orc B." in table.text()


def test_a_foe_keeps_its_letter_when_the_one_before_it_falls():
    table = fight("M@M", foe=monster(hp=1), order=(6, 1, 1), dice={"fight.attack": [20, 1, 1, 1]})
    table.do("attack", target=table.foes[0].id)
    assert "Orc A is slain." in table.text()
    assert letters(table) == {(3, 1): "B"}


def test_no_letter_tells_of_a_foe_that_has_not_been_seen():
    legend = {"M": {"monsters": [{"kind": "orc", "count": 2}]}}
    # The torch lights 30 ft. One orc is at its edge, and the other beyond it.
    table = fight("@......M", legend=legend, order=(6, 1, 1))
    assert len(table.foes) == 2
    assert list(letters(table).values()) == [""]


def test_a_monster_drawn_as_a_digit_is_not_taken_for_a_member():
    assert letters(fight(foe=monster(glyph="2"))) == {(2, 1): "A"}
