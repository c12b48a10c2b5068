import random

import msgspec
import pytest
import tomli

from crawler.authoring.toml_writer import WIDTH, to_toml
from crawler.content.adventure import Adventure, Door, Level, Place, Room, Secret
from crawler.content.town import Town
from crawler.files.locations import MAPS
from crawler.loading import adventures


def reloaded(adventure, folder, heading=""):
    path = folder / "written.toml"
    path.write_text(to_toml(adventure, heading), "utf-8")
    return adventures.load(str(path))


@pytest.mark.parametrize(
    "name", [name for name, path in adventures.installed().items() if path.parent == MAPS]
)
def test_a_shipped_adventure_loads_again_unchanged(name, tmp_path):
    # Loading has already merged in the packs that it names.
    adventure = msgspec.structs.replace(adventures.load(name), packs=[])
    assert reloaded(adventure, tmp_path) == adventure


def test_one_level_is_written_flat_with_no_defaults():
    legend = {"A": Place(room=Room("Larder")), "^": Place(door=Door(secret=Secret()), clue="A draught.")}
    adventure = Adventure(title="Hole", levels=[Level("<.A\n.^.\n", legend=legend)], town=Town(name="Ham"))
    assert to_toml(adventure, "Made by hand.\n\nEdit freely.") == (
        "# Made by hand.\n#\n# Edit freely.\n\n"
        "title = \"Hole\"\ngrid = '''\n<.A\n.^.\n'''\n\n"
        '[legend]\nA.room = { name = "Larder" }\n"^" = { door = { secret = {} }, clue = "A draught." }\n\n'
        '[town]\nname = "Ham"\n'
    )


def test_a_long_entry_is_a_table_with_its_text_wrapped(tmp_path):
    room = Room("Hall", "Dust lies over everything. " * 20)
    adventure = Adventure(title="Hole", levels=[Level("<.A", legend={"A": Place(room=room)})])
    text = to_toml(adventure)
    assert '[legend.A]\nroom.name = "Hall"\nroom.text = """\n' in text
    assert max(map(len, text.splitlines())) <= WIDTH
    assert reloaded(adventure, tmp_path) == adventure


@pytest.mark.parametrize("grid", ["<.'''.", "<.'", "<.''", "<.''''\n", '<."""."', "'<..\n\n", "<'''.\"\"\"."])
def test_open_doors_and_ropes_do_not_end_the_grid(grid, tmp_path):
    adventure = Adventure(title="Doors", levels=[Level(grid)])
    assert reloaded(adventure, tmp_path) == adventure


def test_any_text_survives_and_cannot_steer_a_terminal():
    rng = random.Random(1)
    pieces = [*"\"'\\\n\r\t #=[]\x1b\x7f\x85\u202e\u00a0é竜🐉", '"""', "'''", "  ", "word ", "w" * 60]

    def text():
        return "".join(rng.choices(pieces, k=rng.choice([0, 2, 8, 90])))

    for _ in range(200):
        levels = [Level(text(), legend={text(): Place(room=Room(text(), text()))}) for _ in range(2)]
        adventure = Adventure(title=text(), levels=levels, rumours=[text(), text()])
        written = to_toml(adventure, text())
        assert msgspec.convert(tomli.loads(written), Adventure) == adventure
        assert not set(written) & set("\x1b\r\x85\u202e")
