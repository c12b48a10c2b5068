"""What `crawler sim` says of games that reach no ending."""

import json

import pytest

SHRINE = """title = "Shrine"
grid = '''
<...E
#####
..k..'''
items.bell.name = "bell"
[legend]
E.feature = {{ name = "altar", choices = [{{ label = "Pray", {asks} effects = [{effect}] }}] }}
k.{beyond}
"""
ENDING = '{ do = "ending", title = "Peace" }'
WAY = "\nway = { at = [[5, 2]], door = { secret = { remote = true } } }"
SETS_FLAG = 'triggers = [{ on = "step", effects = [{ do = "flag", flag = "rung" }] }]'


def sim(crawler, tmp_path, flags, **blanks):
    (tmp_path / "shrine.toml").write_text(SHRINE.format(**blanks))
    return crawler(
        f"sim shrine.toml --runs 1 --jobs 1 --until end --trips 1 --option wandering=off {flags}"
    ).out


@pytest.mark.parametrize(
    ("asks", "beyond", "lacked"),
    [
        (
            'needs = "bell",',
            'items = ["bell"]' + WAY,
            'never had the miner\'s pick ("pick"), and never had the bell',
        ),
        (
            'flag = "rung",',
            SETS_FLAG + WAY,
            'never had the miner\'s pick ("pick"), and never set the flag "rung"',
        ),
        ('needs = "bell",', 'items = ["bell"]', "could not have reached it"),
    ],
)
def test_it_names_the_first_step_not_taken(crawler, tmp_path, asks, beyond, lacked):
    assert f'1  For "Peace", it {lacked}' in sim(
        crawler, tmp_path, "", asks=asks, beyond=beyond, effect=ENDING
    )


def test_a_game_that_is_won_lacked_nothing(crawler, tmp_path):
    report = json.loads(sim(crawler, tmp_path, "--json", asks="", beyond="light = 5", effect=ENDING))
    assert (report["wins"], report["lacked"]) == (1, [])


def test_an_adventure_with_no_ending_is_told_so(crawler, tmp_path):
    out = sim(crawler, tmp_path, "--json", asks="", beyond="light = 5", effect='{ do = "noise" }')
    (lack,) = json.loads(out)["lacked"]
    assert lack["runs"] == 1 and "no `ending`" in lack["what"]
