"""What the tavern says of those who are looking for a company."""

import pytest

from crawler.loading import assets
from crawler.text.catalogue import words
from tests.support.table import Table


@pytest.mark.parametrize("rules", ["lotfp", "d12"])
def test_a_recruit_is_listed_with_their_spells(rules):
    table = Table("<.", rules=rules, party=assets.rule_set(rules).ready_party()[:1])
    table.do("stairs")
    ready = table.ctx.rules.ready_party()
    table.state.town.candidates = ready
    casters = 0
    for number, who in enumerate(ready):
        names = [table.ctx.things.spells[spell].name for spell in who.spells]
        names += [spell.name for spell in table.ctx.rules.learned_spells(who)]
        detail = words(table.quote("recruit", candidate=number).detail)
        assert detail.startswith("casts") == bool(names)
        assert all(name in detail for name in names)
        casters += bool(names)
    assert 0 < casters < len(ready)
