"""Which layout each level of a dungeon gets."""

from collections import Counter

from crawler.authoring.generating.tables import tables
from crawler.authoring.stocking.rng import Rng
from crawler.authoring.stocking.tables import LevelTheme


class LayoutChooser:
    """Gives a level a layout that suits its theme, is unlike the level above, and has been used least."""

    def __init__(self, rng: Rng) -> None:
        self._rng = rng
        self._used: Counter[str] = Counter()
        self._last_family = ""

    def choose(self, theme: LevelTheme) -> str:
        layouts = tables().layouts
        fitting = [
            name
            for name, style in layouts.items()
            if style.suits(theme) and (style.family or name) != self._last_family
        ]
        least = min(self._used[name] for name in fitting)
        name = self._rng.weighted(
            {name: layouts[name].weight for name in fitting if self._used[name] == least}
        )
        self._used[name] += 1
        self._last_family = layouts[name].family or name
        return name
