"""Runs the real game with no terminal, and paints its screen as a picture.

Needs Pillow and the DejaVu Sans Mono font.
"""

import asyncio
import os
import tempfile
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from rich.style import Style
from textual.pilot import Pilot

from crawler.session.launch import Launch
from crawler.session.session import Session
from crawler.tui.app import CrawlerApp

IMAGES = Path(__file__).parent / "images"
FONT_SIZE = 15
CELL_WIDTH = 9
CELL_HEIGHT = 18
MARGIN = 8
SECONDS_BETWEEN_KEYS = 0.6
"""Long enough that the game does not drop a key as too hasty."""


@asynccontextmanager
async def playing(session: Session, size: tuple[int, int]) -> AsyncIterator[Pilot[None]]:
    launch = Launch(quick=True)
    app = CrawlerApp(launch, lambda app: app.play(launch, session))
    async with app.run_test(size=size) as pilot:
        await pilot.pause(SECONDS_BETWEEN_KEYS)
        yield pilot


async def press(pilot: Pilot[None], key: str) -> None:
    await pilot.press(key)
    await pilot.pause(SECONDS_BETWEEN_KEYS)


@cache
def paint_cell(character: str, style: Style) -> Image.Image:
    ink = (style.color.get_truecolor() if style.color else None) or (208, 208, 208)
    ground = (style.bgcolor.get_truecolor() if style.bgcolor else None) or (0, 0, 0)
    if style.reverse:
        ink, ground = ground, ink
    # A font's full block leaves seams between cells.
    cell = Image.new("RGB", (CELL_WIDTH, CELL_HEIGHT), ink if character == "█" else ground)
    ImageDraw.Draw(cell).text((0, 0), character, ink, font(is_bold=bool(style.bold)))
    return cell


@cache
def font(*, is_bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if is_bold else "DejaVuSansMono.ttf", FONT_SIZE)


def photograph(pilot: Pilot[None]) -> Image.Image:
    screen = pilot.app.screen
    columns, rows = screen.size
    size = (columns * CELL_WIDTH + 2 * MARGIN, rows * CELL_HEIGHT + 2 * MARGIN)
    picture = Image.new("RGB", size, pilot.app.current_theme.background)
    # Textual's only public screenshot is an SVG, whose cells depend on the viewer's fonts.
    for y, strip in enumerate(screen._compositor.render_strips()):
        cells = [(character, segment.style) for segment in strip for character in segment.text]
        for x, (character, style) in enumerate(cells):
            corner = (MARGIN + x * CELL_WIDTH, MARGIN + y * CELL_HEIGHT)
            picture.paste(paint_cell(character, style or Style()), corner)
    return picture


def run(script: Coroutine[None, None, None]) -> None:
    """Runs it with the default settings, and keeps its saves out of the player's own."""
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"CRAWLER_HOME": home, "COLORTERM": "truecolor"}
        os.environ.pop("NO_COLOR", None)
        asyncio.run(script)
