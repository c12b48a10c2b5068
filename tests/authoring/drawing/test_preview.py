"""The maps that `preview` draws."""

import argparse
import io
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len
from rich.console import Console

from crawler.authoring.drawing import atlas, svg, terminal
from crawler.authoring.drawing.svg_map import map_style
from crawler.cli import preview
from crawler.core.errors import InputError
from crawler.text.catalogue import templates
from crawler.tui.theme import themes
from crawler.world import terrain
from tests.support.checking import adventure, level

HOLE = """
title = "The Hole"
grid = '''
<A.+.t.S.V
..r#####x.
'''
[legend]
A.room = { name = "Larder", text = "Cheese." }
V.room = { name = "Vault" }
r.monsters = [{ kind = "rat", count = 3 }]
t.trap = "pit"
x.items = ["pearl"]
"""
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def hole(tmp_path):
    path = tmp_path / "hole.toml"
    path.write_text(HOLE, "utf-8")
    return path


def run(*argv):
    parser = argparse.ArgumentParser()
    preview.add_arguments(parser)
    preview.run(parser.parse_args(list(map(str, argv))))


def printed(made, **choices):
    return svg.document(made.title, atlas.plans(made, **choices))


def words(document):
    return [text.text for text in ElementTree.fromstring(document).iter(f"{SVG}text")]


def test_piped_it_is_plain_with_two_columns_a_cell_and_a_key(hole, capsys):
    run(hole)
    out = capsys.readouterr().out
    assert "##<< 1 .[] .a^ .[S 2 .##\n## . . r########## $ .##" in out
    assert "  1  Larder\n     Cheese.\n     The way out. Monsters: 3 grave rats." in out
    assert "  a  Trap: covered pit." in out
    assert "To take: pearl." in out
    assert out.isascii() and "\x1b" not in out


def test_the_players_see_none_of_it(hole, capsys):
    run(hole, "--players")
    out = capsys.readouterr().out
    assert "##<< . .[] . . .##\n## . . .##########" in out
    assert not any(word in out for word in ("Larder", "rat", "trap", "secret", "pearl"))


def test_on_a_terminal_it_has_colour_and_fits():
    tiles = {
        name: terminal.TextTile(t.glyph, t.colour, t.ground)
        for name, t in themes.read("default").tiles.items()
    }
    top = "monsters.w = { name = 'w', glyph = '鼠', attacks = [{ name = 'bite' }] }"
    made = adventure(level("<A.w" + "." * 50 + ">\n....", "w.monsters = ['w']\nA.room.name = 'A'"), top=top)
    console = Console(
        file=io.StringIO(), force_terminal=True, color_system="truecolor", width=40, record=True
    )
    terminal.show(console, "Wide", atlas.plans(made), tiles)
    lines = console.export_text().splitlines()
    assert "\x1b[38;2;" in console.file.getvalue()
    assert max(map(cell_len, lines)) == cell_len(next(line for line in lines if "鼠" in line)) == 40
    assert any("a>" in line for line in lines)


def test_the_svg_is_a_keyed_page(hole, tmp_path):
    run(hole, "--svg", out := tmp_path / "new" / "map.svg")
    root = ElementTree.parse(out).getroot()
    assert root.get("width") == "210.0mm"
    assert {"The Hole", "1", "Larder", "2", "Vault", "Trap: covered pit."} <= set(words(out.read_bytes()))
    used = {use.get("href")[1:] for use in root.iter(f"{SVG}use")}
    assert {"door", "secret_door", "up", "trap", "foe"} <= used <= {each.get("id") for each in root.iter()}


def test_worlds_that_differ_only_in_secrets_give_players_the_same_file():
    legend = "t.trap = 'pit'\nA.room.name = 'Hall'\nm.monsters = ['rat']\nh.hidden.items = ['gp']\n"
    legend += "L.door.locked = true"
    rich = adventure(level("~*S<At.L.S.>\n,##.mh.###\n#######....", legend), level("<.."))
    plain = adventure(level("<...+.\n....##"))
    assert printed(rich, for_players=True) == printed(plain, for_players=True)
    assert "secret" not in printed(rich, for_players=True)
    with pytest.raises(InputError, match="only by a secret"):
        atlas.plans(rich, for_players=True, level="2")


def test_a_site_that_waits_on_a_flag_is_not_on_the_players_region():
    region = "region = { grid = '@AffBf', sites = { A.level = '1', B = { level = '2', flag = 'told' } } }"
    made = adventure(level("<."), level("<."), top=region)
    assert len(atlas.plans(made)) == 3
    _, country = atlas.plans(made, for_players=True)
    assert (country.rows, list(country.marks), country.key) == (["==ffff"], [(0, 0), (1, 0)], [])


def test_one_level_can_be_chosen():
    made = adventure(level("<>"), level("<.", id="crypt", name="The Crypt"))
    assert [plan.name for plan in atlas.plans(made, level="crypt")] == ["The Crypt"]
    with pytest.raises(InputError, match="did you mean 'crypt'"):
        atlas.plans(made, level="cript")


def test_anybody_s_text_stays_text(hole, tmp_path, capsys):
    hole.write_text(
        HOLE.replace("Larder", r"<b>&[red]\u001b\uFFFF地下").replace("Cheese.", "洞" * 99), "utf-8"
    )
    run(hole)
    assert "<b>&[red] 地下" in capsys.readouterr().out
    run(hole, "--svg", out := tmp_path / "map.svg")
    lines = words(out.read_bytes())
    assert "<b>&[red] 地下" in lines
    assert 1 < sum("洞" in line for line in lines) < 9


def test_the_svg_grows_no_faster_than_the_cells():
    small, large = (len(printed(adventure(level("\n".join([".,+#~" * n] * 5 * n))))) for n in (4, 12))
    assert large < 9 * small


def test_every_symbol_has_art_and_a_name():
    drawn = {*map_style().fills, *map_style().symbols}
    assert set(terrain.NAMES.values()) - drawn == {"wall"}
    assert {look for look in drawn if f"drawing.symbol.{look}" not in templates()} == {"floor"}


def test_it_will_not_write_over_the_adventure_or_into_nowhere(hole):
    with pytest.raises(InputError, match="another name"):
        run(hole, "--svg", hole)
    with pytest.raises(InputError, match="cannot write"):
        run(hole, "--svg", hole / "map.svg")
    assert hole.read_text("utf-8") == HOLE


def test_watching_redraws_on_each_save_and_outlives_a_fault(hole, monkeypatch, capsys):
    def interrupt():
        raise KeyboardInterrupt

    edits = iter(
        [
            lambda: None,
            lambda: hole.write_text(HOLE.replace('"pit"', '"pitt"'), "utf-8"),
            hole.unlink,
            lambda: hole.write_text(HOLE.replace("Larder", "Buttery"), "utf-8"),
            interrupt,
        ]
    )
    monkeypatch.setattr(preview.time, "sleep", lambda _: next(edits)())
    run(hole, "--watch")
    first, broken, gone, mended, _ = capsys.readouterr().out.split("Ctrl-C stops.")
    assert "Larder" in first and "did you mean 'pit'" in broken and "Buttery" in mended
    assert "no adventure or file" in gone


def test_the_key_tells_the_referee_what_magic_and_tables_hold():
    top = "tables.junk = ['rope']\n"
    top += "items.s = { name = 'scroll', magic = { form = 'scroll', spells = ['sleep'] } }"
    (plan,) = atlas.plans(adventure(level("<x", "x.items = ['s', 'junk']"), top=top))
    assert plan.key[-1].text == "To take: scroll (Sleep), 1 roll on junk."
