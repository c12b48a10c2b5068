"""The player's own keys."""

import re

import pytest
import tomli

from crawler.text.catalogue import templates
from crawler.tui.input import keymap, rebinding
from crawler.tui.input.shipped_keys import NOT_KEYS, shipped_keys
from tests.support.doc_examples import PAGES
from tests.support.paths import RELEASED

[KEYS] = re.findall(r"```toml\n(.*?)```", PAGES["playing/settings"], re.DOTALL)


def test_the_shipped_keys_have_no_conflict_and_every_context_has_words():
    assert list(rebinding.conflicts(shipped_keys())) == []
    assert all(f"keys.context.{name}" in templates() for name in shipped_keys()["contexts"])


def test_a_released_key_file_still_opens_and_every_newer_action_gives_way_to_it():
    released = RELEASED / "keys.toml"
    assert rebinding.read(released, shipped_keys())[1] == []
    old = tomli.loads(released.read_text("utf-8"))
    give_way = shipped_keys()["lists"]["give_way"]
    tables = {name: table for name, table in shipped_keys().items() if name not in (*NOT_KEYS, *give_way)}
    newer = [
        f"{name}.{action}" for name in tables for action in tables[name] if action not in old.get(name, {})
    ]
    assert [action for action in newer if action not in give_way] == []


def test_a_key_that_the_player_had_taken_stays_theirs(tmp_path):
    (tmp_path / "keys.toml").write_text('[commands]\nexplore = "O"')
    own, faults = rebinding.read(tmp_path / "keys.toml", shipped_keys())
    assert (own, faults) == ({"commands": {"explore": ["O"], "orders": []}}, [])


def test_every_key_named_in_the_words_is_an_action():
    blank = re.compile(rf"{{({'|'.join(keymap.tables())})_\w+}}")
    naming = [key for key, text in templates().items() if blank.search(text)]
    assert len(naming) > 25
    assert [key for key in naming if blank.search(keymap.text_with_keys(key))] == []


def test_a_minor_action_gives_up_a_key_that_the_player_has_another_use_for(tmp_path):
    (tmp_path / "keys.toml").write_text('[browsing]\nnext = ["w"]\n[menus]\nrest = ["m"]\n')
    own, faults = rebinding.read(tmp_path / "keys.toml", shipped_keys())
    assert (faults, own["pack"], own["menus"]["make_ready"]) == ([], {"wield": []}, [])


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
