"""The questions that lead up to each of the referee's commands."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from crawler.core.clock import MINUTE, TURN
from crawler.core.errors import InputError
from crawler.engine.game import Option
from crawler.frontend import maps, real_dice, referee, rulings
from crawler.frontend.referee import CatalogueEntry, RefereeTarget
from crawler.frontend.situation import game_info, situation
from crawler.session.session import table_options
from crawler.text.catalogue import capital, clean, t, words
from crawler.tui.play.command_menus import AimAt, Send, with_letters
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.widgets.dialogs import Menu, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.picker import Picker

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

DICE = (20, 12, 10, 8, 6, 4, 100)
LONGEST_NUMBERS = 40
PURPOSE_KEY = "p"


def _title(name: str) -> str:
    return t(f"referee.{name}").rstrip(".")


def answer(label: str, action: Callable[[], object], note: str = "") -> Entry:
    return Entry(styled(clean(label)), styled(note, "quiet"), action)


class RefereeQuestions:
    """Each public method begins one command's questions. Each question calls `then` with its answer."""

    def __init__(self, app: CrawlerApp, game: GameOnScreen, send: Send, aim: AimAt) -> None:
        self.app = app
        self.game = game
        self.session = game.session
        self.send = send
        self.aim = aim

    def dice(self) -> None:
        def ask_faces(**which: Any) -> None:
            self._ask_numbers("dice_faces", "", lambda faces: self._send("dice", faces=faces, **which))

        by_purpose = [
            answer(t("referee.dice_next", name=each.name), partial(ask_faces, purpose=each.id), each.note)
            for each in rulings.die_purposes(self.session)
        ]
        answers = [
            answer(t("referee.dice_any"), ask_faces),
            *(answer(t("referee.dice_sides", n=sides), partial(ask_faces, sides=sides)) for sides in DICE),
            answer(t("referee.dice_secret"), partial(ask_faces, secret=True)),
            answer(t("referee.dice_free"), partial(self._send, "dice")),
        ]
        pick = partial(self.app.push_screen, Picker(_title("dice_purpose"), by_purpose))
        first = replace(answer(t("referee.dice_by_purpose"), pick), key=PURPOSE_KEY)
        self.app.push_screen(Menu(_title("dice_which"), [first, *with_letters(answers)]))

    def options(self) -> None:
        current = referee.settings(self.session).table_options
        entries = [
            Entry(
                styled(f"{option.name}: {value}"),
                styled(t("settings.current"), "good") if current[name] == value else [],
                partial(self._send, "option", name=name, value=value),
                detail=[styled(text, "prose")],
            )
            for name, option in table_options(game_info(self.session).rules_id).items()
            if name != "ironman"
            for value, text in option.values.items()
        ]
        self.app.push_screen(Menu(t("new.options"), entries))

    def spawn(self) -> None:
        def ask_count(kind: str) -> None:
            self._ask_number("how_many", 1, lambda count: self._ask_cell("spawn", kind=kind, count=count))

        self._ask_kind("spawn", referee.monster_kinds(self.session), ask_count)

    def teleport(self) -> None:
        now = situation(self.session)
        if now.in_fight:
            self._ask_who(lambda target: self._ask_cell("teleport", who=target.who.id))
            return
        answers = [answer(t("referee.somewhere"), partial(self._ask_cell, "teleport"))]
        for level_id, name in referee.level_names(self.session).items():
            if level_id != now.level_id:
                answers.append(answer(name, partial(self._send, "teleport", level=level_id)))
        self._ask("teleport", answers)

    def give(self) -> None:
        def ask_count(kind: str, target: RefereeTarget) -> None:
            give = partial(self._send, "give", kind=kind, who=target.who.id)
            self._ask_number("how_many", 1, lambda count: give(count=count))

        def ask_who(kind: str) -> None:
            self._ask_who(partial(ask_count, kind), party_only=True)

        self._ask_kind("give", referee.item_kinds(self.session), ask_who)

    def hit_points(self, verb: str) -> None:
        def ask_points(target: RefereeTarget) -> None:
            change = partial(self._send, verb, who=target.who.id)
            self._ask_number("points", target.usual_points(verb), lambda points: change(points=points))

        self._ask_who(ask_points)

    def condition(self) -> None:
        def ask_condition(target: RefereeTarget) -> None:
            change = partial(self._send, "condition", who=target.who.id)

            def ask_rounds(condition: str) -> None:
                self._ask_number("rounds", 0, lambda rounds: change(condition=condition, rounds=rounds))

            cures = []
            for condition in target.conditions:
                label = styled(t("referee.end", name=condition.name), "good")
                cures.append(Entry(label, [], partial(change, condition=condition.id, off=True)))
            self._ask_kind("condition", referee.condition_kinds(self.session), ask_rounds, first=cures)

        self._ask_who(ask_condition)

    def clock(self) -> None:
        self._ask_number("minutes", TURN // MINUTE, lambda minutes: self._send("clock", minutes=minutes))

    # The kinds of question

    def _send(self, verb: str, **fields: Any) -> None:
        self.send({"do": f"ref.{verb}", **fields})

    def _ask(self, title: str, answers: list[Entry]) -> None:
        self.app.push_screen(Menu(_title(title), with_letters(answers)))

    def _ask_numbers(self, title: str, usual: str, then: Callable[[list[int]], object]) -> None:
        def read(text: str) -> None:
            if numbers := real_dice.read_numbers(text):
                then(numbers)
            else:
                self.app.report(InputError(t("referee.not_numbers", text=text)))

        self.app.push_screen(TextPrompt(t(f"referee.{title}"), usual, LONGEST_NUMBERS, read, counts=True))

    def _ask_number(self, title: str, usual: int, then: Callable[[int], object]) -> None:
        self._ask_numbers(title, str(usual), lambda numbers: then(numbers[0]))

    def _ask_who(self, then: Callable[[RefereeTarget], object], *, party_only: bool = False) -> None:
        self._ask("who", self._targets(then, party_only=party_only))

    def _targets(self, then: Callable[[RefereeTarget], object], *, party_only: bool = False) -> list[Entry]:
        answers = []
        for target in referee.targets(self.session, secrets=self.game.shows_secrets):
            who = target.who
            label = capital(who.name)
            if not who.is_hero:
                label += f", {words(maps.direction_to(self.session, who.at))}"
            if who.is_hero or not party_only:
                answers.append(answer(label, partial(then, target), f"{target.hp}/{target.max_hp}"))
        return answers

    def _ask_kind(
        self,
        title: str,
        kinds: list[CatalogueEntry],
        then: Callable[[str], object],
        first: Sequence[Entry] = (),
    ) -> None:
        entries = list(first)
        for kind in sorted(kinds, key=lambda kind: kind.name.lower()):
            note = f"{kind.id}  {t('referee.relic')}" if kind.is_relic else kind.id
            entry = answer(kind.name, partial(then, kind.id), clean(note))
            entry.detail = [styled(clean(kind.text), "prose")]
            entries.append(entry)
        self.app.push_screen(Picker(_title(title), entries))

    def _ask_cell(self, verb: str, **fields: Any) -> None:
        """The cursor starts on the nearest cell that would do. If none would, the game says why."""
        request = referee.placed_nearby(self.session, {"do": f"ref.{verb}", **fields})
        option = self.session.consider(request)
        if isinstance(option, Option):
            self.aim([option])
        else:
            self.send(request)
