"""The rulebook's scenes, line by line."""

import io

from crawler import cli
from crawler.headless import plain
from crawler.session.launch import Launch
from tests.support.table import Table


def test_a_scene_is_opened_from_its_rule_changed_and_left():
    table = Table("<@..")
    heard = []

    def number_of(words):
        return next(line for line in reversed(heard) if words in line and line[0].isdigit()).split(".")[0]

    def lines():
        yield "rules wrestling"
        yield number_of("Show me")
        yield "show"
        yield number_of("Aldith's d20")
        yield "1"
        yield number_of("Play it again")
        yield "show"
        yield "done"
        yield "e"

    plain.play(Launch(), table.session, lines(), heard.append)
    said = "\n".join(heard)
    assert said.index("has hold of the bravo") < said.index("has the worst of it") < said.index("is closed")
    assert table.session.commands == ['{"do":"move","dir":"e"}']


def test_a_talk_is_given_from_the_command_line(monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO("show\n1\nshow\ndone\n"))
    assert cli.main(["show", "tied initiative", "wild.lost", "--plain"]) == 0
    said = capsys.readouterr().out
    assert said.index("To break a tie") < said.index("Scene 2 of 2: Getting lost") < said.index("goes astray")
