"""Checking a player's theme for what its types cannot rule out: bad names, colours and glyph widths."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from rich.cells import cell_len

from crawler.loading.toml_file import TomlFile
from crawler.loading.validation import did_you_mean
from crawler.text.catalogue import clean, t
from crawler.tui.theme.colour import SIXTEEN

if TYPE_CHECKING:
    from crawler.tui.theme.themes import Data, Theme, Tile

TILE_WIDTH = 2
"""A cell of the map is two columns wide, so that it looks square."""


class ThemeChecker:
    """Notes each fault in the file. Only the names that the default theme uses are known."""

    def __init__(self, file: TomlFile, default: Data) -> None:
        self.file = file
        self.default = default

    def check(self, theme: Theme) -> None:
        for table in ("colours", "tints", "marks", "tiles"):
            self._check_names(getattr(theme, table), self.default[table], table)
        self._check_names(theme.emphasis, self.default["colours"], "emphasis")
        self._check_colour(theme.flame, "flame")
        for table in ("colours", "tints"):
            for name, value in getattr(theme, table).items():
                self._check_colour(value, table, name)
        for name, mark in theme.marks.items():
            # A theme with no half block leaves that mark empty.
            if mark or name != "half":
                self._check_width(mark, 1, "marks", name)
        for old, new in theme.swaps.items():
            self._check_width(old if len(old) == 1 else "", 1, "swaps", old)
            self._check_width(new, 1, "swaps", old)
        for name, tile in theme.tiles.items():
            self._check_tile(name, tile)
        if any(clean(row) != row for row in theme.banner):
            self.file.complain(("banner",), t("theme.banner"))
        self._check_sixteen(theme)

    def _check_tile(self, name: str, tile: Tile) -> None:
        self._check_width(tile.glyph, TILE_WIDTH, "tiles", name, "glyph")
        self._check_colour(tile.colour, "tiles", name, "colour")
        if tile.small:
            self._check_width(tile.small, 1, "tiles", name, "small")
        for part in ("ground", "ink"):
            if value := getattr(tile, part):
                self._check_colour(value, "tiles", name, part)
        for part in ("mapped", "remembered"):
            if value := getattr(tile, part):
                self._check_width(value, TILE_WIDTH, "tiles", name, part)

    def _check_sixteen(self, theme: Theme) -> None:
        self._check_names(theme.sixteen.colours, self.default["colours"], "sixteen", "colours")
        for name, value in theme.sixteen.colours.items():
            self._check_one_of_sixteen(value, "sixteen", "colours", name)
        self._check_names(theme.sixteen.tiles, self.default["tiles"], "sixteen", "tiles")
        for name, value in theme.sixteen.tiles.items():
            for word in value.split(" on ", maxsplit=1):
                self._check_one_of_sixteen(word, "sixteen", "tiles", name)

    def _check_names(self, given: Data, known: Data, *table: str) -> None:
        for name in given:
            if name not in known:
                guess = did_you_mean(name, known)
                message = t("theme.no_such", name=name, table=".".join(table), guess=guess)
                self.file.complain((*table, name), message)

    def _check_colour(self, value: str, *key: str) -> None:
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", value):
            self.file.complain(key, t("theme.not_a_colour", where=".".join(key), value=value))

    def _check_one_of_sixteen(self, value: str, *key: str) -> None:
        if value not in SIXTEEN:
            guess = did_you_mean(value, SIXTEEN)
            self.file.complain(key, t("theme.not_of_sixteen", value=value, guess=guess))

    def _check_width(self, value: str, wanted: int, *key: str) -> None:
        if cell_len(value) != wanted or clean(value) != value:
            self.file.complain(key, t("theme.width", where=".".join(key), n=wanted))
