"""The questions that lead up to each ruling."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from crawler.core.errors import InputError
from crawler.engine.game import Rejected
from crawler.frontend import referee, rulings, sheet_form
from crawler.frontend.rulings import Choice, ListedDoor, SheetEntry
from crawler.text.catalogue import clean, sentence, t
from crawler.tui.play.command_menus import with_letters
from crawler.tui.referee.questions import DICE, RefereeQuestions, answer
from crawler.tui.widgets.dialogs import Menu, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.picker import Picker

SECRET_KEY = "!"
"""Not a letter, since a long list takes them all."""


class MenuWithSecrecy(Menu):
    """Its first row switches between an open roll and a secret one. The other rows are told which."""

    def __init__(self, title: str, answers: Callable[..., list[Entry]]) -> None:
        super().__init__(title)
        self.answers = answers
        self.is_secret = False
        self.first_row = 1

    def entries(self) -> list[Entry]:
        setting = (
            styled(t("referee.on"), "bold good") if self.is_secret else styled(t("referee.off"), "quiet")
        )
        switch = Entry(styled(t("ruling.in_secret")), setting, self._switch, key=SECRET_KEY)
        return [switch, *with_letters(self.answers(secret=self.is_secret))]

    def _switch(self) -> None:
        self.is_secret = not self.is_secret
        self.reload(self.first_row)

    def choose(self, entry: Entry) -> None:
        if entry.key == SECRET_KEY:
            self._switch()
        else:
            super().choose(entry)


class RulingQuestions(RefereeQuestions):
    """Each public method begins one ruling's questions."""

    def call(self) -> None:
        def ask_roll(who: int, *, secret: bool) -> None:
            def ask_modifier(roll: Choice) -> None:
                send = partial(self._send, "call", who=who, roll=roll.id, secret=secret)
                self._ask_with_reason("modifier", "+0", lambda n, reason: send(modifier=n, reason=reason))

            self._pick("which_roll", rulings.rolls_to_call(self.session, who), ask_modifier)

        def rollers(*, secret: bool) -> list[Entry]:
            each = self._targets(lambda target: ask_roll(target.who.id, secret=secret))
            return [answer(t("ruling.whole_party"), partial(ask_roll, 0, secret=secret)), *each]

        self.app.push_screen(MenuWithSecrecy(t("ruling.who_rolls"), rollers))

    def roll(self) -> None:
        def send(text: str, *, secret: bool) -> None:
            dice, reason = rulings.dice_and_reason(text)
            self._send("roll", dice=dice, reason=reason, secret=secret)

        def kinds(*, secret: bool) -> list[Entry]:
            typed = partial(self._ask_text, "dice", "", partial(send, secret=secret))
            usual = [*(f"d{sides}" for sides in DICE), "2d6", "3d6"]
            rows = [answer(dice, partial(send, dice, secret=secret)) for dice in usual]
            return [answer(t("ruling.other_dice"), typed), *rows]

        self.app.push_screen(MenuWithSecrecy(t("ruling.which_dice"), kinds))

    def bonus(self) -> None:
        def ask_amount(who: int, kind: str) -> None:
            send = partial(self._send, "bonus", who=who, on=kind)
            self._ask_with_reason("amount", "+2", lambda n, reason: send(amount=n, reason=reason))

        def ask_kind(target: referee.RefereeTarget) -> None:
            answers = [
                answer(
                    t("ruling.next", roll=t(f"deed.bonus_on.{kind}")),
                    partial(ask_amount, target.who.id, kind),
                )
                for kind in rulings.BONUS_KINDS
            ]
            self._ask("bonus_on", answers)

        self._ask_who(ask_kind)

    def price(self) -> None:
        if self._is_refused({"do": "ref.price", "actions": 0}):
            return
        self._ask_with_reason("actions", "1", lambda n, reason: self._send("price", actions=n, reason=reason))

    def narrate(self) -> None:
        prompt = TextPrompt(
            t("ruling.narration"), "", rulings.LONGEST_NARRATION, lambda text: self._send("say", text=text)
        )
        self.app.push_screen(prompt)

    def award(self) -> None:
        def ask_what(who: int) -> None:
            send = partial(self._send, "award", who=who)
            ask_xp = partial(self._ask_with_reason, "xp", "100", lambda n, reason: send(xp=n, reason=reason))
            answers = [
                answer(t("ruling.some_xp"), ask_xp),
                answer(t("ruling.a_level"), partial(send, level=True)),
            ]
            self._ask("award", answers)

        each = self._targets(lambda target: ask_what(target.who.id), party_only=True)
        self._ask("who", [answer(t("ruling.each_adventurer"), partial(ask_what, 0)), *each])

    def door(self) -> None:
        def ask_state(door: ListedDoor) -> None:
            answers = [
                answer(t(f"ruling.door.{state}"), partial(self._send, "door", at=door.at, state=state))
                for state in rulings.DOOR_STATES
            ]
            self.app.push_screen(Menu(clean(door.name), with_letters(answers)))

        doors = rulings.doors(self.session, secrets=self.game.shows_secrets)
        answers = [answer(door.name, partial(ask_state, door), door.state) for door in doors]
        self._ask("door", answers or [Entry(styled(t("ruling.no_doors"), "quiet"))])

    def flag(self) -> None:
        flags = rulings.flags(self.session)
        choices = [Choice(flag, flag, t("ruling.is_set") if is_set else "") for flag, is_set in flags.items()]
        self._pick("which_flag", choices, lambda flag: self._send("flag", flag=flag.id, off=flags[flag.id]))

    def standing(self) -> None:
        def ask_points(faction: Choice) -> None:
            send = partial(self._send, "standing", faction=faction.id)
            self._ask_with_reason("points", faction.note, lambda n, reason: send(points=n, reason=reason))

        self._pick("which_faction", rulings.standings(self.session), ask_points)

    def sheet(self) -> None:
        self._ask_who(lambda target: self._ask_entry(target.who.id), party_only=True)

    def _ask_entry(self, who: int) -> None:
        def ask_value(entry: SheetEntry) -> None:
            rewrite = partial(self._rewrite, who, entry)
            self.app.push_screen(TextPrompt(entry.name, entry.text, sheet_form.LONGEST_ENTRY, rewrite))

        if not self._is_refused({"do": "ref.sheet", "who": who, "abilities": {}}):
            entries = rulings.sheet_entries(self.session, who)
            rows = [answer(each.name, partial(ask_value, each), clean(each.text)[:40]) for each in entries]
            self.app.push_screen(Picker(t("ruling.which_entry"), rows))

    def _rewrite(self, who: int, entry: SheetEntry, text: str) -> None:
        try:
            request = rulings.sheet_request(self.session, who, entry, text)
        except InputError as fault:
            self.app.report(fault)
            return
        reply = self.session.consider(request)
        if not (isinstance(reply, Rejected) and reply.code == rulings.NEEDS_WAIVING):
            self.send(request)
            return
        answers = [
            answer(t("ruling.leave_sheet"), lambda: None),
            answer(t("ruling.allow_sheet"), partial(self.send, {**request, "exceptional": True})),
        ]
        for each in answers:
            each.detail = [styled(sentence(reply.phrase), "warning")]
        self._ask("against_rules", answers)

    # The kinds of question

    def _is_refused(self, request: dict[str, Any]) -> bool:
        """Says why at once, and spares the questions, if a ruling cannot be made just now."""
        is_refused = isinstance(self.session.consider(request), Rejected)
        if is_refused:
            self.send(request)
        return is_refused

    def _pick(self, title: str, choices: list[Choice], then: Callable[[Choice], object]) -> None:
        rows = [answer(each.name, partial(then, each), each.note) for each in choices]
        if not rows:
            self.app.report(InputError(t("ruling.has_none")))
            return
        self.app.push_screen(Picker(t(f"ruling.{title}"), rows))

    def _ask_text(
        self, title: str, usual: str, then: Callable[[str], object], *, counts: bool = False
    ) -> None:
        heading = t(f"ruling.ask.{title}", limit=rulings.standing_limit(self.session))
        self.app.push_screen(TextPrompt(heading, usual, rulings.LONGEST_REASON, then, counts=counts))

    def _ask_with_reason(self, title: str, usual: str, then: Callable[[int, str], object]) -> None:
        """One line takes both. With no number in it, the usual one stands."""

        def read(text: str) -> None:
            number, reason = rulings.number_and_reason(text)
            then(int(usual) if number is None else number, reason)

        self._ask_text(title, usual, read, counts=True)
