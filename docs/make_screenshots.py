"""Redraw the still pictures in docs/images/ from the real game. Run it from the project's root."""

import camera
from make_recording import trip_under_way

from crawler.authoring import lessons
from crawler.session import lesson_games
from crawler.session.launch import Launch
from crawler.session.session import Session
from crawler.sim.bots import make_bot
from crawler.sim.seat import BotSeat


def lesson_at(beat_id: str) -> Session:
    lesson, adventure = lessons.load("quarter-hour")
    number = [beat.id for beat in lesson.beats].index(beat_id)
    return lesson_games.start(lesson, adventure, number)


async def shoot(name: str, session: Session, keys: list[str], size: tuple[int, int] = (100, 30)) -> None:
    async with camera.playing(session, size) as pilot:
        for key in keys:
            await camera.press(pilot, key)
        camera.photograph(pilot).save(camera.IMAGES / f"{name}.png", optimize=True)


def home_from_a_first_trip() -> Session:
    session = Launch("starter", seed=2).open()
    bot = make_bot("careful", BotSeat(session), 2)
    while session.view().mode != "home" and bot.act():
        pass
    return session


async def main() -> None:
    await shoot("screenshot", trip_under_way(), ["e", "f"], size=(120, 40))
    await shoot("lesson", lesson_at("trap"), [])
    await shoot("town", home_from_a_first_trip(), [])
    await shoot("referee", Launch("starter", seed=3).open(), ["&", "s", "escape"], size=(120, 40))


if __name__ == "__main__":
    camera.run(main())
