"""Every screen that is opened by name: from a key, the pause menu, the palette or the title screen.

A screen's module is imported only when it is first opened, so the title screen starts without the engine.
`docs/developing/adding-a-screen.md` has the steps for a new one.
"""

from __future__ import annotations

from collections.abc import Callable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, NamedTuple, cast

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp


class ScreenEntry(NamedTuple):
    opener: str
    """The function that opens it, as `module:function` under `crawler.tui`. It is given the app."""
    in_town: bool = False
    """Its key works in town as it does on the map."""
    in_pause_menu: bool = False
    """It is in the pause menu's list of screens, which is how the mouse reaches it."""


# A name that is also in [screens] of `assets/keys.toml` has that key, and a row in the help and the palette.
# One that is in [title] has a row on the title screen.
SCREENS = {
    "pack": ScreenEntry("party.pack:open_pack", in_town=True, in_pause_menu=True),
    "party": ScreenEntry("party.party_screen:open_party", in_town=True, in_pause_menu=True),
    "level_map": ScreenEntry("play.level_map:open_level_map", in_pause_menu=True),
    "spellbook": ScreenEntry("party.spells:open_spellbook", in_pause_menu=True),
    "log": ScreenEntry("play.log_screen:open_log", in_town=True, in_pause_menu=True),
    "notebook": ScreenEntry("play.notebook_screen:open_notebook", in_town=True, in_pause_menu=True),
    "pause": ScreenEntry("play.pause_menu:open_pause_menu"),
    "save": ScreenEntry("play.pause_menu:open_save_prompt", in_town=True),
    "referee": ScreenEntry("referee.menu:open_referee_menu", in_town=True),
    "behind_screen": ScreenEntry("referee.behind_screen:open_behind_screen", in_town=True),
    "help": ScreenEntry("help.help_screen:open_help", in_town=True),
    "rulebook": ScreenEntry("help.rulebook:open_rulebook", in_town=True),
    "palette": ScreenEntry("help.palette:open_palette"),
    "lessons": ScreenEntry("lessons.cards:open_lessons"),
    "saves": ScreenEntry("start.title:open_saves"),
    "records": ScreenEntry("start.records_screen:open_records"),
    "settings": ScreenEntry("start.settings_screen:open_settings"),
}


def opener(name: str) -> Callable[[CrawlerApp], None]:
    """Imports a screen's module, and returns the function that opens the screen."""
    return cast("Callable[[CrawlerApp], None]", resolve_name(f"crawler.tui.{SCREENS[name].opener}"))
