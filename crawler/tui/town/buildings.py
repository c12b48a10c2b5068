"""The places in town: the business of each, and the graveyard."""

from functools import partial
from itertools import groupby

from rich.console import Group, RenderableType

from crawler.core.clock import DAY
from crawler.engine.game import Option
from crawler.engine.model.events import Event
from crawler.frontend import creatures, exports, party, town
from crawler.frontend.town import Business, TownPlace
from crawler.text.catalogue import capital, clean, sentence, t, templates, words
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import LETTERS, entry_for, lettered, with_letters
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.town import tavern_jobs
from crawler.tui.town.town_screen import TOWN_ACTIONS, SpendingMenu, TownScreen
from crawler.tui.widgets.dialogs import Menu, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled

MOST_DIGITS_OF_DAYS = 4


def description(place: TownPlace) -> list[Line]:
    purpose = styled(place.purpose, "quiet")
    if place.is_lacking:
        return [styled(t("town.lacking"), "warning"), purpose]
    if not place.name:
        return [purpose]
    lines = [styled(f"{capital(clean(place.name))}. {clean(place.text)}", "prose"), purpose]
    if place.serves:
        lines.append(styled(place.serves, "quiet"))
    return lines


def _make_faint(entry: Entry) -> None:
    entry.label = [(text, "faint") for text, _ in entry.label]
    entry.right = [(text, "faint") for text, _ in entry.right]


def _takes_days(entry: Entry) -> bool:
    return isinstance(entry.value, Option) and entry.value.quote.seconds >= DAY


def _identity(entry: Entry) -> str:
    """A row's command, since its words may change. A recruit's gives only a place in the queue."""
    if isinstance(entry.value, Option) and entry.value.command["do"] != "recruit":
        return str(entry.value.command)
    return entry.label[0][0]


def _topic(option: Option) -> str:
    return sentence(option.quote.topic)


class PlaceScreen(TownScreen):
    """What can be done in one building. What costs too much is shown faint."""

    hint = "place"

    def __init__(self, game: GameOnScreen, place: str, title: str = "") -> None:
        super().__init__(game, title or t(f"town.{place}"))
        self.place = place
        self._commands_before = len(game.session.commands)
        self._lettered: dict[str, str] = {}
        """For each letter, the identity of the row that had it last."""

    def reload(self, at: int | None = None) -> None:
        is_opening = not self.rows
        super().reload(at)
        # Enter pressed twice must not commit anyone to days of work. At the inn, days are what is sold.
        if is_opening and self.place != "inn" and self.current and _takes_days(self.current):
            others = (n for n, row in enumerate(self.rows) if not (row.is_heading or _takes_days(row)))
            self.options.highlighted = next(others, self.options.highlighted)

    def news(self) -> list[Event]:
        """Only what has happened since coming in."""
        return super().news() if len(self.session.commands) > self._commands_before else []

    def entries(self) -> list[Entry]:
        entries = []
        for business in town.business(self.session, self.place):
            if f"group.{business.verb}" in templates():
                entries.append(Entry(styled(t(f"group.{business.verb}"), "title")))
            entries += self._business_entries(business)
        if self.place == "tavern":
            entries += tavern_jobs.entries(self)
        self._letter([entry for entry in entries if entry.action])
        return entries or [Entry(styled(t("town.nothing"), "quiet"), value="")]

    def _letter(self, rows: list[Entry]) -> None:
        """A row keeps its letter for the whole visit. That of a row that has gone is reused last."""
        taken = {key for name in TOWN_ACTIONS for key in keymap.keys_for(name)}
        shown = set(map(_identity, rows))
        unused = [letter for letter in LETTERS if letter not in taken and letter not in self._lettered]
        unused += [letter for letter, row in self._lettered.items() if row not in shown]
        kept = {row: letter for letter, row in self._lettered.items()}
        for entry in rows:
            entry.key = kept.pop(_identity(entry), "") or (unused.pop(0) if unused else "")
            if entry.key:
                self._lettered[entry.key] = _identity(entry)

    def _business_entries(self, business: Business) -> list[Entry]:
        """Work declared in days has a row for each job, which leads to the spell and then the days."""
        too_dear = business.too_dear
        jobs: dict[str, list[Option]] = {}
        entries = []
        for option in sorted(business.affordable + too_dear, key=_topic):
            if "job" in option.command:
                jobs.setdefault(f"{option.command['who']} {option.command['job']}", []).append(option)
                continue
            entry = entry_for(option, self.act)
            if option in too_dear:
                _make_faint(entry)
            entries.append(entry)
        if business.verb == "ward" and len(entries) > 1:
            # They differ only at the end of a long name, which a narrow list would cut.
            title = t("town.wards")
            choose = partial(self._push_menu, title, with_letters(entries))
            return [Entry(styled(t("hud.submenu", title=title)), [], choose)]
        return entries + [self._job_entry(forms, too_dear) for forms in jobs.values()]

    def _push_menu(self, title: str, entries: list[Entry]) -> None:
        self.app.push_screen(SpendingMenu(title, entries))

    def _job_entry(self, forms: list[Option], too_dear: list[Option]) -> Entry:
        worker = creatures.named_by(self.session, forms[0], "who")
        assert worker
        title = t("option.power_by", who=worker.name, what=t(f"job.{forms[0].command['job']}"))
        ask = partial(self._ask_spell, title, forms, too_dear)
        entry = Entry(styled(t("hud.submenu", title=title)), [], ask)
        if all(form in too_dear for form in forms):
            _make_faint(entry)
        return entry

    def _ask_spell(self, title: str, forms: list[Option], too_dear: list[Option]) -> None:
        entries = []
        for spell, group in groupby(forms, key=_topic):
            terms = list(group)
            entry = entry_for(terms[0], self.act)
            entry.label = styled(spell)
            entry.action = partial(self._ask_days, spell, terms)
            if terms[0] in too_dear:
                _make_faint(entry)
            entries.append(entry)
        self.app.push_screen(Menu(title, with_letters(entries)))

    def _ask_days(self, title: str, terms: list[Option]) -> None:
        def work_for(text: str) -> None:
            # What is not a number is sent as it is, and the game says what is wrong with it.
            self.act(terms[0].command | {"days": int(text) if text.isascii() and text.isdigit() else text})

        prompt = TextPrompt(t("town.how_many_days"), "", MOST_DIGITS_OF_DAYS, work_for, counts=True)
        other = Entry(styled(t("town.other_days")), [], partial(self.app.push_screen, prompt), key="n")
        self.app.push_screen(SpendingMenu(title, [*lettered(terms, self.act), other]))

    def detail(self, entry: Entry) -> RenderableType:
        lines = [[], *description(town.place(self.session, self.place))]
        if self.place == "tavern" and (rumours := town.affairs(self.session).rumours):
            lines += [[], styled(t("town.heard"), "title"), *(styled(rumour, "quiet") for rumour in rumours)]
        return Group(super().detail(entry), spans.rich(self.look, *lines))


class GraveyardScreen(PlaceScreen):
    hint = "read"

    def entries(self) -> list[Entry]:
        graves = [
            Entry(
                styled(clean(grave.name)),
                styled(words(grave.title), "quiet"),
                value=grave,
                detail=[styled(line, "prose") for line in grave.lines],
            )
            for grave in reversed(party.graves(self.session))
        ]
        return graves or [Entry(styled(t("town.nobody_dead"), "quiet"), value="")]

    def detail(self, entry: Entry) -> RenderableType:
        path = None if self.app.is_web else exports.journal_file(self.game)
        where = t("town.journal", path=str(path)) if path else t("takeaway.journal_in_browser")
        return spans.rich(self.look, *entry.detail, [], styled(where, "faint"))
