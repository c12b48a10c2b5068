"""The question before a random dungeon: its size, depth, level and seed."""

from collections.abc import Callable
from functools import partial

from crawler.core.errors import InputError
from crawler.frontend import random_dungeons
from crawler.frontend.random_dungeons import DungeonRequest, Setting
from crawler.headless.plain.console import Console, ListItem
from crawler.session.launch import Launch
from crawler.text.catalogue import t


def ask(console: Console, launch: Launch, then: Callable[[Launch], None]) -> None:
    """Asks until the player goes back, or picks a dungeon, whose launch is given to `then`."""
    request = random_dungeons.first_request(launch)
    day = random_dungeons.today()

    def go(make: Callable[[Launch], Launch]) -> None:
        then(console.load(partial(make, launch), t("long_task.generating")))

    asked = ListItem(
        t("random_dungeon.go"), partial(go, request.launch), lambda: [t("random_dungeon.go_text")]
    )
    daily = ListItem(
        t("plain.pair", name=t("random_dungeon.daily"), text=day.isoformat()),
        partial(go, partial(random_dungeons.dungeon_of_the_day, day=day)),
        lambda: [t("random_dungeon.daily_text")],
    )
    while True:
        settings = [_setting_item(console, request, setting) for setting in request.settings()]
        if console.ask_and_act(t("title.random"), [asked, *settings, daily]) not in settings:
            return


def _setting_item(console: Console, request: DungeonRequest, setting: Setting) -> ListItem:
    label = t("plain.pair", name=setting.label, text=setting.value)
    return ListItem(label, partial(_change, console, request, setting), lambda: [setting.about])


def _change(console: Console, request: DungeonRequest, setting: Setting) -> None:
    if setting.name == "size":
        sizes = [ListItem(size, partial(setattr, request, "size", size)) for size in random_dungeons.SIZES]
        console.ask_and_act(setting.label, sizes)
        return
    console.say(random_dungeons.question(setting.name))
    line = console.read_line()
    try:
        if line and not console.is_leaving_menu(line):
            request.set_number(setting.name, line)
    except InputError as fault:
        console.complain(fault)
