"""The player's settings file, and the flags that override it."""

import pytest

from crawler.cli import build_parser, starting
from crawler.core.errors import InputError
from crawler.session.launch import Launch
from crawler.tui.app import CrawlerApp
from crawler.tui.theme import settings
from crawler.tui.theme.settings import Settings


def test_a_setting_is_kept_beside_the_old_theme_and_the_comments(own_file):
    file = own_file("settings.toml", '# Mine\ntheme = "ascii"\ncolours = 256')
    settings.save("lighting", "flat")
    settings.save("theme", "light")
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
        settings.save("theme", "ascii")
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


def test_a_changed_setting_keeps_the_comment_on_its_line(own_file):
    file = own_file("settings.toml", 'theme = "a#b"  # for the train\n')
    settings.save("theme", "light")
    assert file.read_text() == 'theme = "light"  # for the train\n'


def test_a_settings_file_is_not_rewritten_when_one_line_cannot_be_changed(own_file):
    file = own_file("settings.toml", text := '# Mine\ntheme = """\nascii"""\n')
    with pytest.raises(InputError, match="one line"):
        settings.save("theme", "light")
    assert file.read_text() == text
