"""One company's life: three trips, with all that happens between them."""

import pytest

from crawler.session import restoring, saving
from tests.support.table import LIT, Table, hero

DOOM = {"name": "block", "mechanism": "a wire", "text": "Crash.", "clue": "Dust.", "effects": [{"do": "die"}]}
LEGEND = {
    "$": {"items": [{"kind": "gp", "count": 120}]},
    "^": {"trap": "doom"},
}


@pytest.mark.rule("town.company", "work.scroll")
def test_three_expeditions_with_a_death_a_recruit_a_level_and_a_scroll(tmp_path):
    party = [hero(), hero("cleric", "Osric", items=LIT | {"holy-symbol": 1})]
    table = Table("#<...$.^.#", party=party, legend=LEGEND, traps={"doom": DOOM})

    table.walk("e e e")
    table.do("take")
    table.walk("e e e")
    assert table.party[0].death
    table.do("take")
    table.do("home")
    table.do("stairs")
    (ann,), (osric,) = table.state.fallen, table.party
    assert (ann.name, ann.death.clue) == ("Ann", "Dust.")
    assert (osric.level, osric.xp) == (2, 3499), "6,000 XP, held to one short of a second level"

    table.do("recruit", candidate=0)
    table.do("work", who=osric.id, job="scroll", spell="cure-light-wounds", days=11)
    table.do("lodge")
    table.do("delve")
    assert len(table.ctx.walkers) == 2

    scroll = next(item for item in osric.items if item.charm)
    osric.hp = 1
    table.load("harm.damage", 1)
    table.do("invoke", item=scroll.id, name="cure-light-wounds", who=osric.id, target=osric.id)
    assert osric.hp > 1 and scroll not in osric.items
    table.do("stairs")
    table.do("rest")
    table.do("delve")
    table.do("stairs")

    assert (table.view.mode, table.state.expeditions, osric.hp) == ("home", 3, osric.max_hp)
    saving.save(table.session, tmp_path / "game.toml")
    assert restoring.load(tmp_path / "game.toml").ctx.state == table.state
