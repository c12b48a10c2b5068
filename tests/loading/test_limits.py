"""What is too big is refused at once, and nothing ends in a traceback."""

import os
import random
from copy import deepcopy
from pathlib import Path
from types import SimpleNamespace

import pytest
import tomli
import tomli_w

from crawler.authoring import checking
from crawler.engine.game import Accepted
from crawler.loading import adventures, reading
from crawler.rules.registry import RULE_SETS
from crawler.session import saving
from crawler.session.launch import Launch
from crawler.session.session import Session
from crawler.world.land import lay_out
from tests.bots import random_command
from tests.loading.files import CELLAR, changed, faults, written
from tests.screens.player import run


def chain(length, once="true"):
    triggers = ", ".join(
        f'{{ on = "flag", flag = "f{n}", once = {once}, effects = [{{ do = "flag", flag = "f{n + 1}" }}] }}'
        for n in range(length)
    )
    return changed("[legend.A]\n", f"[legend.A]\ntriggers = [{triggers}]\n")


AREA = '{ do = "area", feet = 5, effects = [%s] }'
TOO_MUCH = {
    "at most 1000 cells a side": changed("#########\n", "#" * 1001 + "\n"),
    "nested too deeply": CELLAR + "x = " + "[" * 5000 + "]" * 5000,
    "the limit is 100": CELLAR + "x" + ".x" * 100_000 + " = 1",
    "roll 1 to 100 dice": changed("1d6+1", "101d6"),
    "at most 1,000 monsters": changed('"1d6+1"', "1001"),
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
    ],
    ids=range(4),
)
def test_at_a_limit(tmp_path, text):
    assert faults(tmp_path, text) == []


def test_a_huge_file_is_not_even_read(tmp_path):
    path = written(tmp_path, CELLAR)
    os.truncate(path, 64 * 2**20 + 1)
    assert "larger than 64 MB" in reading.read(path).faults[0].message


def test_a_pack_cannot_read_outside_its_folder(tmp_path):
    written(tmp_path, CELLAR, "pack/adventure.toml")
    (tmp_path / "pack" / "more.toml").symlink_to(written(tmp_path, "password = 'swordfish'", "private.toml"))
    (fault,) = reading.read(tmp_path / "pack").faults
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
    found = reading.read(path)
    if found.faults or not found.adventure:
        assert all(fault.message and fault.line >= 0 for fault in found.faults)
        if found.adventure and found.whole:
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
