import re
from pathlib import Path

import pytest

from crawler.core.rolls import Check, Roll, Term
from crawler.documents import takeaways, transcript
from crawler.documents.document import Document, DocumentItem, Group, Heading, ItemList, Paragraph, Table
from crawler.rules.registry import RULE_SETS
from crawler.session import saving
from crawler.text import formatting
from tests.support import table as tables
from tests.support.table import hero
from tests.support.takeaways import Page, as_html, long_walk

NAMES = [
    "<b>", "[x](y)", "![x](y)", "a | b", "# a", "a #", "1. Ann", "2) Bo", "`a`", "```", "*a* _b_ ~~c~~",
    "- a", "+ a", "> a", "---", "===", "&amp;", "a\\", "<script>alert(1)</script>", '"><i>', "{title}",
    "莫才", "🔥 Ann",
]  # fmt: skip


def everywhere(text):
    items = ItemList([DocumentItem(text, text, [text]), DocumentItem(text)])
    blocks = [Heading(text), Paragraph(text), Paragraph(text, "notice"), Group("box", [items])]
    return Document(text, [*blocks, Table([text, text], [[text, text]])])


def read(document, suffix):
    text = takeaways.FORMATS[suffix](document)
    return Page(as_html(text) if suffix == ".md" else text)


def written(session, kind):
    return "\n".join(read(takeaways.KINDS[kind](session), ".md").texts)


@pytest.mark.parametrize("suffix", [".md", ".html"])
def test_text_stays_text_wherever_it_stands(suffix):
    tame = read(everywhere("Ann"), suffix)
    for name in NAMES:
        page = read(everywhere(name), suffix)
        assert (page.tags, page.texts) == (tame.tags, [name] * len(tame.texts))
    assert read(everywhere("a\n\n# b"), suffix).tags == tame.tags


def forced_door(name="Ann"):
    door = {"D": {"door": {"stuck": True}}}
    party = [hero(name=name, str=13)]
    table = tables.Table("<D.", party=party, legend=door, dice={"door.stuck": [5, 2]})
    table.walk("e e")
    return table


@pytest.mark.parametrize("kind", takeaways.KINDS)
def test_a_printable_page_runs_and_fetches_nothing(kind):
    html = takeaways.FORMATS[".html"](takeaways.KINDS[kind](forced_door("<img src=x>").session))
    page = Page(html)
    assert not {"script", "img", "link"} & set(page.tags) and not {"src", "href"} & page.attributes
    assert "url(" not in html and "@import" not in html
    assert kind == "handout" or any("<img src=x>" in text for text in page.texts)


def test_a_transcript_works_each_roll_out_and_gives_its_rule():
    text = written(forced_door().session, "transcript")
    rolls = re.findall(
        r"d6 showing (\d)\. Needs 2 or less \(1 .*, \+1 STR\)\. (.*)\. The odds were 33%", text
    )
    assert rolls == [("5", "Did not make it"), ("2", "Made it")]
    assert "Each heave takes a turn" in text.partition("The rules that came up")[2]


def test_a_working_names_every_term():
    bonus, target = [Term("skill", 2), Term("dark", -6)], [Term("armour", 14), Term("shield", 1)]
    attack = Check("", "Blow", 20, bonus=bonus, goal="at_least", target=target, naturals=True)
    assert formatting.roll_in_full(Roll(attack, [20])) == (
        "Blow: d20 showing 20 +2 skill -6 dark = 16. Needs 15 or more (14 armour, +1 shield). "
        "Made it. The odds were 10%. A natural 20 always does that."
    )
    harm = Roll(Check("", "Harm", 6, 2, times=2), [3, 4])
    assert formatting.roll_in_full(harm) == "Harm: 2d6 showing 3, 4 x2 = 14."


def test_a_transcript_covers_more_than_the_screen_keeps_and_leaves_the_game_alone():
    table = forced_door()
    for verb in ("stairs", "lodge", "delve"):
        table.do(verb)
    del table.session.log[:-1]
    before = saving.to_toml(table.session)
    text = takeaways.FORMATS[".md"](transcript.document(table.session))
    chapters = re.findall(r"^## (Expedition \d|In)", text, re.MULTILINE)
    assert chapters == ["Expedition 1", "In", "Expedition 2"] and "d6 showing 5" in text
    assert saving.to_toml(table.session) == before


@pytest.mark.parametrize("damage", ["state", "command"])
def test_an_old_save_that_no_longer_replays_gives_the_end_of_its_log_and_says_so(crawler, damage):
    table = forced_door()
    table.session.full_log.whole = False
    if damage == "state":
        table.state.foe_xp = 9
    else:
        table.session.commands[0] = '{"do":"fly"}'
    saving.save(table.session, Path("game.toml"))
    result = crawler("export game.toml")
    assert result.status == 0 and "d6 showing 5" in result.out
    assert "no longer replays" in result.out and "no longer replays" in result.err


def test_secret_rolls_are_for_the_referee(crawler):
    table = tables.Table("<..")
    table.do("search")
    saving.save(table.session, Path("game.toml"))
    players, referees = (crawler(f"export game.toml {flag}").out for flag in ("", "--referee"))
    assert "showing" not in players.partition("## The rules")[0] and "Secret" not in players
    assert "Secret: " in referees and "d6 showing" in referees and "referee's copy" in referees


@pytest.mark.parametrize("kind", ["transcript", "sheets"])
def test_an_assisted_game_says_so(kind):
    session = long_walk(2).session
    assert "assisted" not in written(session, kind)
    session.rewind()
    assert "This game was assisted" in written(session, kind)


def test_each_member_has_a_page():
    table = tables.Table("<..", party=[hero(name="1. Ann", str=16, hp=7), hero("cleric", "莫才")])
    html = takeaways.FORMATS[".html"](takeaways.KINDS["sheets"](table.session))
    ann, other = (Page(page).texts for page in html.split('<section class="page">')[1:])
    assert (ann[0], other[0]) == ("1. Ann", "莫才") and {"16 (+2)", "7 of 7"} <= set(ann)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_handout_needs_no_save(crawler, rules):
    assert crawler(f"export --what handout --rules {rules} -o out/rules.md").status == 0
    text = Path("out/rules.md").read_text("utf-8")
    assert f"({rules})" in text and "A torch shows 30 ft for 6 turns" in text and "{" not in text
    # Longer than this, it is in danger of running over its page.
    assert 600 < len(text.split()) < 1000


def test_a_game_s_handout_has_its_house_rules_and_options():
    house = {"lotfp": {"combat": {"parry": 3}}}
    session = tables.Table("<..", options={"initiative": "side"}).session
    assert "for +2 AC" in written(session, "handout") and "Each side rolls" in written(session, "handout")
    adventure = session.ctx.adventure
    adventure.rules = house
    assert "for +3 AC" in written(session.start(adventure, "lotfp", 1), "handout")


def test_the_command_names_what_is_wrong_and_overwrites_nothing(crawler):
    saving.save(forced_door().session, Path("game.toml"))
    assert crawler("export game.toml --what sheets -o a.HTML").out == "Wrote a.HTML\n"
    sheets = Path("a.HTML").read_text("utf-8")
    for line, status, cause in [
        ("game.toml -o a.HTML", 1, "--force"),
        ("game.toml -o game.toml", 1, ".html or .md"),
        ("game.toml -o game.toml/a.md", 1, "cannot write"),
        ("nothing -o a.md", 1, "no saved game"),
        ("--what sheets", 2, "needs a SAVE"),
        ("--what handout --rules d20", 1, "no rule set"),
        ("game.toml --what handout --rules d12", 1, "played under lotfp"),
    ]:
        result = crawler(f"export {line}")
        assert result.status == status and cause in result.err, line
    assert sheets.startswith("<!DOCTYPE html>") and Path("a.HTML").read_text("utf-8") == sheets
