"""A short soak, and proof that each of its invariants can fail."""

import json
import random
import shlex

import pytest
from msgspec.structs import replace

from benchmarks import soak as script
from crawler.engine.clock import timekeeping
from crawler.engine.creatures.departures import Leaving
from crawler.engine.items import inventory
from crawler.engine.map import lighting_commands, walking_commands
from crawler.engine.model.command import Refused
from crawler.engine.model.creature import Death
from crawler.engine.model.item import Item
from crawler.engine.monsters import monsters
from crawler.engine.town import market_commands
from crawler.rules.registry import RULE_SETS
from crawler.session import restoring, saving
from tests.support.soak import plights
from tests.support.soak.choosing import Chooser
from tests.support.soak.invariants import Broken
from tests.support.soak.playing import Coverage, Game, Soak
from tests.support.table import Table, hero, monster


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_short_soak(rules):
    coverage = Coverage()
    for number in range(5):
        game = Game(script.maps(1, ()), rules, 1, number)
        game.play(90, saves=number == 3)
        coverage.add(game.soak.coverage)
    assert {"explore", "turn", "home"} <= set(coverage["mode"])
    assert {"shipped", "generated", "imported"} == {name.split()[0] for name in coverage["map"]}
    assert len(coverage["verb"]) >= 30 and coverage["refusal"].total() >= 20


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_hard_game_reaches_every_plight(rules, monkeypatch):
    monkeypatch.setattr(plights, "LATE_FLAGS", 5)
    coverage = Coverage()
    for number, hard in enumerate([list(plights.PLIGHTS), ["overloaded", "wounded"], ["late"]]):
        game = Game(script.maps(1, ()), rules, 1, number, hard)
        game.play(50, saves=False)
        coverage.add(game.soak.coverage)
    assert set(coverage["plight"]) == {"on the road", "overloaded", "starving", "wounded", "late"}


def cellar():
    """Silver underfoot, a shut chest, an orc with a purse out of sight, and a full strongbox and bank."""
    legend = {
        "L": {"items": [{"kind": "sp", "count": 30}]},
        "C": {"chest": {}, "items": ["pearl"]},
        "M": {"monsters": ["orc"]},
    }
    table = Table(
        "<L.C#M", party=[hero(pack={"ration": 3})], legend=legend, monsters={"orc": monster(carries=["gp"])}
    )
    ctx, state = table.ctx, table.state
    monsters.wake_lair(ctx, table.at("M"))
    state.bank = 1000
    state.town.strongbox.append(Item(ctx.new_id(), "rope"))
    state.journey.baggage.append(Item(ctx.new_id(), "pole"))
    return table


def bump(record, name, by):
    setattr(record, name, getattr(record, name) + by)


def also(monkeypatch, command, fault):
    """Seeds a fault: the command does what it should, and then this."""
    run = command.run
    monkeypatch.setattr(command, "run", lambda self, ctx: (run(self, ctx), fault(ctx)))


def broken_by(table, *requests):
    soak = Soak(table.session)
    with pytest.raises(Broken) as caught:
        for request in requests:
            soak.send(request)
    return caught.value.invariant


def test_without_a_seeded_fault_the_cellar_is_sound():
    soak = Soak(cellar().session)
    soak.save_and_load()
    for request in [{"do": verb} for verb in ("wait", "take", "stairs")] + [{"do": "buy", "kind": "torch"}]:
        soak.send(request, offered=True)
    assert soak.sound == 4 and soak.ctx.state.bank == 1000 + 300 - 1


FAULTS = {
    "conservation: a pack": lambda ctx: ctx.leader.items.pop(),
    "conservation: the floor": lambda ctx: bump(ctx.here.piles[2, 1][0], "count", 1),
    "conservation: a monster": lambda ctx: ctx.monsters[0].items.clear(),
    "conservation: a monster vanishes": lambda ctx: ctx.state.monsters.clear(),
    "conservation: a leaver's purse unsaid": lambda ctx: (
        monsters.dismiss(ctx, ctx.monsters, Leaving.RUNNING),
        ctx.events.clear(),
    ),
    "conservation: the dead keep hold": lambda ctx: setattr(ctx.monsters[0], "death", Death("a fall", 0)),
    "conservation: the baggage": lambda ctx: ctx.state.journey.baggage.clear(),
    "conservation: the strongbox": lambda ctx: bump(ctx.state.town.strongbox[0], "count", 1),
    "conservation: the bank": lambda ctx: bump(ctx.state, "bank", 1),
    "conservation: silver into gold": lambda ctx: setattr(ctx.here.piles[2, 1][0], "kind", "gp"),
    "conservation: eaten unsaid": lambda ctx: inventory.consume(ctx, "food"),
    "conservation: said uneaten": lambda ctx: ctx.emit("needs.eats", who="Ann", n=1),
    "conservation: a torch before its time": lambda ctx: inventory.use_up(ctx, "torch"),
    "conservation: a hoard twice": lambda ctx: ctx.leader.items.extend(
        inventory.create_loot(ctx, ctx.site.place((2, 1)).items)
    ),
    "clock: backward": lambda ctx: bump(ctx.state, "clock", -601),
    "rock: a member": lambda ctx: setattr(ctx.state, "trail", [(5, 1)]),
    "rock: a monster": lambda ctx: setattr(ctx.monsters[0], "at", (0, 0)),
    "ids: shared": lambda ctx: ctx.state.journey.baggage.append(replace(ctx.leader.items[0])),
    "ids: never given out": lambda ctx: setattr(ctx.leader.items[0], "id", 0),
    "counts: a debt": lambda ctx: setattr(ctx.state, "bank", -1),
    "counts: an empty stack": lambda ctx: setattr(ctx.leader.items[-1], "count", 0),
    "hit points: too many": lambda ctx: bump(ctx.leader, "hp", 1),
    "hit points: standing with none": lambda ctx: setattr(ctx.monsters[0], "hp", 0),
    "save: an event of the wrong type": lambda ctx: ctx.emit("stop.home", alert=1),
    "words: no text": lambda ctx: ctx.emit("unheard_of"),
    "words: an empty blank": lambda ctx: ctx.emit("light.lit", who="Ann"),
}


@pytest.mark.parametrize("name", FAULTS)
def test_a_seeded_fault_is_caught(name, monkeypatch):
    also(monkeypatch, walking_commands.Wait, FAULTS[name])
    assert broken_by(cellar(), {"do": "wait"}) == name.split(":")[0]


@pytest.mark.parametrize(
    "fault",
    [
        lambda ctx: bump(ctx.state, "bank", 1),
        lambda ctx: market_commands.hand_over(ctx, ctx.leader, "torch", 1),
    ],
)
def test_a_cause_explains_only_what_it_says(fault, monkeypatch):
    also(monkeypatch, market_commands.Buy, fault)
    assert broken_by(cellar(), {"do": "stairs"}, {"do": "buy", "kind": "torch"}) == "conservation"


def test_treasure_must_be_banked_at_its_worth(monkeypatch):
    also(monkeypatch, walking_commands.TakeStairs, lambda ctx: bump(ctx.state, "bank", -1))
    assert broken_by(cellar(), {"do": "take"}, {"do": "stairs"}) == "conservation"


def test_a_refusal_that_changes_something_is_caught(monkeypatch):
    def check(self, ctx):
        timekeeping.spend(ctx, 1)
        raise Refused("blocked")

    monkeypatch.setattr(lighting_commands.Light, "check", check)
    soak = Soak(cellar().session)
    with pytest.raises(Broken, match="no side effect"):
        soak.send({"do": "light"})


def test_a_dead_end_is_caught(monkeypatch):
    table = cellar()
    table.walk("e")
    monkeypatch.setattr(walking_commands.Move, "allowed", lambda self, ctx: False)
    assert broken_by(table, {"do": "wait"}) == "dead end"
    monkeypatch.setattr(type(table.state.pending), "commands", lambda self, ctx: [walking_commands.Move])
    with pytest.raises(Broken, match="dead end"):
        Chooser(random.Random(1), {}).legal(table.ctx)


def test_a_save_that_forgets_something_is_caught(monkeypatch):
    to_toml = saving.to_toml
    monkeypatch.setattr(saving, "to_toml", lambda session: to_toml(session).replace("bank = 1000\n", ""))
    with pytest.raises(Broken, match=r"save: .* in bank"):
        Soak(cellar().session).save_and_load()


def test_a_fault_leaves_a_save_and_the_command_that_shows_it(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)
    also(monkeypatch, walking_commands.Move, lambda ctx: 1 / 0)
    assert script.main(["--rules", "lotfp", "--game", "2", "--out", "faults"])
    report = capsys.readouterr().out
    assert "FAULT in lotfp game 2: ZeroDivisionError" in report
    assert "again: python benchmarks/soak.py --rules lotfp --seed 1 --game 2\n" in report
    *_, request, _, _, command, flag, path = shlex.split(report.split("next: ")[1].splitlines()[0])
    assert (command, flag) == ("pipe", "--load")
    with pytest.raises(ZeroDivisionError):
        restoring.load(tmp_path / path).send(json.loads(request))
