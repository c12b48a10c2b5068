"""Stocking puts a front before a shooter or a caster, within the level's budget."""

import pytest

from crawler.authoring.stocking.monsters import MonsterPicker, effective_threat
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import tables
from crawler.authoring.stocking.theme_content import theme_things
from crawler.content.effects import lots


@pytest.mark.parametrize("wandering", [False, True])
def test_some_bands_are_a_leader_who_keeps_back_and_a_front(wandering):
    kinds = theme_things().monsters
    danger = tables().danger(2, 0)
    theme = next(iter(tables().themes.values()))
    bands = []
    for seed in range(40):
        picker = MonsterPicker(kinds, theme, danger, Rng(seed))
        if wandering:
            bands += [[line, *lots(line.retinue)] for line in lots(picker.wandering().table)]
        else:
            bands.append(lots(picker.band(100)))
    mixed = [band for band in bands if len(band) > 1]
    assert 0 < len(mixed) < len(bands)
    for back, front in mixed:
        assert (back.leader, kinds[back.kind].fights_from_afar) == (True, True)
        assert not kinds[front.kind].fights_from_afar
        assert (
            sum(effective_threat(kinds, kinds[lot.kind]) * lot.count for lot in (back, front)) <= danger.band
        )
