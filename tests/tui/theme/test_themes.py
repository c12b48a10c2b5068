"""The player's own themes."""

import re

import pytest

from crawler.core.errors import InputError
from crawler.tui.theme import themes
from tests.support.doc_examples import PAGES

[THEME] = re.findall(r"```toml\n(.*?)```", PAGES["modding/themes"], re.DOTALL)


def test_a_theme_of_ones_own_inherits(own_file):
    own_file("themes/moss.toml", THEME)
    own_file("themes/heir.toml", 'inherits = "moss"')
    own_file("themes/light.toml", "wash = 0.5")
    heir, light = themes.read("heir"), themes.read("light")
    assert (heir.name, heir.tiles["wall"].colour, heir.tiles["wall"].glyph) == ("heir", "#80b060", "██")
    assert heir.contrast.figure == 7
    assert (light.wash, light.colours["page"]) == (0.5, "#f4efe4")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('inherits = "ligt"', ":1: .*did you mean 'light'"),
        ('inherits = "mine"', ":1: .*cannot inherit"),
        ('[colours]\ntitel = "#ffffff"', ":2: .*did you mean 'title'"),
        ('[colours]\ntitle = "gold"', ":2: .*#rrggbb"),
        ('[tiles]\n\nwall = { glyph = "#" }', ":3: .*2 columns"),
        ('[marks]\nrule = "\\u001b"', ":2: .*1 column"),
        ('[sixteen.tiles]\nfoe = "black on yelow"', ":2: .*did you mean 'yellow'"),
        ("light = [1.0]", ":1: "),
        ("tiles = 3\nmirror = true", ":1: "),
    ],
)
def test_a_fault_in_a_theme_has_its_line(own_file, text, said):
    own_file("themes/mine.toml", text)
    with pytest.raises(InputError, match=rf"mine\.toml{said}"):
        themes.read("mine")
