"""The settings, beside a sample of the map that changes with them."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING, Any, get_args

from msgspec.structs import fields, replace
from rich.console import Group, RenderableType
from rich.text import Text

from crawler.core.errors import InputError
from crawler.engine.scene import Figure
from crawler.files import shipped
from crawler.files.locations import ASSETS
from crawler.text.catalogue import clean, t
from crawler.tui.input import keymap
from crawler.tui.theme import settings, spans, terminal, themes
from crawler.tui.theme.look import Look
from crawler.tui.theme.settings import Settings
from crawler.tui.theme.spans import Line
from crawler.tui.widgets import tiles
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

_LIGHT = {"m": tiles.INKED, "r": tiles.REMEMBERED, **{str(n): n for n in range(1, themes.LIGHT_LEVELS + 1)}}


@cache
def _sample_cells() -> list[list[tiles.Cell]]:
    sample = shipped.read(ASSETS / "sample-map.toml")

    def cell(sign: str, light: str) -> tiles.Cell:
        what = sample["legend"][sign]
        figure = Figure(what["figure"], sign) if "figure" in what else None
        return tiles.Cell(what.get("tile", "floor"), _LIGHT.get(light, 0), figure, what.get("tint", ""))

    return [list(map(cell, *rows)) for rows in zip(sample["grid"], sample["light"], strict=True)]


def _sample_log(look: Look) -> list[Line]:
    hit = styled(t("settings.sample.hit"), "good")
    if look.workings:
        hit.append((f" {t('settings.sample.roll')}", "quiet"))
    if look.rule_ids:
        hit.append((f" [{t('settings.sample.rule')}]", "faint"))
    tones = [(f"{t(f'settings.sample.{tone}')} ", tone) for tone in ("warning", "danger", "magic")]
    return [hit, tones]


def _choices(name: str) -> list[Any]:
    kind = next(field.type for field in fields(Settings) if field.name == name)
    return list(themes.files()) if name == "theme" else list(get_args(kind)) or [True, False]


class SettingsScreen(ListDetailScreen):
    hint = "settings"

    def __init__(self) -> None:
        super().__init__(t("settings.title"))
        self.fault = ""
        self.passed_over = ""
        """A broken theme that was tried last, so that the next try goes beyond it."""

    def _value(self, name: str) -> str:
        value = getattr(self.crawler.settings, name)
        if name == "theme":
            return clean(self.look.name)
        if name == "ascii" and not value and terminal.needs_ascii():
            return t("settings.value.auto", now=t("settings.value.on"))
        if value == "auto":
            return t("settings.value.auto", now=t(f"settings.value.{self.look.depth}"))
        if isinstance(value, bool):
            value = "on" if value else "off"
        return t(f"settings.value.{value}")

    def entries(self) -> list[Entry]:
        rows = [
            Entry(
                styled(t(f"settings.{field.name}")),
                styled(self._value(field.name), "magic"),
                value=field.name,
            )
            for field in fields(Settings)
        ]
        keys = t("settings.keys_own", n=n) if (n := keymap.changed()) else t("settings.keys_usual")
        return [*rows, Entry(styled(t("settings.keys")), styled(keys, "magic"), self._read_keys, "keys")]

    def _read_keys(self) -> None:
        faults = keymap.load()
        self.crawler.apply_settings(self.crawler.settings)
        self.reload()
        if faults:
            self.crawler.report_faults(faults)

    def detail(self, entry: Entry) -> RenderableType:
        look = self.look
        where = self.crawler.explain(InputError(str(keymap.path())))
        about = clean(look.text) if entry.value == "theme" else t(f"settings.{entry.value}_text", path=where)
        rows = (Text.assemble(*(tiles.drawn(look, cell) for cell in row)) for row in _sample_cells())
        note = styled(self.fault, "warning") if self.fault else styled(about, "prose")
        return Group(*rows, spans.rich(look, [], *_sample_log(look), [], note))

    def _change(self, name: str, by: int) -> None:
        app = self.crawler
        choices = _choices(name)
        now = getattr(app.settings, name)
        if name == "theme" and self.passed_over:
            now = self.passed_over
        value = choices[(choices.index(now) + by) % len(choices) if now in choices else 0]
        self.fault = ""
        self.passed_over = value if name == "theme" else ""
        try:
            app.apply_settings(replace(app.settings, **{name: value}))
            settings.save(name, value)
        except InputError as fault:
            self.fault = app.explain(fault)
        self.reload()

    def choose(self, entry: Entry) -> None:
        if entry.action:
            entry.action()
        else:
            self._change(entry.value, 1)

    def pressed(self, key: str) -> bool:
        self.fault = ""
        by = keymap.sideways(key)
        if not by or not self.current or self.current.action:
            return super().pressed(key)
        self._change(self.current.value, by)
        return True


def open_settings(app: CrawlerApp) -> None:
    app.push_screen(SettingsScreen())
