"""A theme fitted to the player's settings and to the colours that the terminal has."""

from functools import cached_property

from msgspec.structs import asdict, replace
from rich.style import Style
from textual.color import Color
from textual.theme import Theme as TextualTheme

from crawler.tui.theme import colour, themes
from crawler.tui.theme.colour import SIXTEEN, Depth
from crawler.tui.theme.settings import Settings
from crawler.tui.theme.themes import Theme, Tile

PRESS = "press:"
"""A style name that ends in `press:enter` marks text on which a click presses Enter."""

FAINT_CONTRAST = 3.0
_TEXT_COLOURS = ("plain", "quiet", "prose", "title", "key", "good", "warning", "danger", "magic")

# With no colour, these stand for the terminal's own ground and letters, for dim letters, and for reversed.
BLANK = "#000000"
FULL = "#ffffff"
DIM = "#999999"
REVERSED = "#444444"
_WITHOUT_COLOUR = {
    **dict.fromkeys(("page", "panel", "shadow", "ink_ground", "searched"), BLANK),
    **dict.fromkeys(("faint", "frame", "ink", "ink_wall", "memory"), DIM),
    "chosen": REVERSED,
}


class Look(Theme):
    """The theme as everything draws with it. Its colours are RGB until `colour_filter.py` converts them."""

    depth: Depth = "true"
    flat: bool = False
    """One level of light, and as few changes of colour along a row of the map as will do."""
    workings: bool = True
    rule_ids: bool = True

    @cached_property
    def named(self) -> dict[str, Color]:
        return {name: Color.parse(value) for name, value in self.colours.items()}

    @property
    def shaded(self) -> bool:
        """Whether light falls off with distance, and tints wash over the ground."""
        return not self.flat and self.depth in ("true", "256")

    @cached_property
    def _styles(self) -> dict[str, Style]:
        return {}

    def style(self, name: str) -> Style:
        """The style that a span names, such as `danger`, `bold title` or `plain on chosen`."""
        if name not in self._styles:
            appearance, _, key = name.partition(PRESS)
            words = appearance.split()
            emphasis = [self.emphasis.get(word, "") for word in words]
            colours = [self.colours.get(word, word) for word in words]
            style = Style.parse(" ".join([*emphasis, *colours]))
            self._styles[name] = style + Style.from_meta({PRESS: key}) if key else style
        return self._styles[name]

    def textual_theme(self, name: str) -> TextualTheme:
        colours = self.colours
        return TextualTheme(
            name=name,
            primary=colours["title"],
            secondary=colours["frame"],
            foreground=colours["plain"],
            background=colours["page"],
            surface=colours["panel"],
            panel=colours["chosen"],
            warning=colours["warning"],
            error=colours["danger"],
            success=colours["good"],
            dark=self.named["page"].brightness < 0.5,
        )


def _in_256(theme: Theme) -> Theme:
    """Text is fitted to the selected row, which is the hardest ground that it stands on."""
    own = {name: Color.parse(value) for name, value in theme.colours.items()}
    fitted = {name: colour.nearest(own[name], "256") for name in ("page", "panel", "chosen", "frame")}
    for name in (*_TEXT_COLOURS, "faint"):
        ratio = FAINT_CONTRAST if name == "faint" else theme.contrast.figure
        fitted[name] = colour.legible(own[name], fitted["chosen"], ratio, "256")
    return replace(theme, colours=theme.colours | {name: value.hex for name, value in fitted.items()})


def _in_sixteen(theme: Theme) -> Theme:
    """What `[sixteen]` does not name keeps its hue and loses its ground."""

    def fitted(name: str, tile: Tile) -> Tile:
        if name not in theme.sixteen.tiles:
            return replace(tile, ground="")
        letters, _, ground = theme.sixteen.tiles[name].partition(" on ")
        return replace(tile, colour=SIXTEEN[letters].hex, ground=ground and SIXTEEN[ground].hex)

    return replace(
        theme,
        colours=theme.colours | {name: SIXTEEN[value].hex for name, value in theme.sixteen.colours.items()},
        flame=FULL,
        light=[1.0] * len(theme.light),
        tiles={name: fitted(name, tile) for name, tile in theme.tiles.items()},
    )


def _without_colour(theme: Theme) -> Theme:
    return replace(
        theme,
        colours={name: _WITHOUT_COLOUR.get(name, FULL) for name in theme.colours},
        flame=FULL,
        light=[1.0] * len(theme.light),
        tiles={
            name: replace(tile, colour=FULL, ground="", ink=tile.ink and FULL)
            for name, tile in theme.tiles.items()
        },
    )


def make_look(settings: Settings, terminal: Depth = "true", *, needs_ascii: bool = False) -> Look:
    flat = settings.lighting == "flat"
    # A colour out of 256 is sent in half the bytes.
    automatic: Depth = "256" if flat and terminal == "true" else terminal
    depth = automatic if settings.colours == "auto" else settings.colours
    theme = themes.read(settings.theme, in_ascii=settings.ascii or needs_ascii)
    if depth != "true":
        theme = {"256": _in_256, "16": _in_sixteen, "none": _without_colour}[depth](theme)
    return Look(
        **asdict(theme), depth=depth, flat=flat, workings=settings.workings, rule_ids=settings.rule_ids
    )
