"""What a player may ask of a random dungeon, and the dungeon of the day."""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import NamedTuple

from crawler.core.errors import InputError
from crawler.loading import adventures
from crawler.session.launch import SEEDS, Launch
from crawler.text.catalogue import t

SIZES = ("small", "medium", "large")
NUMBERS = {"depth": range(1, 7), "level": range(1, 11), "seed": range(SEEDS)}


class Setting(NamedTuple):
    name: str
    label: str
    value: str
    about: str


@dataclass
class DungeonRequest:
    seed: int
    size: str = "medium"
    depth: int = 3
    level: int = 1

    def settings(self) -> list[Setting]:
        return [
            Setting(
                name, t(f"random_dungeon.{name}"), str(getattr(self, name)), t(f"random_dungeon.{name}_text")
            )
            for name in ("size", *NUMBERS)
        ]

    def next_size(self) -> None:
        self.size = SIZES[(SIZES.index(self.size) + 1) % len(SIZES)]

    def set_number(self, name: str, text: str) -> None:
        """Raises `InputError`, and changes nothing, if the text is not a number in range."""
        allowed = NUMBERS[name]
        text = text.strip()
        if not (text.isdecimal() and len(text) <= len(str(SEEDS)) and int(text) in allowed):
            what = t(f"random_dungeon.{name}")
            raise InputError(
                t("random_dungeon.bad_number", what=what, least=allowed[0], most=str(allowed[-1]))
            )
        setattr(self, name, int(text))

    def launch(self, launch: Launch) -> Launch:
        """Makes the dungeon, with the launch's packs."""
        # Imported late, because the generator would slow every start.
        from crawler.authoring.generating import generate

        extra = adventures.load_packs(launch.packs) if launch.packs else None
        made = generate(self.seed, self.depth, self.level, extra, size=self.size)
        return replace(launch, seed=self.seed, made=made, level=None)


def first_request(launch: Launch) -> DungeonRequest:
    return DungeonRequest(launch.pick_seed(), level=launch.level or 1)


def question(name: str) -> str:
    allowed = NUMBERS[name]
    return t("random_dungeon.ask", what=t(f"random_dungeon.{name}"), least=allowed[0], most=str(allowed[-1]))


def today() -> date:
    """At Greenwich, so that the day changes at one moment for everyone."""
    return datetime.now(UTC).date()


def dungeon_of_the_day(launch: Launch, day: date) -> Launch:
    """Its seed is the date. Packs are left out, since they would make it another dungeon."""
    return DungeonRequest(int(f"{day:%Y%m%d}")).launch(replace(launch, packs=[]))
