"""What is too big is refused at once, and nothing ends in a traceback."""

import os
import random
from collections import Counter
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import pytest
import tomli
import tomli_w

from crawler.authoring import checking
from crawler.content import limits
from crawler.core.errors import InputError
from crawler.engine.game import Accepted
from crawler.engine.items import inventory
from crawler.loading import adventures, loader
from crawler.rules.registry import RULE_SETS
from crawler.session import restoring, saving
from crawler.session.launch import Launch
from crawler.session.session import Session
from crawler.world import terrain
from crawler.world.region import lay_out
from tests.support.adventure_files import CELLAR, changed, faults, written
from tests.support.player import run
from tests.support.random_play import random_command


def chain(length, once="true"):
    triggers = ", ".join(
        f'{{ on = "flag", flag = "f{n}", once = {once}, effects = [{{ do = "flag", flag = "f{n + 1}" }}] }}'
        for n in range(length)
    )
    return changed("[legend.A]\n", f"[legend.A]\ntriggers = [{triggers}]\n")


def pile(items, tables='t = ["cp"]'):
    return changed('items = ["pearl"]', f"items = [{items}]") + f"[tables]\n{tables}\n"


def levels(count, rows, legend=""):
    return 'title = "Deep"\n' + ("[[levels]]\ngrid = '''\n" + "\n".join(rows) + f"'''\n{legend}\n") * count


def lairs(count):
    """So many lairs of 1,000 skeletons."""
    return levels(1, ["<" + "s" * count], 'legend.s.monsters = [{ kind = "skeleton", count = 1000 }]')


SCROLL = '[items.page]\nname = "page"\nmagic = { form = "scroll", spells = ["sleep"] }'
AREA = '{ do = "area", feet = 5, effects = [%s] }'
TOO_MUCH = {
    "at most 1000 cells a side": changed("#########\n", "#" * 1001 + "\n"),
    "nested too deeply": CELLAR + "x = " + "[" * 5000 + "]" * 5000,
    "the limit is 100": CELLAR + "x" + ".x" * 100_000 + " = 1",
    "roll 1 to 100 dice": changed("1d6+1", "101d6"),
    "at most 1,000 monsters": changed('"1d6+1"', "1001"),
    "bring at most 1,000 monsters": changed('"goblin", count = "1d6+1"', '"t", count = 251')
    + '[tables]\nt = ["goblin", { kind = "goblin", count = "d4" }]',
    "at most 1,000 magic items": pile('{ kind = "page", count = 1001 }') + SCROLL,
    "at most 10,000 rolls": pile('{ kind = "t", count = 10_001 }'),
    "10,000 rolls on tables": pile('"u"', 't = ["cp"]\nu = [{ kind = "t", count = 10_000 }]'),
    "at most 20,000,000 cells": levels(21, ["<" + "." * 999, *"." * 999]),
    "at most 200,000 monsters and stacks": lairs(201),
    "at most 1,000,000,000": CELLAR + "stats.lotfp.hp = 1_000_000_001",
    "cannot be made": CELLAR + "stats.lotfp.hit_dice = 101",
    "at most 100 in a row": chain(101),
    "without end": chain(2, "false").replace('"f2"', '"f0"'),
    "lead back to itself": CELLAR + '[tables]\na = ["b"]\nb = ["a"]',
    "no third inside": changed("effects = [", "effects = [" + AREA % (AREA % (AREA % "")) + ", "),
}


@pytest.mark.parametrize("cause", TOO_MUCH)
def test_past_a_limit(tmp_path, cause):
    assert any(cause in message for _, message in faults(tmp_path, TOO_MUCH[cause]))


@pytest.mark.parametrize(
    "text",
    [
        changed("#########\n", "#" * 1000 + "\n"),
        changed('"1d6+1"', "1000"),
        changed("1d6+1", "100d6"),
        chain(100),
        pile('{ kind = "t", count = 10_000 }'),
        lairs(200),
    ],
    ids=range(6),
)
def test_at_a_limit(tmp_path, text):
    assert faults(tmp_path, text) == []


@pytest.mark.parametrize(
    ("row", "refused"), [("<AAAA", False), ("<AAAAA", True), ("<AAAA" + terrain.PORTCULLIS, True)]
)
def test_keyed_cells_are_limited(tmp_path, monkeypatch, row, refused):
    monkeypatch.setattr(limits, "KEYED_CELLS", 4)
    found = faults(tmp_path, levels(1, [row], 'legend.A.clue = "Scratches."'))
    assert any("at most 4 cells" in message for _, message in found) == refused


def test_a_save_opens_though_its_adventure_has_more_cells_than_a_file_may(tmp_path, monkeypatch):
    # The first release counted only the characters typed, so its saves can hold levels past the limit.
    ragged = levels(1, ["<" + "." * 9, *"." * 9])
    session = Session.start(adventures.load(str(written(tmp_path, ragged))), "lotfp", 1)
    save = tmp_path / "save.toml"
    save.write_text(saving.to_toml(session), "utf-8")

    monkeypatch.setattr(limits, "CELLS", 99)
    assert any("at most 99 cells" in message for _, message in faults(tmp_path, ragged))
    assert isinstance(restoring.load(save).send({"do": "move", "dir": "e"}), Accepted)


def test_a_huge_file_is_not_even_read(tmp_path):
    path = written(tmp_path, CELLAR)
    os.truncate(path, 64 * 2**20 + 1)
    assert "larger than 64 MB" in loader.read(path).faults[0].message


def test_files_that_are_too_large_together_are_not_even_read(tmp_path):
    for name in ("adventure", "more"):
        os.truncate(written(tmp_path, CELLAR, f"pack/{name}.toml"), 32 * 2**20 + 1)
    with pytest.raises(InputError, match="at most 64 MB together"):
        loader.read(tmp_path / "pack")


def test_all_that_is_inside_the_limits_is_there_to_be_taken(tmp_path):
    lots = (
        '{ kind = "t", count = 10_000 }, { kind = "t", count = 600 }, { kind = "page", count = 150 }, "pearl"'
    )
    adventure = adventures.load(str(written(tmp_path, pile(lots) + SCROLL)))
    ctx = Session.start(adventure, "lotfp", 1).ctx
    found = Counter()
    for item in inventory.create_loot(ctx, adventure.levels[0].legend["g"].items):
        found[item.kind] += item.count
    assert found == {"cp": 10_600, "page": 150, "pearl": 1}


def test_a_pack_cannot_read_outside_its_folder(tmp_path):
    written(tmp_path, CELLAR, "pack/adventure.toml")
    (tmp_path / "pack" / "more.toml").symlink_to(written(tmp_path, "password = 'swordfish'", "private.toml"))
    (fault,) = loader.read(tmp_path / "pack").faults
    assert "out of its folder" in fault.message


def test_a_pack_puts_no_markup_or_escape_code_on_the_screen(tmp_path):
    nasty = "[/][@click=app.quit]\\u001b[2J\\u009b31m"
    path = written(tmp_path, changed("Damp.", nasty).replace("Hall", "[b]Hall"))

    async def script(player):
        assert "[b]Hall" in player.screen and "[/][@click=app.quit]" in player.screen
        assert not {"\x1b", "\x9b"} & set(player.screen)

    run(script, Launch(), SimpleNamespace(session=Session.start(adventures.load(str(path)), "lotfp", 1)))


ODD_VALUES = [
    0,
    -1,
    1,
    7,
    10**6,
    0.5,
    True,
    "",
    " ",
    "d0",
    "L",
    "rat",
    "torch",
    "A",
    "1",
    "\u9b3c",
    [],
    [[]],
    ["rat"],
    [1, 1],
    [[1, 1]],
    {},
    {"do": "die"},
    {"kind": "rat"},
]


def mutate_data(data, rng):
    holders = [data]
    for holder in holders:
        holders += [
            one
            for one in (holder.values() if isinstance(holder, dict) else holder)
            if isinstance(one, dict | list) and one
        ]
    for holder in rng.sample(holders, 3):
        slots = list(holder) if isinstance(holder, dict) else list(range(len(holder)))
        if slots and rng.random() < 0.8:
            holder[rng.choice(slots)] = deepcopy(rng.choice(ODD_VALUES))
        elif slots:
            del holder[rng.choice(slots)]
    return tomli_w.dumps(data)


def mutate_text(text, rng):
    for _ in range(rng.randint(1, 4)):
        at = rng.randrange(len(text))
        text = (
            text[:at]
            + rng.choice(["", *"\"'[]{},.=#\\\n\t<>@\u201c\x00x9", "'''"])
            + text[at + rng.choice([0, 1, 1, 20]) :]
        )
    return text


def survives(path, rng):
    """It is refused with a placed fault, or it plays."""
    found = loader.read(path)
    if found.faults or not found.adventure:
        assert all(fault.message and fault.line >= 0 for fault in found.faults)
        if found.adventure and found.can_lay_out:
            lay_out(found.adventure)
        return False
    assert all(finding.message for finding in checking.examine(found.adventure))
    session = Session.start(found.adventure, rng.choice(list(RULE_SETS)), 1)
    for _ in range(12):
        assert session.over or isinstance(session.send(random_command(session, rng)), Accepted)
    saving.to_toml(session)
    return True


@pytest.mark.parametrize("seed", range(2))
def test_mangled_files_never_end_in_a_traceback(tmp_path, seed):
    rng, source = random.Random(seed), (Path(__file__).parent / "everything.toml").read_text("utf-8")
    assert survives(written(tmp_path, source), rng)
    texts = [mutate_text(source, rng) if n % 2 else mutate_data(tomli.loads(source), rng) for n in range(30)]
    outcomes = [survives(written(tmp_path, text), rng) for text in texts]
    assert False in outcomes
