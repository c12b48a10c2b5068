"""The live game as the screens hand it to one another."""

from collections.abc import Callable

from crawler.core.errors import InputError
from crawler.frontend.live_game import LiveGame
from crawler.frontend.spell_menu import SpellMenu
from crawler.session.autosave import Autosaver
from crawler.tui.play.command_menus import LETTERS


class GameOnScreen(LiveGame):
    def __init__(
        self, autosaver: Autosaver, warn: Callable[[InputError], object], open_screen: Callable[[str], None]
    ) -> None:
        super().__init__(autosaver, warn)
        self.open_screen = open_screen
        """Opens a screen by the name of its key's action."""
        self.wants_referee_keys = False
        self.levels_shown: object = None
        """The homecoming whose new levels have had their screen."""
        self.notebook_section = "clues"
        """Where the notebook will open."""
        self.spell_menu = SpellMenu(LETTERS)
        self.skill_menu = SpellMenu(LETTERS, "skill")

    @property
    def has_referee_keys(self) -> bool:
        """Whether rewind and redo work on the map. A player must not use them by a slip of the hand."""
        return self.wants_referee_keys or self.session.assisted
