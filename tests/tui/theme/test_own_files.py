"""The player's own settings, themes and keys."""

import re

import pytest
import tomli

from crawler.cli import build_parser, starting
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.text.catalogue import templates
from crawler.tui.app import CrawlerApp
from crawler.tui.input import keymap, rebinding
from crawler.tui.input.shipped_keys import shipped_keys
from crawler.tui.theme import settings, themes
from crawler.tui.theme.settings import Settings
from tests.support.doc_examples import PAGES

[THEME] = re.findall(r"```toml\n(.*?)```", PAGES["modding/themes"], re.DOTALL)
[KEYS] = re.findall(r"```toml\n(.*?)```", PAGES["playing/settings"], re.DOTALL)


def test_a_setting_is_kept_beside_the_old_theme_and_the_comments(own_file):
    file = own_file("settings.toml", '# Mine\ntheme = "ascii"\ncolours = 256')
    settings.keep("lighting", "flat")
    settings.keep("theme", "light")
    assert settings.read() == (Settings("light", "flat", "256"), [])
    assert file.read_text().startswith("# Mine\n")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("lighting = flat", "settings.toml:2: "),
        ('lighting = "falt"', "did you mean 'flat'"),
        ("asci = true", "'ascii'"),
    ],
)
def test_a_broken_settings_file_is_named_and_left_alone(own_file, line, said):
    file = own_file("settings.toml", text := f'theme = "light"\n{line}\n')
    kept, (fault,) = settings.read()
    assert kept == Settings("light") and said in fault
    with pytest.raises(InputError, match=r"settings\.toml:2"):
        settings.keep("theme", "ascii")
    assert file.read_text() == text


def test_flags_are_for_one_run_wherever_they_stand(own_file):
    own_file("settings.toml", 'theme = "light"\nworkings = false')
    args = build_parser().parse_args(["--flat", "play", "--theme", "ascii"])
    look = CrawlerApp(starting.launch_from(args)).look
    assert (look.border, look.flat, look.workings) == ("ascii", True, False)
    assert settings.read()[0].theme == "light"
    with pytest.raises(InputError, match="did you mean 'light'"):
        CrawlerApp(Launch(settings={"theme": "ligth"}))


@pytest.mark.parametrize(
    ("term", "no_color", "asked", "depth"),
    [
        ("xterm-256color", "", "auto", "256"),
        ("xterm", "", "auto", "16"),
        ("xterm", "1", "auto", "none"),
        ("xterm", "1", "256", "256"),
    ],
)
def test_the_terminal_decides_the_colours_unless_the_player_has(monkeypatch, term, no_color, asked, depth):
    for name, value in {"TERM": term, "COLORTERM": "", "NO_COLOR": no_color}.items():
        monkeypatch.setenv(name, value)
    assert CrawlerApp(Launch(settings={"colours": asked})).look.depth == depth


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


def test_the_shipped_keys_have_no_conflict_and_every_context_has_words():
    assert list(rebinding.conflicts(shipped_keys())) == []
    assert all(f"keys.context.{name}" in templates() for name in shipped_keys()["contexts"])


def test_every_key_named_in_the_words_is_an_action():
    blank = re.compile(rf"{{({'|'.join(keymap.tables())})_\w+}}")
    naming = [key for key, text in templates().items() if blank.search(text)]
    assert len(naming) > 25
    assert [key for key in naming if blank.search(keymap.text_with_keys(key))] == []


def test_what_keys_prints_is_a_sound_file_of_the_keys_in_force(crawler, own_file):
    own_file("keys.toml", KEYS)
    first = crawler("keys")
    commands = tomli.loads(first.out)["commands"]
    assert (commands["search"], commands["forage"], commands["take"]) == (["/"], [], ["g", ","])
    own_file("keys.toml", first.out)
    assert crawler("keys") == (0, first.out, "")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[commands]\nserch = "/"', "2: unknown action 'serch' in [commands] (did you mean 'search'?)"),
        ('[commands]\npack = "/"', "2: unknown action 'pack' in [commands] (it belongs in [screens])"),
        ('[comands]\nsearch = "/"', "1: unknown table [comands] (did you mean 'commands'?)"),
        ('search = "/"', "1: 'search' must stand under a heading (it belongs in [commands])"),
        (
            '[screens]\nmenu = [\n"/",\n"entr"]',
            "4: unknown key name 'entr' for screens.menu (did you mean 'enter'?)",
        ),
        (
            '[screens]\nlog = "crtl+l"',
            "2: unknown key name 'crtl+l' for screens.log (did you mean 'ctrl+l'?)",
        ),
        (
            '[commands]\n\nexplore = "s"',
            "3: 's' is bound to both commands.explore and commands.search on the map",
        ),
        ('[screens]\nlog = "ctrl+i"', "2: 'tab' is bound to both screens.log and commands.select on the map"),
        ('[places]\ninn = "r"', "2: 'r' is bound to both places.inn and menus.rest in town"),
        ('[replay]\nlog = "q"', "2: 'q' is bound to both replay.log and replay.quit in a replay"),
        ("[screens]\npause = []", "2: screens.pause has no key"),
        ('[screens]\nlog = "ctrl+c"', "2: screens.log cannot have Ctrl-C"),
        ('[places]\ninn = "f2"', "2: places.inn stands beside a row"),
        ("[moves]\nn = true", "2: moves.n must be a key or a list"),
        ("[moves]\nn = w", "2: "),
    ],
)
def test_a_fault_in_the_keys_is_named_and_the_shipped_ones_stand(crawler, own_file, text, said):
    own_file("keys.toml", text)
    result = crawler("keys")
    assert result.status == 1 and f"keys.toml:{said}" in result.err and "1 fault," in result.err
    assert keymap.changed() == 0


@pytest.mark.parametrize(
    ("written", "key"),
    [
        ("Ctrl-P", "ctrl+p"),
        ("shift+h", "H"),
        ("Esc", "escape"),
        ("comma", ","),
        ("+", "+"),
        ("", ""),
        ("ctrl+", ""),
    ],
)
def test_keys_may_be_written_as_the_screen_shows_them(written, key):
    assert rebinding.key_named(written) == key


def test_a_changed_setting_keeps_the_comment_on_its_line(own_file):
    file = own_file("settings.toml", 'theme = "a#b"  # for the train\n')
    settings.keep("theme", "light")
    assert file.read_text() == 'theme = "light"  # for the train\n'


def test_a_settings_file_is_not_rewritten_when_one_line_cannot_be_changed(own_file):
    file = own_file("settings.toml", text := '# Mine\ntheme = """\nascii"""\n')
    with pytest.raises(InputError, match="one line"):
        settings.keep("theme", "light")
    assert file.read_text() == text
