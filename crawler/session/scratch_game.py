"""A game that is played and then thrown away, such as a scene of the rulebook."""

from pathlib import Path

from crawler.session.autosave import Autosaver


class ScratchSaver(Autosaver):
    """Takes the place of an autosave, and writes nothing. Its `path` says only where a crash is reported."""

    is_kept = False

    def _use_file(self, path: Path) -> None:
        self.path = path
        self.pending = 0

    def catch_up(self) -> None:
        pass

    def write_snapshot(self) -> None:
        pass
