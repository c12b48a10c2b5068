"""How the bots play, on maps small enough to hold one decision."""

import ast
import json
from pathlib import Path

import msgspec
import pytest

from crawler.content.adventure import Adventure
from crawler.engine.map import mapping
from crawler.session.session import Session
from crawler.sim import bots, run
from crawler.sim.seat import BotSeat
from crawler.world.grid import find
from crawler.world.terrain import WALKABLE, WALL

BOTS = ("careful", "reckless", "random")
WIN = {"do": "ending", "title": "Done"}


def adventure(grid, legend, level=None, **content):
    level = {"grid": grid, "legend": legend} | (level or {})
    return msgspec.convert({"title": "Test", "levels": [level], **content}, Adventure)


def play(made, bot="careful", until="expedition", rules="lotfp", trips=12):
    return run.play(run.RunSpec(made, rules, {"wandering": "off"}, bot, until, trips), 1)


def commands(made, bot, most=60, seed=1):
    """Up to the end of the first trip."""
    session = Session.start(made, "lotfp", 1, {"wandering": "off"})
    player = bots.make_bot(bot, BotSeat(session), seed)
    while len(session.commands) < most and not (session.ctx.state.home or session.over):
        assert player.act()
    return [json.loads(line) for line in session.commands]


def feature(*choices):
    return {"feature": {"name": "lever", "choices": list(choices)}}


@pytest.mark.parametrize("bot", BOTS)
def test_worlds_that_differ_only_in_secrets_get_the_same_commands(bot):
    plain = "#########\n#<..t..c#\n#...h...#\n#########\n#########"
    secret = "#########\n#<..t..c#\n#...h...#\n###S#####\n###.m.g##"
    seen = {"c": {"items": ["garnet"]}, "t": {}, "h": {}}
    hidden = {"h": {"hidden": {"items": ["pearl"]}}, "m": {"monsters": ["ghoul"]}, "g": {"items": ["pearl"]}}
    compared = []
    for seed in (1, 2, 3):
        one = commands(adventure(plain, seen), bot, 25, seed)
        other = commands(adventure(secret, seen | hidden), bot, 25, seed)
        # What a search finds is a secret no longer.
        fair = next((n + 1 for n, command in enumerate(one) if command["do"] == "search"), len(one))
        assert one[:fair] == other[:fair]
        compared.append(fair)
    assert max(compared) >= 3


def test_no_bot_reaches_behind_its_seat():
    nodes = [
        node
        for path in Path(bots.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text()))
    ]
    private = [
        ast.unparse(node)
        for node in nodes
        if isinstance(node, ast.Attribute) and node.attr.startswith("_") and ast.unparse(node.value) != "self"
    ]
    assert nodes
    assert private == []


def test_a_seat_refuses_the_referees_commands():
    session = Session.start(adventure("#<..#", {}), "lotfp", 1)
    request = {"do": "ref.mode", "stepping": True}
    assert session.consider(request).command
    assert not BotSeat(session).send(request)


def test_careful_springs_a_trap_with_its_pole_and_reckless_treads_on_it():
    crusher = {
        "name": "crusher",
        "mechanism": "a plate",
        "text": "Crunch.",
        "clue": "Stains.",
        "answers": ["pole"],
    }
    legend = {"^": {"trap": "crusher"}, "g": {"items": ["garnet"]}}
    made = adventure("#<.....^..g#", legend, traps={"crusher": crusher | {"effects": [{"do": "die"}]}})
    careful, reckless = play(made), play(made, "reckless")
    assert (careful.end, careful.deaths) == ("home", [])
    assert careful.xp[0] > 0
    assert [death.cause for death in reckless.deaths] == ["a crusher"]


def test_careful_passes_a_peaceful_band_and_reckless_fights_it():
    monk = {"name": "monk", "glyph": "m", "temper": "mild", "attacks": [{"name": "slap", "damage": 1}]}
    truce = {
        "on": "flag",
        "unless": "never",
        "effects": [{"do": "attitude", "tag": "monk", "attitude": "helpful"}],
    }
    legend = {"m": {"monsters": ["monk"], "triggers": [truce]}}
    made = adventure("#<..+...m.#", legend, monsters={"monk": monk})
    careful, reckless = ({command["do"] for command in commands(made, bot)} for bot in BOTS[:2])
    assert "pass" in careful
    assert not careful & {"fight", "auto"}
    assert "fight" in reckless


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_careful_goes_back_to_a_feature_with_what_it_has_learned_and_wins(rules):
    legend = {
        "a": feature({"label": "Say the word", "flag": "word", "effects": [WIN]}),
        "D": {"door": {"stuck": True, "difficulty": "easy"}},
        "b": feature({"label": "Read it", "effects": [{"do": "flag", "flag": "word"}]}),
    }
    played = play(adventure("#<.a......D.....b#", legend), until="end", rules=rules)
    assert (played.end, played.endings) == ("won", ["Done"])


def test_careful_leaves_a_grim_choice_while_there_is_another():
    grim, mild = {"label": "Drown for them", "effects": [{"do": "die"}]}, {"label": "Ring", "effects": [WIN]}
    played = play(adventure("#<.a.......b#", {"a": feature(grim), "b": feature(mild)}), until="end")
    assert (played.end, played.deaths) == ("won", [])


def test_careful_searches_for_a_secret_door_when_nothing_else_is_left():
    legend = {
        "D": {"door": {"secret": {"difficulty": "easy"}}},
        "a": feature({"label": "Ring", "effects": [WIN]}),
    }
    assert play(adventure("#<.D.a#", legend), until="end").end == "won"


def test_careful_comes_back_with_a_lantern_where_the_wind_puts_torches_out():
    made = adventure(f"#<{'.' * 14}a#", {"a": feature({"label": "Ring", "effects": [WIN]})}, {"wind": True})
    played = play(made, until="end")
    assert (played.end, played.trips) == ("won", 2)


def test_careful_waits_for_burning_oil_to_clear_from_its_way():
    session = Session.start(adventure("#<.........g#", {"g": {"items": ["garnet"]}}), "lotfp", 1)
    seat = BotSeat(session)
    assert all(seat.send({"do": "move", "dir": "e"}) for _ in range(5))
    assert seat.send({"do": "pour", "at": [8, 1]})
    player = bots.make_bot("careful", seat, 1)
    while not session.ctx.state.home:
        assert player.act()
    assert '{"do":"wait"}' in session.commands
    assert session.ctx.state.tally.treasure > 0


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
@pytest.mark.parametrize(("way_round", "slain"), [(".", False), ("#", True)])
def test_careful_goes_round_a_guard_that_it_keeps_running_from_or_else_fights(rules, way_round, slain):
    sentry = {"name": "sentry", "glyph": "s", "threat": 3, "temper": "hostile", "morale": 12}
    sentry |= {"behaviour": ["mindless", "guard"], "attacks": [{"name": "slap", "damage": 1}]}
    sides = [f"#{way_round}{'#' * 40}{way_round}#"] * 30
    rows = [f"#<t{'.' * 9}m{'.' * 24}c.....#", *sides, f"#{way_round * 42}#"]
    chute = {"on": "step", "effects": [{"do": "move", "place": "c"}]}
    legend = {"m": {"monsters": ["sentry"]}, "t": {"triggers": [chute]}, "c": {}}
    made = adventure("\n".join(rows), legend, monsters={"sentry": sentry})
    session = Session.start(made, rules, 1, {"wandering": "off"})
    player = bots.make_bot("careful", BotSeat(session), 1)
    mind = player.bot
    mind.monster_costs["sentry"] = 10_000
    mapping.record(session.ctx, find(session.ctx.here.cells, WALKABLE + WALL), [])
    assert mind.do("move", dir="e")
    mind.trip.homeward = True
    while len(session.commands) < 200 and not session.ctx.state.home:
        assert player.act()
    assert session.ctx.state.home
    assert '{"do":"flee"}' in session.commands
    assert bool(session.ctx.state.tally.foes) == slain


def test_giving_up_and_the_cap_are_not_counted_as_stuck():
    made = adventure("#<.#", {})
    assert play(made, until="end", trips=1).end == "capped"
    assert play(made, until="end", trips=50).end == "gave_up"


def test_a_party_walled_in_is_stuck():
    wall = {"on": "step", "effects": [{"do": "move", "place": "c"}]}
    played = play(adventure("#<..t......#\n############\n#####c.#####", {"t": {"triggers": [wall]}, "c": {}}))
    assert played.end == "stuck"
    assert played.recorded_commands


def test_a_loop_of_commands_is_stuck(monkeypatch):
    class Dither:
        def __init__(self, name, seat, seed, without):
            self.act = lambda: seat.send({"do": "pace"})

    monkeypatch.setattr(run, "make_bot", Dither)
    played = play(adventure("#<..#", {}))
    assert (played.end, played.fault) == ("stuck", "no_progress")


def test_careful_fills_spare_room_with_copper_and_gives_it_up_for_silver():
    legend = {"c": {"items": [{"kind": "cp", "count": 9000}]}, "s": {"items": [{"kind": "sp", "count": 900}]}}
    made = adventure("#<..c.+.......s#", legend)
    session = Session.start(made, "lotfp", 1, {"wandering": "off"})
    player = bots.make_bot("careful", seat := BotSeat(session), 1)
    speed = seat.view.speed
    most = {"cp": 0, "sp": 0}
    while not session.ctx.state.home:
        assert seat.view.speed == speed
        most = {coin: max(most[coin], player.bot.count(coin)) for coin in most}
        assert player.act()
    assert most["sp"] >= 900
    assert 900 < most["cp"] < 9000
