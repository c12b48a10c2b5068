"""Turning what the command line asked for into a game."""

import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from crawler.core.errors import InputError
from crawler.files.locations import saves_folder
from crawler.files.portable import namesake
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.content.adventure import Adventure
    from crawler.engine.model.company import Company
    from crawler.engine.model.creature import Creature
    from crawler.session.editions import Origin
    from crawler.session.session import Session

SEEDS = 2**31


@dataclass
class Launch:
    """The choices that start a game. The engine is imported late, to keep the title screen quick."""

    adventure: str | None = None
    rules: str | None = None
    seed: int | None = None
    options: dict[str, str] = field(default_factory=dict)
    packs: list[Path] = field(default_factory=list)
    load: str | None = None
    save_dir: Path = field(default_factory=saves_folder)
    quick: bool = False
    referee: bool = False
    made: "Adventure | None" = None
    """Imported or generated for this game, in place of a named adventure."""
    settings: dict[str, str] = field(default_factory=dict)
    """The settings that flags have changed for this run."""
    party_file: Path | None = None
    level: int | None = None
    """Of a party that is made for this game. None leaves it to the adventure."""

    def pick_seed(self) -> int:
        # Not `secrets`, whose hashing libraries would slow the title screen.
        return random.SystemRandom().randrange(SEEDS) if self.seed is None else self.seed

    def rules_id(self) -> str:
        from crawler.rules.registry import DEFAULT

        if self.party_file and not self.rules:
            from crawler.session.party_files import reading

            return reading.rules_of(self.party_file) or DEFAULT
        return self.rules or DEFAULT

    def read_company(self, adventure: "Adventure") -> "Company | None":
        """The company in the party file, if there is one. Raises `InputError` for a bad file or level."""
        from crawler.loading import assets

        if self.level and self.level > (most := assets.rule_set(self.rules_id(), adventure).top_level()):
            raise InputError(t("party_file.too_high", n=self.level, rules=self.rules_id(), most=most))
        if not self.party_file:
            return None
        from crawler.session.party_files import reading

        return reading.read(self.party_file, adventure, self.rules_id())

    def read_adventure(self) -> "Adventure":
        from crawler.loading import adventures

        if self.made:
            return adventures.with_packs(self.made, self.packs)
        return adventures.load(self.adventure or adventures.DEFAULT, self.packs)

    def check(self) -> None:
        """Find any fault in a new game's inputs before a screen opens."""
        from crawler.session.session import choose_options

        choose_options(self.rules_id(), self.options)
        self.read_company(self.read_adventure())

    def save_path(self, name: str) -> Path:
        """Finds a save from its path or the name of its slot."""
        for path in (Path(name), self.save_dir / name, namesake(self.save_dir / f"{name}.toml")):
            try:
                if path.is_file():
                    return path
            except OSError:
                continue
        raise InputError(t("session.no_such_save", name=name, folder=str(self.save_dir)))

    def _origin(self) -> "Origin":
        from crawler.loading import adventures
        from crawler.session.editions import Origin

        if self.made:
            return Origin()
        name = self.adventure or adventures.DEFAULT
        if name not in adventures.installed():
            name = str(Path(name).absolute())
        origin = Origin(name, [str(pack.absolute()) for pack in self.packs])
        # A path that is not Unicode cannot be written in a save.
        return origin if "".join([name, *origin.packs]).isprintable() else Origin()

    def open(self, party: "list[Creature] | None" = None) -> "Session":
        """Loads the save that was asked for, or else starts a new game."""
        from crawler.session.session import Session

        if self.load:
            from crawler.session import restoring

            session = restoring.load(self.save_path(self.load))
            saved = session.ctx.rules.id
            if self.rules is not None and self.rules != saved:
                raise InputError(t("session.other_rules", save=self.load, saved=saved, wanted=self.rules))
        else:
            adventure = self.read_adventure()
            company = None if party else self.read_company(adventure)
            seed = self.pick_seed()
            session = Session.start(
                adventure, self.rules_id(), seed, self.options, party, level=self.level, company=company
            )
            session.origin = self._origin()
        session.referee = self.referee
        return session
