"""The rulebook's scenes, in lines: each is a game of its own, inside whatever was going on."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, Protocol

from crawler.content.lesson import Value
from crawler.core.errors import InputError
from crawler.headless.plain.console import Console, ListItem
from crawler.loading import scenes
from crawler.loading.scenes import SceneFile
from crawler.session.launch import Launch
from crawler.session.scratch_game import ScratchSaver
from crawler.text.catalogue import t

if TYPE_CHECKING:
    from crawler.frontend.talk import Talk


class SceneClosed(Exception):
    """Ends the game of a scene. With `again`, the talk's scene in hand is then started."""

    def __init__(self, *, again: bool) -> None:
        self.again = again


class SceneLoop(Protocol):
    """What is needed of `GameLoop`, which imports this module."""

    def play_scene(self) -> None: ...


class ScenePlayer:
    """`talk` is the one that is being played, if the commands that are read now go to a scene."""

    def __init__(
        self,
        console: Console,
        launch: Launch,
        open_loop: Callable[[ScratchSaver, Talk], SceneLoop],
        rules_id: str = "",
        talk: Talk | None = None,
    ) -> None:
        self.console = console
        self.launch = launch
        self.talk = talk
        self._open_loop = open_loop
        self._rules_id = rules_id
        self._lined_up: list[SceneFile] = []

    @cached_property
    def _installed(self) -> list[SceneFile]:
        return scenes.installed(self._rules_id or None)

    def items_for(self, rule: str) -> list[ListItem]:
        """What a rule's page offers."""
        items = []
        for file in (file for file in self._installed if file.rule == rule):
            items.append(ListItem(t("scene.plain.show", title=file.title), partial(self._begin, [file])))
            items.append(ListItem(t("scene.talk.add"), partial(self._line_up, file)))
        if self._lined_up:
            items.append(self._talk_item())
        return items

    def _talk_item(self) -> ListItem:
        return ListItem(t("scene.talk.give", n=len(self._lined_up)), partial(self._begin, self._lined_up))

    def _line_up(self, file: SceneFile) -> None:
        if file not in self._lined_up:
            self._lined_up.append(file)
        empty = ListItem(t("scene.talk.clear"), self._empty)
        self.console.offer(t("scene.plain.added", n=len(self._lined_up)), [self._talk_item(), empty])

    def _empty(self) -> None:
        self._lined_up = []
        self.console.back_to_main_list()
        self.console.say(t("scene.plain.added", n=0))

    def _begin(self, files: list[SceneFile]) -> None:
        # Imported late, because the checker of lessons would slow every start.
        from crawler.frontend.talk import Talk

        self.play(Talk(files, self._rules_id))

    def play(self, talk: Talk) -> None:
        """Returns once the player leaves, with the lists as they were."""
        lists = list(self.console.lists)
        self.console.say(t("scene.plain.help"))
        try:
            while self._play_one(talk):
                pass
        finally:
            self.console.lists = lists
        self.console.say(t("scene.plain.left"))

    def _play_one(self, talk: Talk) -> bool:
        try:
            self._open_loop(ScratchSaver(talk.start(), self.launch.save_dir / "scene"), talk).play_scene()
        except SceneClosed as closed:
            return closed.again
        return False

    # Inside a scene

    def _talk_in_hand(self) -> Talk:
        if not self.talk:
            raise InputError(t("scene.plain.no_scene"))
        return self.talk

    def leave(self) -> None:
        self._talk_in_hand()
        raise SceneClosed(again=False)

    def offer_numbers(self) -> None:
        talk = self._talk_in_hand()
        items = [ListItem(t("scene.again"), self._play_again)]
        if talk.upcoming:
            go_on = partial(self._play_again, talk.position + 1)
            items.insert(0, ListItem(t("scene.next", title=talk.upcoming.title), go_on))
        for name, number in talk.numbers().items():
            text = t("scene.plain.number", label=number.label, value=str(number.value))
            items.append(ListItem(text, partial(self._offer_choices, name)))
        if talk.position:
            go_back = partial(self._play_again, talk.position - 1)
            items.append(ListItem(t("scene.previous", title=talk.files[talk.position - 1].title), go_back))
        items.append(ListItem(t("scene.back"), self.leave))
        self.console.back_to_main_list()
        self.console.offer(t("scene.plain.options"), items)

    def _play_again(self, position: int | None = None) -> None:
        if position is not None:
            self._talk_in_hand().go_to(position)
        raise SceneClosed(again=True)

    def _offer_choices(self, name: str) -> None:
        """A figure is typed as itself, since a numbered list of figures would be a trap."""
        number = self._talk_in_hand().numbers()[name]
        if number.span:
            asked = t("scene.plain.range", label=number.label, low=number.span[0], high=number.span[1])
        else:
            asked = t("scene.plain.values", label=number.label, values=", ".join(map(str, number.values)))
        self.console.say(asked)
        typed = self.console.read_line().lower()
        value: Value | None = next((each for each in number.choices if str(each).lower() == typed), None)
        if value is None:
            self.console.say(t("scene.plain.unchanged", label=number.label, value=str(number.value)))
        else:
            self._talk_in_hand().change(name, value)
        self.offer_numbers()
