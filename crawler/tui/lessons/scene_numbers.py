"""The menu in which a scene's numbers are changed."""

from collections.abc import Callable
from functools import partial

from crawler.content.lesson import Value
from crawler.core.errors import InputError
from crawler.frontend.talk import Talk
from crawler.text.catalogue import clean, t
from crawler.tui.input import keymap
from crawler.tui.lessons.lesson_screen import StepsMenu
from crawler.tui.widgets.list_screen import Entry, ListScreen, styled

STEPS = {"left": -1, "less": -1, "right": 1, "more": 1}


class NumbersMenu(StepsMenu):
    """Enter plays the scene again from any row. A click on a number lists its choices."""

    hint = "scene_numbers"

    def __init__(self, talk: Talk, play: Callable[[], None], ways_on: list[Entry]) -> None:
        super().__init__(talk.heading)
        self.talk = talk
        self.play = play
        self.ways_on = ways_on

    def entries(self) -> list[Entry]:
        numbers = [
            Entry(
                styled(clean(number.label)),
                [("< ", "quiet"), (clean(str(number.value)), "bold magic"), (" >", "quiet")],
                partial(self._list_choices, name),
                value=name,
                detail=[styled(t("scene.adjust"), "quiet")],
            )
            for name, number in self.talk.numbers().items()
        ]
        about = [styled(t("scene.with_these"), "quiet")]
        return [
            *numbers,
            Entry(styled(t("scene.again")), [], self.play, key="a", detail=about),
            *self.ways_on,
        ]

    def choose(self, entry: Entry) -> None:
        if entry.value is None:
            super().choose(entry)
        else:
            ListScreen.choose(self, entry)

    def pressed(self, key: str) -> bool:
        action = keymap.action_in("browsing", key)
        if not self.current or self.current.value is None:
            return False
        if action == "choose":
            self.close()
            self.play()
        elif action in STEPS:
            number = self.talk.numbers()[self.current.value]
            place = number.choices.index(number.value) + STEPS[action]
            if 0 <= place < len(number.choices):
                self._change(self.current.value, number.choices[place])
        else:
            return False
        return True

    def _list_choices(self, name: str) -> None:
        number = self.talk.numbers()[name]
        entries = [
            Entry(styled(clean(str(value))), [], partial(self._change, name, value))
            for value in number.choices
        ]
        menu = StepsMenu(clean(number.label), entries)
        menu.first_row = number.choices.index(number.value)
        self.app.push_screen(menu)

    def _change(self, name: str, value: Value) -> None:
        try:
            self.talk.change(name, value)
        except InputError as fault:
            self.crawler.report(fault)
        else:
            self.reload(list(self.talk.numbers()).index(name))
