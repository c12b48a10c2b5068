"""What the list of adventures says of each."""

import pytest

from crawler.frontend import new_game
from crawler.loading import adventures


@pytest.mark.parametrize(
    ("name", "size"),
    [("campaign", "5 levels, 2 side sites"), ("starter", "2 levels, 2 side sites"), ("demo", "1 level")],
)
def test_a_shipped_adventure_has_the_size_that_the_manual_gives(name, size):
    assert new_game.size_of(adventures.load(name, [])) == size


def test_a_side_site_counts_once_however_deep_it_is(tmp_path):
    path = tmp_path / "two.toml"
    levels = "".join(f'[[levels]]\ngrid = "{grid}"\n' for grid in ("<..", "<.>", "<.."))
    path.write_text(f'title = "Two"\nregion = {{ grid = "@=P", sites.P.level = "2" }}\n{levels}', "utf-8")
    assert new_game.size_of(adventures.load(str(path), [])) == "1 level, 1 side site"
