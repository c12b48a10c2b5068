"""Numbering the main list, and reading out only the items that are new.

An item keeps its number for as long as the party stays in one room or one fight, so a number that was heard
earlier can still be typed.
"""

from collections.abc import Hashable
from dataclasses import dataclass, field

from crawler.engine.game import Option
from crawler.frontend import real_dice
from crawler.headless.plain import fighting, option_lists, suggestions
from crawler.headless.plain.console import ListItem, NumberedList
from crawler.headless.plain.game import PlainGame
from crawler.text import formatting
from crawler.text.catalogue import sentence, t

MOST_GAPS = 6
"""With more of its numbers fallen out of use, the list is numbered afresh."""


@dataclass
class _Numbering:
    is_for_question: bool = False
    numbers: dict[Hashable, int] = field(default_factory=dict)
    heard: dict[Hashable, str] = field(default_factory=dict)
    """The gist of each item, as it was last read out."""

    def number_for(self, item: ListItem) -> int:
        return self.numbers.setdefault(item.key, len(self.numbers) + 1)


class MainList:
    def __init__(self, game: PlainGame) -> None:
        self.game = game
        self.console = game.console
        self._numbering = _Numbering()
        self._fight_numbering = _Numbering()
        """It outlasts the questions that interrupt a fight."""
        self._tips_given: set[str] = set()

    def forget_fight(self) -> None:
        self._fight_numbering = _Numbering()

    def number_of(self, option: Option) -> int | None:
        """The number that would do it if typed now."""
        if not self.console.is_at_main_list:
            return None
        key = option_lists.key_of(option)
        return next(
            (number for number, item in self.console.current_list.items.items() if item.key == key), None
        )

    def read_some(self, items: list[ListItem], if_none: str) -> None:
        """Adds items to the list, and reads them out by the numbers that they have there."""
        self.console.back_to_main_list()
        main = self.console.current_list
        numbers = [self._numbering.number_for(item) for item in items]
        main.items.update(zip(numbers, items, strict=True))
        self.console.say_in_pages(main.lines(numbers) or [if_none])

    def update(self, *, afresh: bool) -> None:
        """Makes the list for this moment. With `afresh`, it is numbered from 1 and all read out."""
        items = list({item.key: item for item in suggestions.main_items(self.game)}.values())
        afresh = self._choose_numbering(len(items), afresh=afresh)
        numbered = {self._numbering.number_for(item): item for item in items}
        main = NumberedList(sentence(self.game.now.view.prompt), dict(sorted(numbered.items())))
        unheard = [number for number, item in main.items.items() if not self._was_heard(item)]

        console = self.console
        had_list_open = not console.is_at_main_list
        if had_list_open and console.current_list.stays_open and not afresh and self.game.mode != "turn":
            # The player is still at a shelf or a spellbook. What is new waits until they leave it.
            console.lists[0] = main
            self._numbering.heard = {item.key: self._gist(item) for item in items if self._was_heard(item)}
            return
        console.set_main_list(main)
        self._numbering.heard = {item.key: self._gist(item) for item in items}
        if self.game.mode == "dice":
            console.say(self._dice_prompt())
            self._give_tip_once("plain.roll")
            return
        if had_list_open and not afresh:
            self._give_tip_once("plain.numbers_back")
        if self.game.mode == "turn":
            console.say(f"{main.title} {fighting.engaged_with(self.game)}")
        elif afresh and not console.has_just_said(main.title):
            console.say(main.title)
        if unheard:
            console.say_in_pages(main.lines(unheard))

    def _choose_numbering(self, item_count: int, *, afresh: bool) -> bool:
        """Returns whether the numbers start again."""
        mode = self.game.mode
        if mode == "turn":
            if afresh:
                self.forget_fight()
            self._numbering = self._fight_numbering
            return afresh
        is_question = mode not in ("explore", "home", "region")
        is_sparse = len(self._numbering.numbers) > item_count + MOST_GAPS
        if afresh or is_question or self._numbering.is_for_question or is_sparse:
            self._numbering = _Numbering(is_for_question=is_question)
            return True
        return False

    def _gist(self, item: ListItem) -> str:
        """On a member's move a change in the odds is news. Elsewhere a changed distance is not."""
        return item.text if self.game.mode == "turn" else item.gist

    def _was_heard(self, item: ListItem) -> bool:
        return self._numbering.heard.get(item.key) == self._gist(item)

    def _give_tip_once(self, key: str) -> None:
        if key not in self._tips_given:
            self._tips_given.add(key)
            self.console.say(t(key))

    def _dice_prompt(self) -> str:
        wanted = real_dice.wanted_roll(self.game.session)
        assert wanted
        prompt = sentence(wanted.prompt)
        if self.game.verbosity == "full":
            return f"{prompt} {formatting.unrolled(wanted.check)}"
        if wanted.check.goal != "none":
            return t("plain.roll_odds", prompt=prompt, odds=formatting.percent(wanted.check.chance()))
        if wanted.rule_title and not wanted.names_roller:
            return t("plain.pair", name=wanted.rule_title, text=wanted.prompt)
        return prompt
