"""The quick ways of drawing give the same picture as the slow."""

import random

import pytest

from crawler.authoring.generating import generate
from crawler.engine import scene
from crawler.session.session import Session
from crawler.tui.theme import look, settings
from crawler.tui.widgets import map_rows, tiles
from crawler.world import grid, terrain
from tests.support.random_play import random_command
from tests.support.real_terminal import Terminal
from tests.support.table import Table


@pytest.mark.parametrize("seed", range(2))
def test_kept_rows_agree_with_drawing_each_cell(seed):
    session, rng = Session.start(generate(seed, 1), "lotfp", seed), random.Random(seed)
    if seed:
        session = Table("#<,,.,#\n#,~,#,#\n#,,,,,#").session
    theme = look.make_look(settings.Settings(), "true")
    for _ in range(25):
        session.send(random_command(session, rng))
        shown = scene.scene(session.ctx)
        left, top = (n - rng.randrange(14) for n in shown.focus)
        tints = {(left + rng.randrange(20), top + rng.randrange(12)): "path"}
        slow = [
            [
                tiles.drawn(theme, tiles.cell_at(shown, (x, y), tints.get((x, y), "")))
                for x in range(left, left + 20)
            ]
            for y in range(top, top + 12)
        ]
        assert map_rows.rows(theme, shown, (left, top), (20, 12), tints) == slow
    assert grid.find(session.ctx.chart.seen, terrain.CAVE) or not seed


def test_a_screen_built_up_from_patches_is_the_screen_drawn_afresh(tmp_path):
    hall = (
        "title = '\u9b3c\u306e\u9593'\ngrid = '''\n<"
        + "." * 30
        + "\n"
        + "..*.~" * 6
        + "\n"
        + "." * 31
        + "'''"
    )
    (path := tmp_path / "hall.toml").write_text(hall, "utf-8")
    with Terminal("play", path, "--quick") as game:
        game.wait_for("explore")
        game.press("l" * 20 + "." * 2)
        game.until(lambda lines: "Turn 4" in lines[0])
        patched = game.picture()
        game.press("?")
        game.until(lambda lines: "Turn 4" not in lines[0])
        game.press("\x1b")
        game.until(lambda lines: "Turn 4" in lines[0])
        assert game.picture() == patched
