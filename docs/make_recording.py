"""Record the README's animation by pressing keys in the real game. Run it from the project's root.

A bot plays the start of a trip unseen, so that there is a map to show. Look at the result after any change
to that adventure or to the dice, and choose another seed or other keys if the scene has changed.
"""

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
SEED = 1
UNSEEN_COMMANDS = 45
SIZE = (104, 34)
KEYS = [("o", 2.0)]
"""Each key, and the seconds for which the screen that it leads to is shown."""
OPENING_SECONDS = 2.0
FRAME_SECONDS = 0.08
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
    palette = strip.quantize(255, Image.Quantize.MAXCOVERAGE)
    return [picture.quantize(palette=palette, dither=Image.Dither.NONE) for picture in pictures]


def trip_under_way() -> Session:
    session = Launch(ADVENTURE, seed=SEED).open()
    bot = make_bot("careful", BotSeat(session), SEED)
    for _ in range(UNSEEN_COMMANDS):
        bot.act()
    return session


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
