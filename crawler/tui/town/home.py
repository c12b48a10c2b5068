"""Between expeditions, and after the last one."""

from functools import partial

from rich.console import Group, RenderableType

from crawler.core.clock import HOUR, span
from crawler.core.phrase import listed
from crawler.documents import journal
from crawler.engine.game import Request
from crawler.engine.items.money import money
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.town_state import Tally
from crawler.engine.view import title_of
from crawler.text.catalogue import clean, t, words
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import by_verb
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line
from crawler.tui.town.buildings import GraveyardScreen, MarketScreen, PlaceScreen, TownScreen, about
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, palette_row, styled

BAR = 12


def tally_lines(look: Look, tally: Tally) -> list[Line]:
    lines = [styled(t("home.tally", time=span(tally.seconds)), "bold title")]
    for label, xp, style in (("treasure", tally.treasure, "title"), ("foes", tally.foes, "danger")):
        gauge = spans.bar(look, xp, max(tally.treasure, tally.foes), BAR, style)
        lines.append([(f"{t(f'home.{label}'):<9}", "quiet"), *gauge, (f" {t('home.xp', n=xp)}", "plain")])
    lines.append([])
    for row in tally.rows:
        score = t("home.gained" if row.gained else "home.row", xp=row.xp, level=row.level)
        lines.append(
            [(spans.fit(look, clean(row.name), 13), "plain"), (score, "bold good" if row.gained else "quiet")]
        )
    lines += [styled(t("town.paid", price=money(tally.paid)), "quiet")] * bool(tally.paid)
    return lines + [styled(t("home.lost", who=listed(tally.lost)), "danger")] * bool(tally.lost)


class HomeScreen(TownScreen):
    """The everyday business at the top, and then a door to each building."""

    hint = "home"

    def entries(self) -> list[Entry]:
        order = keymap.lists()["at_home"]
        at_work = any(who.project for who in self.session.ctx.state.party)
        options = sorted(
            (
                option
                for option in self.session.options(verbs=order)
                if option.command["do"] != "lodge" or (at_work and not option.command.get("days"))
            ),
            key=lambda option: order.index(option.command["do"]),
        )
        business = by_verb(self.app, options, self.act)
        for entry in business:
            entry.local = False
        return [
            *business,
            Entry(styled(t("town.about"), "title")),
            *self._ways_on(),
        ]

    def _ways_on(self) -> list[Entry]:
        doors = [
            Entry(
                styled(t(f"town.{place}")),
                styled(self._note(place), "good"),
                partial(self._visit, place),
                key=keymap.letter("places", place),
                detail=about(self.session.ctx, place),
            )
            for place in keymap.tables()["places"]
            if self._exists(place)
        ]
        retire = by_verb(self.app, self.session.options(verbs=["retire"]), self._confirm)
        return [*doors, *retire]

    def palette_entries(self) -> list[Entry]:
        return [palette_row(entry) for entry in self._ways_on()]

    def _exists(self, place: str) -> bool:
        ctx = self.session.ctx
        return {"stable": bool(ctx.land), "spells": "plan" in self.session.verbs()}.get(place, True)

    def _note(self, place: str) -> str:
        ctx = self.session.ctx
        short = len(ctx.adventurers) < len(self.session.setup.party)
        return t("town.recruits") if place == "tavern" and short else ""

    def _visit(self, place: str) -> None:
        special = {"market": MarketScreen, "graveyard": GraveyardScreen}
        if place == "spells":
            self.table.open("spellbook")
        else:
            self.app.push_screen(special.get(place, PlaceScreen)(self.table, place))

    def _confirm(self, request: Request) -> None:
        answers = [
            Entry(styled(t("home.stay")), [], lambda: None),
            Entry(styled(t("option.retire")), [], partial(self.act, request)),
        ]
        self.app.push_screen(Menu(t("home.sure"), answers))

    def detail(self, entry: Entry) -> RenderableType:
        ctx = self.session.ctx
        tally = ctx.state.tally
        just_back = tally and ctx.state.clock - ctx.state.set_out - tally.seconds < HOUR
        lines = [*(tally_lines(self.look, tally) if tally and just_back else _roll(self.look, ctx)), []]
        return Group(spans.rich(self.look, *lines), super().detail(entry))

    def pressed(self, key: str) -> bool:
        if key in keymap.keys_for("pause") or (
            keymap.action_in("browsing", key) == "back" and all(row.key != key for row in self.rows)
        ):
            self.table.open("pause")
            return True
        return super().pressed(key)


def _roll(look: Look, ctx: Context) -> list[Line]:
    lines = []
    for who in ctx.state.party:
        health = (
            t("town.member", hp=who.hp, max_hp=who.max_hp).ljust(11),
            "plain" if who.hp >= who.max_hp else "warning",
        )
        state = (
            t("town.busy", time=span(who.project.until - ctx.state.clock))
            if who.project
            else words(ctx.rules.reserve(who))
        )
        title = spans.fit(look, words(title_of(ctx, who)), 6)
        lines.append(
            [(spans.fit(look, clean(who.name), 11), "plain"), (title, "quiet"), health, (state, "magic")]
        )
    return lines


def epitaphs(ctx: Context, company: list[Creature]) -> list[Line]:
    lines = []
    for who in company:
        if not who.death:
            lines.append(
                styled(t("ending.survivor", name=who.name, title=title_of(ctx, who), xp=who.xp), "good")
            )
        else:
            first, *rest = journal.obituary(ctx, who)
            lines += [styled(first), styled(f"  {' '.join(rest)}", "warning" if who.death.clue else "quiet")]
    return lines
