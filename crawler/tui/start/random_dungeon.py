"""The question before a random dungeon: its size, depth, level and seed."""

from collections.abc import Callable
from functools import partial

from crawler.core.errors import InputError
from crawler.frontend import random_dungeons
from crawler.frontend.random_dungeons import Setting
from crawler.session.launch import SEEDS, Launch
from crawler.text.catalogue import t
from crawler.tui.start.new_game import NewGame, SetupQuestion
from crawler.tui.widgets import long_task
from crawler.tui.widgets.dialogs import TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled


class DungeonQuestion(SetupQuestion):
    def __init__(self, launch: Launch) -> None:
        super().__init__(t("title.random"), classes="opaque")
        self.launch = launch
        self.request = random_dungeons.first_request(launch)

    def entries(self) -> list[Entry]:
        day = random_dungeons.today()
        asked = Entry(
            styled(t("random_dungeon.go")),
            [],
            partial(self._go, self.request.launch),
            detail=[styled(t("random_dungeon.go_text"), "prose")],
        )
        daily = Entry(
            styled(t("random_dungeon.daily")),
            styled(day.isoformat(), "quiet"),
            partial(self._go, partial(random_dungeons.dungeon_of_the_day, day=day)),
            detail=[styled(t("random_dungeon.daily_text"), "prose")],
        )
        return [asked, *map(self._setting_entry, self.request.settings()), Entry([]), daily]

    def _setting_entry(self, setting: Setting) -> Entry:
        return Entry(
            styled(f"  {setting.label}"),
            styled(setting.value, "magic"),
            partial(self._change, setting),
            detail=[styled(setting.about, "prose")],
        )

    def _change(self, setting: Setting) -> None:
        if setting.name == "size":
            self.request.next_size()
            self.reload()
            return
        question = random_dungeons.question(setting.name)
        take = partial(self._set_number, setting.name)
        self.app.push_screen(TextPrompt(question, setting.value, len(str(SEEDS)), take, counts=True))

    def _set_number(self, name: str, text: str) -> None:
        try:
            self.request.set_number(name, text)
        except InputError as fault:
            self.crawler.report(fault)
        self.reload()

    def _go(self, make: Callable[[Launch], Launch]) -> None:
        app = self.crawler
        work = partial(make, self.launch)
        long_task.run_in_background(
            app, t("long_task.generating"), work, lambda made: NewGame(app, made).ask()
        )
