"""The maps that `preview` draws."""

import argparse
import io
import re
from html import escape
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len
from rich.console import Console

from crawler.authoring.drawing import atlas, svg, terminal
from crawler.authoring.drawing.svg_map import map_style
from crawler.cli import preview
from crawler.core.errors import InputError
from crawler.documents.module.source import Source
from crawler.loading import adventures, assets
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


def plans_of(made, **choices):
    return atlas.plans(Source.of(made, assets.rule_set("lotfp", made)), **choices)


def printed(made, **choices):
    return svg.document(made.title, plans_of(made, **choices))


def words(document):
    return [text.text for text in ElementTree.fromstring(document).iter(f"{SVG}text")]


def test_piped_it_is_plain_with_two_columns_a_cell_and_a_key(hole, capsys):
    run(hole)
    out = capsys.readouterr().out
    assert "##<< 1 .[] .a^ .[S 2 .##\n## . . r########## $ .##" in out
    assert "  1  Larder\n     | Cheese.\n     Monsters. 3 grave rats.\n       Grave rat: AC 12" in out
    assert "  a  Trap: covered pit." in out
    assert "To take: A pearl (" in out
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
    terminal.show(console, "Wide", plans_of(made), tiles)
    lines = console.export_text().splitlines()
    assert "\x1b[38;2;" in console.file.getvalue()
    assert max(map(cell_len, lines)) == cell_len(next(line for line in lines if "鼠" in line)) == 40
    assert any("a>" in line for line in lines)


def test_the_svg_is_a_keyed_page(hole, tmp_path):
    run(hole, "--svg", out := tmp_path / "new" / "map.svg")
    root = ElementTree.parse(out).getroot()
    assert root.get("width") == "210.0mm"
    assert {"The Hole", "1", "Larder", "2", "Vault", "Cheese."} <= set(words(out.read_bytes()))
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
        plans_of(rich, for_players=True, level="2")


def test_a_site_that_waits_on_a_flag_is_not_on_the_players_region():
    region = "region = { grid = '@AffBf', sites = { A.level = '1', B = { level = '2', flag = 'told' } } }"
    made = adventure(level("<."), level("<."), top=region)
    assert len(plans_of(made)) == 3
    _, country = plans_of(made, for_players=True)
    assert (country.rows, list(country.marks), country.key) == (["==ffff"], [(0, 0), (1, 0)], [])


def test_one_level_can_be_chosen():
    made = adventure(level("<>"), level("<.", id="crypt", name="The Crypt"))
    assert [plan.name for plan in plans_of(made, level="crypt")] == ["The Crypt"]
    with pytest.raises(InputError, match="did you mean 'crypt'"):
        plans_of(made, level="cript")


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
    assert "No such file" in gone


def test_the_key_tells_the_referee_what_magic_and_tables_hold():
    top = "tables.junk = ['rope']\n"
    top += "items.s = { name = 'scroll', magic = { form = 'scroll', spells = ['sleep'] } }"
    (plan,) = plans_of(adventure(level("<x", "x.items = ['s', 'junk']"), top=top))
    assert plan.key[-1].details[0].text == 'A scroll (Sleep) and 1 roll on the table "junk".'


@pytest.mark.parametrize(("name", "rules"), [("campaign", "lotfp"), ("starter", "d12")])
def test_a_shipped_module_has_every_room_and_no_blank_unfilled(name, rules, tmp_path):
    run(name, "--module", out := tmp_path / "module.html", "--rules", rules)
    page = out.read_text("utf-8").split("</style>")[1]
    levels = adventures.load(name).levels
    rooms = [place.room for each in levels for place in each.legend.values() if place.room]
    numbered = re.findall(r"<h3>(\d+)\. ([^<]*)", page)
    assert {(escape(room.name)) for room in rooms} <= {title for _, title in numbered}
    assert page.count("<figure>") >= len(levels)
    assert not re.search(r"\{\w|module\.\w", page)


def test_a_module_keeps_anybody_s_text_as_text_in_its_paragraphs(hole, tmp_path):
    hole.write_text(HOLE.replace("Cheese.", r"<b>One.\n\n*Two*"), "utf-8")
    run(hole, "--module", page := tmp_path / "hole.html")
    assert '<p class="notice">&lt;b&gt;One.</p>\n<p class="notice">*Two*</p>' in page.read_text("utf-8")
    run(hole, "--module", page := tmp_path / "hole.md")
    assert "> \\<b\\>One.\n\n> \\*Two\\*" in page.read_text("utf-8")


def test_a_module_is_refused_for_players_and_under_another_name(hole, tmp_path):
    with pytest.raises(InputError, match="the referee's"):
        run(hole, "--module", tmp_path / "hole.html", "--players")
    with pytest.raises(InputError, match="HTML or Markdown"):
        run(hole, "--module", hole)


def test_an_imported_map_keeps_its_own_numbers(tmp_path, capsys):
    drawn = tmp_path / "map.txt"
    drawn.write_text(
        "#########\n#...#...#\n#<7.+.3.#\n#...#...#\n#########\n\n3. Hall. Dust.\n7. Den. Fur.\n", "utf-8"
    )
    run(drawn)
    assert re.findall(r"^  (\d)  (\w+)", capsys.readouterr().out, re.MULTILINE) == [
        ("3", "Hall"),
        ("7", "Den"),
    ]
