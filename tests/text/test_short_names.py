"""What members are called where a whole name has no room."""

import pytest

from crawler.text.short_names import short_names, with_short_names


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Anastasia Featherstonehaugh", "Wyn"], ["Anastasia", "Wyn"]),
        (["Sir Bors de Ganis", "Old Tobit", "J. R. Hob"], ["Bors", "Tobit", "Hob"]),
        (["Hob Thistlewood", "Hob the Younger"], ["Thistlewood", "Younger"]),
        (["Ann Lee", "Ann Lee Two"], ["Ann Lee", "Two"]),
        (["莫才", "The Captain"], ["莫才", "The Captain"]),
    ],
)
def test_a_short_name_is_the_first_word_that_tells_its_bearer_from_the_rest(names, short):
    assert list(short_names(*names).values()) == short


def test_only_whole_names_are_shortened_and_they_are_not_read_as_patterns():
    names = short_names("Ann Lee", "Hob (.*) \\1")
    text = "Ann Lee's horse takes Hob (.*) \\1 to Ann Leeds"
    assert with_short_names(text, names) == "Ann's horse takes Hob to Ann Leeds"
