import pytest

from crawler.session import restoring, saving
from crawler.text.catalogue import words
from tests.support.lotfp_fights import ARMED, cited, fight
from tests.support.table import Table, hero, monster


def opening(table):
    """`first` if the foe struck before the party's first decision."""
    return "first" if table.rolls("fight.attack") else "second"


@pytest.mark.rule("fight.surprise", "class.elf")
@pytest.mark.parametrize(
    ("calling", "behaviour", "limit"),
    [("fighter", [], 2), ("elf", [], 1), ("fighter", ["ambusher"], 4), ("elf", ["ambusher"], 3)],
)
def test_the_surprised_lose_a_round(calling, behaviour, limit):
    for face in (limit, limit + 1):
        dice = {"fight.surprise": [face], "fight.attack": [1]}
        table = fight(party=[hero(calling)], foe=monster(behaviour=behaviour), dice=dice)
        assert opening(table) == ("first" if face == limit else "second")
        assert table.rolls("fight.surprise")[0].passed == (face == limit)


@pytest.mark.rule("fight.surprise", "class.elf")
def test_an_elf_acts_while_the_others_gape():
    table = fight("M@.", [hero(), hero("elf", "Wyn")], dice={"fight.surprise": [2]})
    assert (table.view.fight.round, table.ctx.actor.name) == (0, "Wyn")
    assert "class.elf" in cited(table)


@pytest.mark.rule("fight.surprise")
@pytest.mark.parametrize(("behaviour", "limit"), [([], 2), (["alert"], 1)])
def test_a_party_without_a_light_can_surprise(behaviour, limit):
    for face, round_ in ((limit, 0), (limit + 1, 1)):
        table = fight(
            "L@M", [hero(items={})], monster(behaviour=behaviour), dice={"fight.surprise": [6, face]}
        )
        assert table.view.fight.round == round_


@pytest.mark.rule("fight.surprise", "class.halfling")
def test_the_surprised_lose_dex_shield_and_a_halflings_luck():
    def blow(surprise):
        party = [hero("halfling", dex=13, items={"shield": 1})]
        order = (1, 6) if surprise > 2 else (6, 1)
        dice = {"fight.surprise": [surprise, 6], "fight.attack": [2]}
        roll = fight("L@M", party, order=order, dice=dice).rolls("fight.attack")[0]
        return roll.total, roll.check.needed

    assert blow(3) == (2 + 1, 12 + 2 + 1 + 1)
    assert blow(2) == (2 + 1 + 2, 12)


@pytest.mark.rule("fight.initiative-each")
def test_each_acts_on_their_own_segment():
    table = fight("M@.", [hero(), hero(name="Bob")], order=(2, 4, 3), dice={"fight.attack": [1]})
    assert (table.ctx.actor.name, opening(table)) == ("Bob", "second")
    clock = table.state.clock
    table.do("wait")
    assert (table.ctx.actor.name, opening(table)) == ("Ann", "first")
    table.load("fight.initiative-each", 6, 5, 4)
    table.do("wait")
    assert (table.ctx.actor.name, table.view.fight.round, table.state.clock) == ("Ann", 2, clock + 6)


@pytest.mark.rule("fight.initiative-side")
@pytest.mark.parametrize(("faces", "foe_is"), [([4, 3], "second"), ([3, 4], "first")])
def test_one_die_a_side(faces, foe_is):
    dice = {"fight.initiative-side": faces, "fight.attack": [1]}
    table = fight("M@.", [hero(), hero(name="Bob")], dice=dice, options={"initiative": "side"})
    assert (opening(table), len(table.rolls("fight.initiative-side"))) == (foe_is, 2)
    table.do("wait")
    assert (table.ctx.actor.name, opening(table)) == ("Bob", "second")


@pytest.mark.rule("fight.ties")
@pytest.mark.parametrize(
    ("faces", "foe_is", "together"),
    [([4, 4, 4], "second", False), ([5, 5, 5], "second", True), ([5, 5, 6], "first", False)],
)
def test_a_tie_goes_by_dex_modifier(faces, foe_is, together):
    table = fight(party=[hero(dex=13)], order=(3, 3), dice={"fight.ties": faces, "fight.attack": [1]})
    assert (opening(table), table.state.deferring) == (foe_is, together)


@pytest.mark.rule("fight.ties")
@pytest.mark.parametrize(("face", "times_told"), [(2, 0), (20, 1)])
def test_a_tie_is_told_only_when_someone_who_was_struck_still_acts(face, times_told):
    table = fight("M@.", [hero(items=ARMED)], monster(hp=40), (3, 3), {"fight.ties": [3, 3, 4]})
    assert table.state.deferring and "fight.together" not in table.kinds()
    table.load("fight.attack", face, 2)
    table.load("fight.initiative-each", 6, 1)
    table.do("attack", target=table.foes[0].id)
    assert table.kinds().count("fight.together") == times_told


@pytest.mark.rule("fight.ties")
@pytest.mark.parametrize(("dex", "hp_left"), [(10, 0), (13, 4)])
def test_tied_blows_fell_both(dex, hp_left):
    party = [hero(items=ARMED, hp=4, dex=dex), hero(name="Bob")]
    table = fight("M@.", party, monster(hp=4), (3, 1, 3), {"fight.ties": [3, 3, 4]})
    table.load("fight.attack", 20, 20)
    table.load("harm.damage", 4, 4)
    table.do("attack", target=table.foes[0].id)
    assert (table.foes, table.party[0].hp) == ([], hp_left)


@pytest.mark.rule("fight.initiative-each")
def test_two_bands_in_sight_both_fight_the_first_round():
    table = fight("N@M", order=(6, 1, 1), legend={"N": {"monsters": ["orc"]}})
    assert len(table.rolls("fight.initiative-each")) == 3
    assert {option.command["target"] for option in table.session.options(verbs=["attack"])} == {
        foe.id for foe in table.foes
    }


def struck(calling="fighter", policy="ask", face=14):
    party = [hero(calling, parry=policy)]
    dice = {"fight.attack": [face], "harm.damage": [3]}
    return fight(party=party, order=(1, 6, 6, 1), dice=dice)


@pytest.mark.rule("fight.parry")
@pytest.mark.parametrize(
    ("calling", "ac"),
    [
        ("fighter", 16),
        ("dwarf", 16),
        ("elf", 16),
        ("cleric", 14),
        ("specialist", 14),
        ("magic-user", 14),
        ("halfling", 16),
    ],
)
def test_a_parry_costs_the_round(calling, ac):
    for face, hp in ((ac - 2, 10), (ac - 1, 7)):
        table = struck(calling, face=face)
        table.do("parry")
        assert (table.party[0].hp, table.view.fight.round) == (hp, 2)


@pytest.mark.rule("fight.parry")
def test_ask_always_and_never():
    always, never, ask = (struck(policy=policy) for policy in ("always", "never", "ask"))
    assert (always.party[0].hp, always.view.fight.round) == (10, 2)
    assert (never.party[0].hp, never.view.fight.round, never.view.mode) == (7, 1, "turn")
    assert (ask.party[0].hp, ask.view.mode) == (10, "question")
    ask.do("decline")
    assert (ask.party[0].hp, ask.view.fight.round, ask.view.mode) == (7, 1, "turn")


@pytest.mark.rule("fight.parry")
def test_no_parry_after_acting_or_moving():
    table = fight(party=[hero(parry="ask")], order=(6, 1, 6, 1))
    table.load("fight.attack", 1, 1)
    table.do("attack", target=table.foes[0].id)
    assert (len(table.rolls("fight.attack")), table.view.mode) == (2, "turn")
    table = fight(".@M")
    table.do("move", dir="w")
    assert table.refusal("parry") == "moved_already"


@pytest.mark.rule("fight.parry")
@pytest.mark.parametrize(("answer", "hp"), [("parry", 10), ("decline", 7)])
def test_a_parry_offer_survives_saving(tmp_path, answer, hp):
    table = struck()
    saving.save(table.session, tmp_path / "mid.toml")
    loaded = restoring.load(tmp_path / "mid.toml")
    assert loaded.send({"do": answer}).events == table.do(answer)
    assert (loaded.ctx.state, loaded.ctx.leader.hp) == (table.state, hp)


# The sensible round


def test_it_holds_fire_when_a_friend_is_in_the_way():
    def arrows_left(grid):
        party = [hero(items=ARMED), hero(name="Bob", items={"short-bow": 1, "arrow": 5})]
        table = fight(grid, party, order=(2, 6, 1, 6, 5, 1))
        table.do("auto")
        return table.item("arrow").count

    assert (arrows_left("LM@."), arrows_left("L.@...M")) == (5, 4)


def test_it_stops_at_a_casualty():
    party = [hero(), hero(name="Bob"), hero(name="Cy", hp=2)]
    table = fight("M.@.", party, order=(1, 2, 6, 4), dice={"fight.attack": [1, 20], "harm.damage": [2]})
    table.do("auto")
    assert (table.party[2].hp, table.view.fight.round, table.ctx.actor.name) == (0, 1, "Bob")


GROUNDS = {
    "corridor": ".....@.....M...",
    "doorway": "......#....\n.....@'..M.\n......#....",
    "bend": "....@....M\n#########.\n#########.",
    "pillars": ".....*....\n..@..*..M.\n..........\n.....*....",
}


def belongings(party):
    counts = {}
    for item in (item for who in party for item in who.items if item.kind not in ("arrow", "bullet")):
        counts[item.kind] = counts.get(item.kind, 0) + item.count
    return counts


@pytest.mark.parametrize("ground", GROUNDS)
@pytest.mark.parametrize("reach", [5, 10, 30])
@pytest.mark.parametrize("seed", range(2))
def test_it_finishes_fights_and_spends_nothing(ground, reach, seed):
    party = [
        hero("magic-user", "Mo", hp=200, items={"dart": 3, "torch": 1, "tinderbox": 1, "salve": 1}),
        hero("cleric", "Os", hp=200, items={"mace": 1, "paper": 1, "ink": 1, "salve": 1}),
        hero(hp=200, items={"sword": 1, "shield": 1, "leather": 1, "dagger": 1}, parry="ask"),
        hero("elf", "Wyn", hp=200, items={"spear": 1, "short-bow": 1, "arrow": 3, "leather": 1}),
    ]
    before = belongings(party)
    foe = monster(hp=6, attacks=[{"name": "poke", "damage": 1, "feet": reach}])
    legend = {"M": {"monsters": [{"kind": "orc", "count": 3}]}}
    table = Table(GROUNDS[ground], party=party, legend=legend, monsters={"orc": foe}, seed=seed)
    while not table.state.fight:
        table.walk("e")
    for _ in range(40):
        if table.state.fight:
            table.do("auto")
            strays = [e for e in table.events if e.rule == "fight.into-melee"]
            assert not [e for e in strays if e.phrase.params["who"] in ("Mo", "Os", "Ann", "Wyn")]
    assert (table.state.fight, table.foes) == (None, [])
    assert belongings(table.party) == before


@pytest.mark.rule("fight.surprise")
def test_the_partys_surprise_roll_is_labelled_as_its_own():
    assert "the party" in words(fight().rolls("fight.surprise")[0].check.label)
