"""The pack screen: the whole party's load on one sheet, and the keys that move things about."""

from __future__ import annotations

from math import ceil
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult

from crawler.core.clock import MINUTE
from crawler.engine.game import Option, Rejected, Request
from crawler.frontend import creatures, load_sheet, packs
from crawler.frontend.load_sheet import Box, MemberLoad
from crawler.frontend.packs import CarriedItem
from crawler.frontend.situation import situation
from crawler.text import formatting
from crawler.text.catalogue import capital, clean, sentence, t, words
from crawler.tui import textual_internals
from crawler.tui.input import keymap
from crawler.tui.input.hints import KeyHint, hint_spans
from crawler.tui.party import load_layout
from crawler.tui.party.load_layout import ANIMALS, Layout, Spot
from crawler.tui.play.command_menus import entry_for, lettered
from crawler.tui.play.command_screen import is_called_away
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.base_screen import BaseScreen
from crawler.tui.widgets.dialogs import Menu, Notice
from crawler.tui.widgets.list_screen import styled
from crawler.tui.widgets.pane import Pane

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

MOST_NAMED = 2
"""The top line has room to name so many of the slowest."""


class PackScreen(BaseScreen):
    follows_back_key = True
    right_click_closes = True

    def __init__(self, game: GameOnScreen) -> None:
        super().__init__()
        self.game = game
        self.session = game.session
        self.members: list[MemberLoad] = []
        self.sheet: Layout | None = None
        self.chosen = 0
        """The number of the spot that is picked out."""
        self._top = 0
        self._hovered: Spot | None = None
        self._news: Line = []
        self._lightenings: list[Option] = []
        self._items: dict[int, tuple[str, CarriedItem]] = {}
        """Each item by id, with words for where it is."""

    def compose(self) -> ComposeResult:
        yield Pane("summary")
        yield Pane("sheet")
        yield Pane("about")
        yield self.hint_bar("pack")

    def on_resize(self) -> None:
        self.call_after_refresh(self.reload)

    def restyle(self) -> None:
        super().restyle()
        self.reload()

    def _pane(self, name: str) -> Pane:
        return self.query_one(f"#{name}", Pane)

    @property
    def spot(self) -> Spot | None:
        return self.sheet.spots[self.chosen] if self.sheet and self.sheet.spots else None

    # Drawing

    def reload(self) -> None:
        """Lays the sheet out afresh. The same item stays picked out, or else the one now in its place."""
        if not self.query("#sheet") or self.crawler.too_small:
            return
        was = self.spot
        self.members = load_sheet.members(self.session)
        self._lightenings = self.session.options(verbs=["lighten"])
        self._items = packs.whereabouts(self.session)
        self._hovered = None
        animals = None
        if baggage := packs.baggage(self.session):
            title = t("pack.baggage", n=baggage.load, of=baggage.capacity)
            animals = title, [Box(item.id, words(item.name)) for item in baggage.items]
        width, height = self._pane("sheet").size
        self.sheet = load_layout.lay_out(self.look, self.members, animals, width, height)
        spots = self.sheet.spots
        member = was.member if was else creatures.actor(self.session).id
        theirs = [n for n, spot in enumerate(spots) if spot.member == member]
        same = [n for n in theirs if was and spots[n].item == was.item]
        self.chosen = min(same or theirs or range(len(spots)), key=lambda n: abs(n - self.chosen), default=0)
        self.draw()

    def draw(self) -> None:
        assert self.sheet
        pane = self._pane("sheet")
        height = pane.size.height
        lines = [list(line) for line in self.sheet.lines]
        if spot := self.spot:
            text, _ = lines[spot.y][spot.span]
            lines[spot.y][spot.span] = (text, "bold reverse title")
            block = self.sheet.blocks[spot.member]
            self._top = min(max(self._top, block.stop - height), block.start)
            self._top = max(self._top, spot.y + 1 - height)
        self._top = max(0, min(self._top, len(lines) - height))
        pane.show(self.look, lines[self._top :])
        self._pane("summary").show(self.look, [self._summary()])
        self._pane("about").show(self.look, [self._limits(len(lines) - height), *self._about()])

    def _summary(self) -> Line:
        speed = self.session.view().speed
        line = styled(
            " " + t("load_sheet.party" if speed else "load_sheet.stopped", speed=speed), "bold plain"
        )
        if slowest := [clean(who.name) for who in self.members if who.is_slowest]:
            key = "load_sheet.slowest" if len(slowest) <= MOST_NAMED else "load_sheet.many_slowest"
            line += styled(" " + t(key, who=[*slowest], n=len(slowest)), "warning")
        offer: Line = []
        if self._lightenings:
            meaning = t("load_sheet.lighten", speed=self._lightenings[0].command["speed"])
            offer = [*hint_spans(KeyHint(keymap.tables()["pack"]["lighten"][:1], meaning)), (" ", "plain")]
        return spans.spread(self.look, line, offer, self._pane("summary").size.width)

    def _limits(self, lines_hidden: int) -> Line:
        """A rule across the screen, which bears the thresholds of the member whose item is picked out."""
        rule = (self.look.marks["rule"], "frame")
        spot = self._hovered or self.spot
        more: Line = []
        if lines_hidden > 0:
            more = styled(
                t("load_sheet.more_below" if self._top < lines_hidden else "load_sheet.more_above"), "key"
            )
        width = self._pane("about").size.width
        line = [rule]
        for who in self.members:
            if spot and who.id == spot.member and who.speed is not None:
                for limit in who.limits:
                    line += [(f" {limit.text} ", "bold plain" if limit.applies else "faint"), rule]
                room = (f" {who.room} ", "quiet")
                if spans.width_of([*line, room, *more]) < width:
                    line.append(room)
        return spans.spread(self.look, line, more, width, rule)

    def _about(self) -> list[Line]:
        """The news, if there is any, and as much of the item's description as fits."""
        width, height = self._pane("about").size
        spot = self._hovered or self.spot
        paragraphs = [self._news] if self._news else []
        if spot:
            place, item = self._items[spot.item]
            heading, *rest = _description(item, place)
            paragraphs.append([*heading, *(span for line in rest for span in [("  ", "plain"), *line])])
        else:
            paragraphs.append(styled(t("load_sheet.nothing"), "quiet"))
        lines = [[(" ", "plain"), *line] for each in paragraphs for line in spans.wrap(each, width - 3)]
        if len(lines) >= height > 1:
            lines[height - 2].append((self.look.marks["ellipsis"], "quiet"))
        return lines

    def _warn(self, text: str) -> None:
        self._news = styled(text, "warning")
        self.draw()

    # Doing things

    def act(self, request: Request) -> None:
        mode_before = self.game.mode
        option = self.session.consider(request)
        reply = self.game.send(request)
        if isinstance(reply, Rejected):
            self._warn(sentence(reply.phrase))
        elif is_called_away(self.game, mode_before, reply) or not packs.owners_present(self.session):
            self.close()
        else:
            assert isinstance(option, Option)
            warnings = [sentence(event.phrase) for event in reply.events if event.tone == "warning"]
            self._news = styled(" ".join(warnings), "warning") if warnings else _what_was_done(option)
            self.reload()

    def _offer(self, spot: Spot) -> None:
        """Everything that can be done with an item."""
        _, item = self._items[spot.item]
        if spot.member == ANIMALS:
            self._offer_to_members(spot)
        elif options := packs.options_for(self.session, item.id):
            self.app.push_screen(Menu(capital(words(item.name)), lettered(options, self.act, inline=True)))
        else:
            self._warn(t("pack.in_fight" if situation(self.session).in_fight else "pack.nothing"))

    def _offer_to_members(self, spot: Spot) -> None:
        """Each member is picked by the number that they have on the sheet."""
        entries = []
        refusals = []
        for rank, who in enumerate(self.members, 1):
            request = {"do": "give", "item": spot.item, "to": who.id}
            if spot.member == ANIMALS:
                request = {"do": "fetch", "item": spot.item, "who": who.id}
            reply = self.session.consider(request)
            if isinstance(reply, Option):
                entries.append(entry_for(reply, self.act, inline=True))
                entries[-1].key = str(rank)
            else:
                refusals.append(reply)
        if entries:
            self.app.push_screen(Menu(t("load_sheet.give", item=self._items[spot.item][1].name), entries))
        else:
            self._warn(sentence(refusals[-1].phrase))

    def _offer_lightening(self) -> None:
        if self._lightenings:
            self.app.push_screen(Menu(t("load_sheet.lighten_title"), lettered(self._lightenings, self.act)))
        elif isinstance(reply := self.session.consider({"do": "lighten"}), Rejected):
            self._warn(t("pack.in_fight") if situation(self.session).in_fight else sentence(reply.phrase))

    def _handle(self, action: str, spot: Spot) -> None:
        """In a fight everything has a price in actions, so a key only opens the menu that quotes it."""
        place, item = self._items[spot.item]
        if action == "read":
            self.app.push_screen(Notice(t("pack.title"), spans.rich(self.look, *_description(item, place))))
        elif spot.member == ANIMALS or situation(self.session).in_fight:
            self._offer(spot)
        elif action == "give":
            self._offer_to_members(spot)
        elif action == "wield":
            self.act(packs.wield_or_stow(self.session, item.id))
        else:
            self.act({"do": "store" if self.game.mode == "home" else "drop", "item": item.id})

    # Keys and the mouse

    def _move(self, action: str) -> None:
        assert self.sheet
        spots = self.sheet.spots
        here = spots[self.chosen]
        by = 1 if action in ("right", "down", "next", "page_down") else -1
        if action in ("left", "right"):
            self.chosen = (self.chosen + by) % len(spots)
        elif action in ("up", "down"):
            lines = sorted({spot.y for spot in spots})
            y = lines[(lines.index(here.y) + by) % len(lines)]
            on_line = [n for n, spot in enumerate(spots) if spot.y == y]
            self.chosen = min(on_line, key=lambda n: abs(spots[n].left - here.left))
        else:
            owners = list(dict.fromkeys(spot.member for spot in spots))
            owner = owners[(owners.index(here.member) + by) % len(owners)]
            self.chosen = next(n for n, spot in enumerate(spots) if spot.member == owner)
        self.draw()

    def on_key(self, event: events.Key) -> None:
        if self.app.screen is not self:
            return
        if not self.sheet:
            # A key typed close behind the one that opened the screen comes before it is laid out.
            textual_internals.lay_out_now(self)
            self.reload()
        key = keymap.name_of(event)
        own = keymap.action_in("pack", key)
        browsing = keymap.action_in("browsing", key)
        if not (own or browsing):
            return
        event.stop()
        event.prevent_default()
        self._news = []
        self._hovered = None
        if browsing == "back":
            self.close()
        elif own == "lighten":
            self._offer_lightening()
        elif not self.spot:
            return
        elif own:
            self._handle(own, self.spot)
        elif browsing == "choose":
            self._offer(self.spot)
        elif browsing not in ("more", "less", "remove"):
            self._move(browsing)

    def _spot_at(self, event: events.MouseEvent) -> Spot | None:
        region = self._pane("sheet").region
        if not self.sheet or not region.contains(*event.screen_offset):
            return None
        x = event.screen_offset.x - region.x
        y = event.screen_offset.y - region.y + self._top
        return next((spot for spot in self.sheet.spots if spot.y == y and spot.left <= x < spot.right), None)

    def clicked(self, event: events.Click) -> None:
        if self.sheet and (spot := self._spot_at(event)):
            self.chosen = self.sheet.spots.index(spot)
            self._news = []
            self.draw()
            self._offer(spot)

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.app.screen is self and self.sheet and (spot := self._spot_at(event)) != self._hovered:
            self._hovered = spot
            self.draw()

    def on_mouse_scroll_down(self) -> None:
        if self.spot:
            self._move("down")

    def on_mouse_scroll_up(self) -> None:
        if self.spot:
            self._move("up")


def _what_was_done(option: Option) -> Line:
    return [(t("load_sheet.done"), "good"), (f" {formatting.offer(option.quote)}", "quiet")]


def _description(item: CarriedItem, place: str) -> list[Line]:
    lines = [[(capital(words(item.name)), "bold title"), (f"  {clean(place)}", "quiet")]]
    if item.seconds_alight is not None:
        lines.append(styled(t("pack.lit", n=ceil(item.seconds_alight / MINUTE)), "title"))
    if item.worth:
        lines.append(styled(" ".join(item.worth), "good"))
    lines += [styled(fact) for fact in item.facts if fact]
    if item.text:
        lines.append(styled(clean(item.text), "prose"))
    return lines


def open_pack(app: CrawlerApp) -> None:
    if packs.owners_present(app.game.session):
        app.push_screen(PackScreen(app.game))
