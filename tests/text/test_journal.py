import re

import pytest

from crawler.documents import journal
from tests.support.exploring import trap
from tests.support.table import hero
from tests.support.town import below, coins, company, every_rule_set, plunder, suffer

CLUE = "The flagstone is clean of dust."


def fatal_trip(rules):
    pit = trap(name="pit", clue=CLUE, effects=[{"do": "die"}])
    table = below(
        rules,
        size=2,
        hoard=[coins(120)],
        grid="<..T\n$F.R",
        legend={"T": {"trap": "pit"}, "R": {"room": {"name": "Crypt", "text": "Bones."}}},
        traps={"pit": pit},
    )
    plunder(table)
    for item in [item for item in table.party[0].items if item.kind == "sp"]:
        table.do("give", item=item.id, to=table.party[1].id)
    table.load("trap.trigger", 1)
    table.walk("e e e")
    table.do("home")
    table.do("stairs")
    return table


@every_rule_set
def test_a_journal_tells_the_party_the_days_the_tally_and_the_dead(rules):
    text = journal.markdown(fatal_trip(rules).ctx)
    assert re.findall(r"^#+ .*", text, re.MULTILINE) == [
        "# Test: expedition 1",
        "## The party",
        "## What happened",
        "### Day 1",
        "## The tally",
        "## The dead",
    ]
    assert "- **10:00** " in text and "- Treasure: 120 XP" in text and "{" not in text
    dead = text.partition("## The dead")[2]
    assert all(fact in dead for fact in ("Ann", "a pit", "Crypt", CLUE)) and "Bo" not in dead


@every_rule_set
def test_each_expedition_and_each_wipe_has_a_file_of_its_own(rules, tmp_path):
    table, save = below(rules, size=2), tmp_path / "game.toml"
    suffer(table, "die", 1)
    journal.keep(table.ctx, table.events, save)
    assert not list(tmp_path.iterdir())
    journal.keep(table.ctx, table.do("stairs"), save)
    table.do("delve")
    suffer(table, "die")
    journal.keep(table.ctx, table.events, save)
    first, second = (path.read_text() for path in sorted((tmp_path / "journals").iterdir()))
    assert "Bo" in first.partition("## The dead")[2] and "No warning was missed." in first
    assert "Ann" in second.partition("## The dead")[2] and "Bo" not in second and "The tally" not in second


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("*Ann* _b_ `c`", r"\*Ann\* \_b\_ \`c\`"),
        ("![x](y) <b>&amp;", r"!\[x\](y) \<b\>\&amp;"),
        ("# Ann\n# Bo", r"\# Ann \# Bo"),
        ("- Ann", r"\- Ann"),
        ("12. Ann", r"12\. Ann"),
        ("     1) Ann", r"1\) Ann"),
        ("$a$ {b} \\", r"\$a\$ {b} \\"),
    ],
)
def test_a_name_stays_text(name, written):
    table = below(party=[hero(name=name)])
    table.do("stairs")
    lines = journal.markdown(table.ctx).splitlines()
    assert f"- {written}, Ftr1" in lines and sum(line.startswith(f"- {written}") for line in lines) == 2


def test_a_room_s_text_stays_text():
    room = {"name": "[Hall](x)", "text": "Cold.\n\n# <script>"}
    table = below(party=company("lotfp"), grid="<F\n$R", legend={"R": {"room": room}})
    text = journal.markdown(table.ctx)
    assert r"\[Hall\](x)" in text and r"Cold. \# \<script\>" in text
