"""Record the README's animation by pressing keys in the real game. Run it from the project's root.

A bot plays unseen as far as one stuck door, so that there is a map to show. Look at the result after a change
to that adventure, the bot or the dice, and choose another seed or other keys if the scene has changed.
"""

from collections import Counter
from itertools import chain, product
from unittest.mock import patch

import camera
from PIL import Image
from textual.pilot import Pilot

from crawler.session.launch import Launch
from crawler.session.session import Session
from crawler.sim.bots import make_bot
from crawler.sim.seat import BotSeat
from crawler.tui.app import CrawlerApp
from crawler.tui.play import round_animation

ADVENTURE = "campaign"
SEED = 14
ROOM = "The Waiting Room"
MOST_UNSEEN_COMMANDS = 400
SIZE = (104, 34)
KEYS = [
    ("enter", 3.0),  # what can be done at a stuck door, with the odds
    ("enter", 4.0),  # force it, and the drill holds the doorway
    ("O", 1.5),
    ("a", 0.8),
    ("enter", 0.8),  # all on one foe
    ("f", 2.5),
    ("f", 3.5),  # the round stops, since the shooter will not come
    ("v", 4.0),  # the last blow, worked out
    ("escape", 0.5),
    ("m", 3.0),
]
"""Each key, and the seconds for which the screen that it leads to is shown."""
OPENING_SECONDS = 2.0
FRAME_SECONDS = 0.08
COLOURS = 255
MOST_GROUNDS = 170
MOST_BYTES = 1_000_000


class Recording:
    def __init__(self) -> None:
        self.pictures: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def seconds(self) -> float:
        return sum(self.milliseconds) / 1000

    def add(self, pilot: Pilot[None], seconds: float) -> None:
        self.pictures.append(camera.photograph(pilot))
        self.milliseconds.append(round(seconds * 1000))

    async def press(self, pilot: Pilot[None], key: str, seconds: float) -> None:
        await camera.press(pilot, key)
        while getattr(pilot.app.screen, "animation", None):
            self.add(pilot, FRAME_SECONDS)
            await pilot.pause(3 * round_animation.TICK_SECONDS)
        await pilot.pause(camera.SECONDS_BETWEEN_KEYS)
        self.add(pilot, seconds)

    def save(self) -> None:
        path = camera.IMAGES / "recording.gif"
        first, *rest = in_one_palette(self.pictures)
        first.save(path, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)
        if path.stat().st_size > MOST_BYTES:
            raise SystemExit(f"{path} is over {MOST_BYTES:,} bytes. Record fewer keys.")


def in_one_palette(pictures: list[Image.Image]) -> list[Image.Image]:
    """With a palette in common, a GIF stores only what changes from one picture to the next."""
    width, height = pictures[0].size
    strip = Image.new("RGB", (width, height * len(pictures)))
    for number, picture in enumerate(pictures):
        strip.paste(picture, (0, number * height))
    # Left to itself, the quantizer spends its colours on the edges of letters, and turns lit floors green.
    corners = product(
        range(camera.MARGIN, width, camera.CELL_WIDTH), range(camera.MARGIN, height, camera.CELL_HEIGHT)
    )
    seen = Counter(picture.getpixel(corner) for corner in corners for picture in pictures)
    grounds = [colour for colour, _ in seen.most_common(MOST_GROUNDS)]
    letters = strip.quantize(COLOURS - len(grounds), Image.Quantize.MAXCOVERAGE)
    palette = Image.new("P", (1, 1))
    palette.putpalette([*chain(*grounds), *letters.getpalette()])
    return [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]


def trip_under_way() -> Session:
    session = Launch(ADVENTURE, seed=SEED).open()
    bot = make_bot("careful", BotSeat(session), SEED)
    for _ in range(MOST_UNSEEN_COMMANDS):
        if session.view().room == ROOM and session.options(verbs=["force"]):
            return session
        bot.act()
    raise SystemExit(f"The bot came to no stuck door in {ROOM}. Choose another seed.")


async def main() -> None:
    recording = Recording()
    # Rounds play out by the recording's clock, so that a slow machine drops no frame.
    with (
        patch.object(CrawlerApp, "animates", True),
        patch.object(round_animation, "monotonic", recording.seconds),
    ):
        async with camera.playing(trip_under_way(), SIZE) as pilot:
            recording.add(pilot, OPENING_SECONDS)
            for key, seconds in KEYS:
                await recording.press(pilot, key, seconds)
    recording.save()


if __name__ == "__main__":
    camera.run(main())
