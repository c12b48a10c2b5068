"""The questions that lead up to each of the referee's commands."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from crawler.core.clock import MINUTE, TURN
from crawler.core.errors import InputError
from crawler.core.geometry import distance, nearest_first, within
from crawler.engine.game import Option
from crawler.engine.map import mapping
from crawler.engine.model.creature import Creature
from crawler.engine.monsters.monsters import perceived
from crawler.session.session import table_options
from crawler.text.catalogue import capital, clean, t, words
from crawler.tui.play.command_menus import AimAt, Send, with_letters
from crawler.tui.play.table import Table
from crawler.tui.referee.table_dice import numbers_in
from crawler.tui.widgets.dialogs import Menu, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled
from crawler.tui.widgets.picker import Picker

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

DICE = (20, 12, 10, 8, 6, 4, 100)
LONGEST_NUMBERS = 40


class RefereeQuestions:
    def __init__(self, app: CrawlerApp, table: Table, send: Send, aim: AimAt) -> None:
        self.app, self.session, self.ctx = app, table.session, table.session.ctx
        self.shows_secrets = table.shows_secrets
        self.send, self.aim = send, aim

    def _do(self, verb: str, **fields: Any) -> None:
        self.send({"do": f"ref.{verb}", **fields})

    def _menu(self, title: str, rows: list[tuple[str, str, Callable[[], object]]]) -> None:
        entries = [
            Entry(styled(clean(label)), styled(right, "quiet"), action) for label, right, action in rows
        ]
        self.app.push_screen(Menu(t(f"referee.{title}").rstrip("."), with_letters(entries)))

    def _numbers(self, title: str, usual: object, then: Callable[[list[int]], object]) -> None:
        def read(text: str) -> None:
            if (numbers := numbers_in(text)) is None:
                self.app.report(InputError(t("referee.not_numbers", text=text)))
            elif numbers:
                then(numbers)

        self.app.push_screen(
            TextPrompt(t(f"referee.{title}"), str(usual), LONGEST_NUMBERS, read, counts=True)
        )

    def _number(self, title: str, usual: int, then: Callable[[int], object]) -> None:
        self._numbers(title, usual, lambda numbers: then(numbers[0]))

    def _someone(self, then: Callable[[Creature], object], monsters: bool = True) -> None:
        ctx = self.ctx
        known = ctx.monsters if self.shows_secrets else perceived(ctx)
        near = sorted(known, key=lambda who: distance(who.at, ctx.leader.at)) * (monsters and ctx.on_a_map)
        rows = [
            (
                capital(who.name) + ("" if who.is_hero else f", {words(mapping.whither(ctx, who.at))}"),
                f"{who.hp}/{who.max_hp}",
                partial(then, who),
            )
            for who in (*ctx.state.party, *near)
            if not who.death
        ]
        self._menu("who", list(rows))

    def _pick(
        self,
        title: str,
        things: Mapping[str, Any],
        then: Callable[[str], object],
        first: Sequence[Entry] = (),
    ) -> None:
        entries = [
            Entry(
                styled(clean(thing.name)),
                styled(
                    clean(name) + f"  {t('referee.relic')}" * bool(getattr(thing, "relic", None)), "quiet"
                ),
                partial(then, name),
                detail=[styled(clean(thing.text), "prose")],
            )
            for name, thing in sorted(things.items(), key=lambda pair: pair[1].name.lower())
        ]
        self.app.push_screen(Picker(t(f"referee.{title}").rstrip("."), [*first, *entries]))

    def _place(self, verb: str, **fields: Any) -> None:
        """The cursor starts on the nearest cell that would do."""
        ctx = self.ctx
        taken = {who.at for who in (*ctx.walkers, *ctx.monsters)}
        cells = [at for at in nearest_first(ctx.actor.at, within(ctx.actor.at, 3)) if at not in taken]
        tries = [self.session.consider({"do": f"ref.{verb}", "at": at, **fields}) for at in cells]
        if option := next((each for each in tries if isinstance(each, Option)), None):
            self.aim([option])
        else:
            self._do(verb, at=cells[0], **fields)

    def dice(self) -> None:
        def ask(**which: Any) -> None:
            self._numbers("dice_faces", "", lambda faces: self._do("dice", faces=faces, **which))

        self._menu(
            "dice_which",
            [
                (t("referee.dice_any"), "", ask),
                *((t("referee.dice_sides", n=sides), "", partial(ask, sides=sides)) for sides in DICE),
                (t("referee.dice_secret"), "", partial(ask, secret=True)),
                (t("referee.dice_free"), "", partial(self._do, "dice")),
            ],
        )

    def options(self) -> None:
        entries = [
            Entry(
                styled(f"{option.name}: {value}"),
                styled(t("settings.current") * (self.ctx.state.options[name] == value), "good"),
                partial(self._do, "option", name=name, value=value),
                detail=[styled(text, "prose")],
            )
            for name, option in table_options(self.ctx.rules.id).items()
            if name != "ironman"
            for value, text in option.values.items()
        ]
        self.app.push_screen(Menu(t("new.options"), entries))

    def spawn(self) -> None:
        def count(kind: str) -> None:
            self._number("how_many", 1, lambda n: self._place("spawn", kind=kind, count=n))

        self._pick("spawn", self.ctx.things.monsters, count)

    def teleport(self) -> None:
        if self.ctx.state.fight:
            self._someone(lambda who: self._place("teleport", who=who.id))
            return
        others = [
            site for site in self.ctx.sites.values() if site.id != self.ctx.state.site and not site.outdoors
        ]
        self._menu(
            "teleport",
            [
                (t("referee.somewhere"), "", partial(self._place, "teleport")),
                *(
                    (site.level.name or site.id, "", partial(self._do, "teleport", level=site.id))
                    for site in others
                ),
            ],
        )

    def give(self) -> None:
        def count(kind: str, who: Creature) -> None:
            self._number("how_many", 1, lambda n: self._do("give", kind=kind, who=who.id, count=n))

        self._pick(
            "give", self.ctx.things.items, lambda kind: self._someone(partial(count, kind), monsters=False)
        )

    def hit_points(self, verb: str) -> None:
        def points(who: Creature) -> None:
            usual = max(1, who.max_hp - who.hp) if verb == "heal" else 1
            self._number("points", usual, lambda n: self._do(verb, who=who.id, points=n))

        self._someone(points)

    def condition(self) -> None:
        conditions = self.ctx.things.conditions

        def choose(who: Creature) -> None:
            do = partial(self._do, "condition", who=who.id)
            endings = [
                Entry(
                    styled(t("referee.end", name=conditions[each.kind].name), "good"),
                    [],
                    partial(do, condition=each.kind, off=True),
                )
                for each in who.conditions
            ]
            self._pick(
                "condition",
                conditions,
                lambda name: self._number("rounds", 0, lambda n: do(condition=name, rounds=n)),
                endings,
            )

        self._someone(choose)

    def clock(self) -> None:
        self._number("minutes", TURN // MINUTE, lambda n: self._do("clock", minutes=n))
