"""The buildings of a town."""

from functools import partial
from itertools import groupby

from rich.console import Group, RenderableType
from textual.app import ComposeResult
from textual.widgets import Static

from crawler.content.things import ItemKind
from crawler.core.dice import Streams
from crawler.core.phrase import listed
from crawler.documents import journal
from crawler.engine.game import Option
from crawler.engine.items import contents, inventory
from crawler.engine.items.money import money
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.events import Event
from crawler.engine.model.item import Item
from crawler.engine.town import expenses, facilities
from crawler.engine.view import title_of
from crawler.text import formatting
from crawler.text.catalogue import capital, clean, sentence, t, templates, words
from crawler.tui.input import keymap
from crawler.tui.input.mouse import Tabs
from crawler.tui.play.command_menus import LETTERS, entry_for, lettered, with_letters
from crawler.tui.play.command_screen import CommandScreen
from crawler.tui.play.table import Table
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Menu, TextPrompt
from crawler.tui.widgets.list_screen import Entry, styled

NEWS_LINES = 5
WHOM_WIDTH = 30
TALLY = "event.home.tally"
SCREENS = ("pack", "party", "log", "rulebook", "save", "help", "referee", "rewind", "redo")
BUILDINGS = ("inn", "tavern", "temple", "library", "laboratory")


def about(ctx: Context, place: str) -> list[Line]:
    use = styled(t(f"town.{place}_text"), "quiet")
    if place not in BUILDINGS:
        return [use]
    building = facilities.building(ctx, place)
    if building.level == 0:
        return [styled(t("town.lacking"), "warning"), use]
    lines = [styled(f"{capital(clean(building.name))}. {clean(building.text)}", "prose"), use]
    return lines + [styled(t("town.serves", n=building.level or 0), "quiet")] * bool(building.level)


class TownScreen(CommandScreen):
    """Shows the day, the money and what has just happened, beside whatever is chosen."""

    def above(self) -> ComposeResult:
        yield Static(id="purse", classes="caption")

    @property
    def latest(self) -> list[Event]:
        """What the last command brought, from the moment of coming home."""
        events = self.session.shown(self.session.log)[-self.table.fresh :] if self.table.fresh else []
        keys = [event.phrase.key for event in events]
        return events[keys.index(TALLY) :] if TALLY in keys else events

    def show_detail(self) -> None:
        ctx = self.session.ctx
        funds = t("town.funds", money=money(ctx.state.bank), daily=money(expenses.daily(ctx)))
        line = [(f"{formatting.time_of_day(ctx.state.clock)}   ", "quiet"), (funds, "title")]
        line += [(f"  [{t('referee.assisted')}]", "warning")] * self.session.assisted
        self.query_one("#purse", Static).update(spans.rich(self.look, line))
        super().show_detail()

    def detail(self, entry: Entry) -> RenderableType:
        told = [event for event in self.latest if event.tone != "quiet" and event.phrase.key != TALLY]
        news = [styled(sentence(event.phrase), event.tone) for event in told[-NEWS_LINES:]]
        cost = [(f"  {text}", style) for text, style in entry.right if entry.value]
        heading = [(entry.label[0][0].strip(), "bold plain"), *cost]
        return spans.rich(self.look, *news, *[[]] * bool(news), heading, *entry.detail)

    def pressed(self, key: str) -> bool:
        for name in SCREENS:
            if key in keymap.keys_for(name) and all(entry.key != key for entry in self.rows):
                self.table.open(name)
                if self.app.screen is self:
                    self.on_screen_resume()
                return True
        return super().pressed(key)

    def takes_two_clicks(self, entry: Entry) -> bool:
        """A row that is a command spends money or days."""
        return isinstance(entry.value, Option | dict)

    def on_screen_resume(self) -> None:
        if self.table.mode == "home":
            self.reload()
        else:
            self.close()


def _faint_if(dear: bool, row: Entry) -> Entry:
    if dear:
        row.label, row.right = ([(text, "faint") for text, _ in line] for line in (row.label, row.right))
    return row


class PlaceScreen(TownScreen):
    """What can be done in one building. What costs too much is shown faint."""

    hint = "place"

    def __init__(self, table: Table, place: str) -> None:
        super().__init__(table, t(f"town.{place}"))
        self.place = place
        self._entered = len(table.session.journal)

    @property
    def latest(self) -> list[Event]:
        return super().latest if len(self.session.journal) > self._entered else []

    def _here(self, options: list[Option]) -> list[Option]:
        return [option for option in options if option.quote.venue in ("", self.place)]

    def entries(self) -> list[Entry]:
        verbs, entries = keymap.lists()[self.place], []
        for verb in verbs:
            options, dear = (
                self._here(self.session.options(verbs=[verb])),
                self._here(self.session.beyond_our_means([verb])),
            )
            if (options or dear) and f"group.{verb}" in templates():
                entries.append(Entry(styled(t(f"group.{verb}"), "title")))
            entries += self._rows(options, dear)
        free = [letter for letter in LETTERS if all(letter not in keymap.keys_for(name) for name in SCREENS)]
        live = [entry for entry in entries if entry.action]
        for entry, letter in zip(live, free, strict=False):
            entry.key = letter
        return entries or [Entry(styled(t("town.nothing"), "quiet"), value="")]

    def _rows(self, options: list[Option], dear: list[Option]) -> list[Entry]:
        """Work declared in days has a row for each job, which leads to the spell and then the days."""
        jobs: dict[tuple[int, str], list[Option]] = {}
        rows = []
        for option in sorted((*options, *dear), key=lambda option: sentence(option.quote.topic)):
            if "job" in option.command:
                jobs.setdefault((option.command["who"], option.command["job"]), []).append(option)
            else:
                rows.append(_faint_if(option in dear, entry_for(option, self.act)))
        for (who, job), forms in jobs.items():
            title = t("option.power_by", who=self.session.ctx.creature(who).name, what=t(f"job.{job}"))
            row = Entry(
                styled(t("hud.submenu", title=title)), [], partial(self._pick_spell, title, forms, dear)
            )
            rows.append(_faint_if(all(form in dear for form in forms), row))
        return rows

    def _pick_spell(self, title: str, forms: list[Option], dear: list[Option]) -> None:
        rows = []
        for topic, group in groupby(forms, key=lambda option: sentence(option.quote.topic)):
            terms = list(group)
            row = entry_for(terms[0], self.act)
            row.label, row.action = styled(topic), partial(self._declare, topic, terms)
            rows.append(_faint_if(terms[0] in dear, row))
        self.app.push_screen(Menu(title, with_letters(rows)))

    def _declare(self, title: str, terms: list[Option]) -> None:
        def other(text: str) -> None:
            self.act(terms[0].command | {"days": int(text) if text.isascii() and text.isdigit() else text})

        ask = partial(self.app.push_screen, TextPrompt(t("town.how_many_days"), "", 4, other, counts=True))
        self.app.push_screen(
            Menu(title, [*lettered(terms, self.act), Entry(styled(t("town.other_days")), [], ask, key="n")])
        )

    def detail(self, entry: Entry) -> RenderableType:
        ctx = self.session.ctx
        heard = ctx.state.town.heard[::-1] if self.place == "tavern" else []
        gossip = [
            [],
            styled(t("town.heard"), "title"),
            *(styled(sentence(rumour), "quiet") for rumour in heard),
        ]
        return Group(
            super().detail(entry), spans.rich(self.look, [], *about(ctx, self.place), *gossip * bool(heard))
        )


class GraveyardScreen(PlaceScreen):
    def entries(self) -> list[Entry]:
        ctx = self.session.ctx
        graves = [
            Entry(
                styled(clean(who.name)),
                styled(words(title_of(ctx, who)), "quiet"),
                None,
                who,
                detail=[styled(line, "prose") for line in journal.obituary(ctx, who)],
            )
            for who in reversed(ctx.state.fallen)
        ]
        return graves or [Entry(styled(t("town.nobody_dead"), "quiet"), value="")]

    def detail(self, entry: Entry) -> RenderableType:
        path = None if self.app.is_web else journal.find(self.session.ctx, self.table.autosaver.path)
        where = t("town.journal", path=str(path)) if path else t("takeaway.journal_in_browser")
        return spans.rich(self.look, *entry.detail, [], styled(where, "faint"))


class MarketScreen(PlaceScreen):
    """A tab for each shelf, and one for selling."""

    hint = "market"
    tab = 0
    _tabs = 0
    customer = 0
    """0 for whoever it slows least, or else a rank in the file."""

    def above(self) -> ComposeResult:
        yield from super().above()
        yield Tabs(self._turn_to)

    def entries(self) -> list[Entry]:
        ctx = self.session.ctx
        goods = {name: kind for name, kind in ctx.things.items.items() if facilities.sells(ctx, name)}
        shelves = list(dict.fromkeys(["gear", *(kind.shop or "sundries" for kind in goods.values())]))
        self.tab, self.customer = self.tab % (len(shelves) + 1), self.customer % (len(ctx.walkers) + 1)
        buyer = ctx.walkers[self.customer - 1] if self.customer else None
        titles = [*(capital(clean(shelf)) for shelf in shelves), t("town.sell_tab")]
        whom = styled(f"  {t('town.for', who=buyer.name if buyer else t('town.anyone'))}")
        self._tabs = len(titles)
        self.query_one(Tabs).show(titles, self.tab, beside=spans.clip(self.look, whom, WHOM_WIDTH))
        if self.tab == len(shelves):
            sales = self.session.options(verbs=["sell_spoils", "sell"])
            return [self._sale(option) for option in sales] or [
                Entry(styled(t("town.nothing"), "quiet"), value="")
            ]
        return [
            self._ware(name, kind, buyer)
            for name, kind in goods.items()
            if (kind.shop or "sundries") == shelves[self.tab]
        ]

    def _sale(self, option: Option) -> Entry:
        entry = entry_for(option, self.act)
        if found := inventory.find_item(self.session.ctx.state.party, option.command.get("item", 0)):
            entry.detail = [
                styled(
                    t("town.whose", who=found[0].name, slot=t(f"slot_title.{found[1].slot}").lower()), "prose"
                )
            ]
        return entry

    def _ware(self, name: str, kind: ItemKind, buyer: Creature | None) -> Entry:
        ctx, request = self.session.ctx, {"do": "buy", "kind": name, "who": buyer.id if buyer else 0}
        price, have = facilities.price(ctx, name) * kind.bundle, inventory.count_kind(ctx.state.party, name)
        sample = contents.charge(Streams(0), kind, Item(0, name, kind.bundle), known=True)
        facts = [
            *([kind.text] if kind.text else []),
            *contents.facts(ctx.things, sample),
            *ctx.rules.item_facts(kind),
        ]
        label = styled(words(inventory.name_of(ctx, sample)), "plain" if price <= ctx.state.bank else "faint")
        label += styled(f" ({have})", "quiet") * bool(have)
        detail = [styled(sentence(fact), "prose") for fact in facts]
        return Entry(
            label, styled(words(money(price)), "magic"), partial(self.act, request), request, detail=detail
        )

    def detail(self, entry: Entry) -> RenderableType:
        reply = self.session.consider(entry.value) if isinstance(entry.value, dict) else None
        terms = (
            [sentence(reply.quote.label), sentence(listed(reply.quote.detail))]
            if isinstance(reply, Option)
            else []
        )
        return Group(
            TownScreen.detail(self, entry),
            spans.rich(self.look, [], *(styled(line, "quiet") for line in terms)),
        )

    def _turn_to(self, tab: int) -> None:
        """Beside the last tab is the customer."""
        if tab == self._tabs:
            self.customer += 1
            self.reload()
        else:
            self.tab = tab
            self.reload(0)

    def pressed(self, key: str) -> bool:
        if keymap.action_in("browsing", key) == "next":
            self._turn_to(self._tabs)
        elif by := keymap.sideways(key):
            self._turn_to((self.tab + by) % self._tabs)
        else:
            return super().pressed(key)
        return True
