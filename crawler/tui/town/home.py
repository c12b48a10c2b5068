"""The town's main menu, with the tally of the last expedition."""

from functools import partial

from rich.console import Group, RenderableType

from crawler.core.clock import span
from crawler.core.phrase import listed
from crawler.engine.game import Option, Request
from crawler.frontend import choices, level_up, maps, party, town
from crawler.frontend.party import PartyMember
from crawler.frontend.town import Homecoming
from crawler.frontend.verb_lists import verb_lists
from crawler.text.catalogue import clean, t, words
from crawler.tui.input import keymap
from crawler.tui.play.command_menus import by_verb, too_dear_rows
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line, Span
from crawler.tui.town import moving_on, setting_out
from crawler.tui.town.buildings import GraveyardScreen, PlaceScreen, description
from crawler.tui.town.level_up import LevelUpScreen
from crawler.tui.town.market import MarketScreen
from crawler.tui.town.town_screen import TownScreen
from crawler.tui.widgets.dialogs import Menu
from crawler.tui.widgets.list_screen import Entry, palette_row, styled

BAR_WIDTH = 12
PLACE_SCREENS = {"market": MarketScreen, "graveyard": GraveyardScreen}
"""Every other place has a `PlaceScreen`."""


def homecoming_lines(look: Look, homecoming: Homecoming, names: dict[str, str]) -> list[Line]:
    most = max(homecoming.treasure_xp, homecoming.foe_xp, homecoming.deed_xp)

    def xp_bar(name: str, xp: int, style: str) -> Line:
        gauge = spans.bar(look, xp, most, BAR_WIDTH, style)
        return [(f"{name:<9}", "quiet"), *gauge, (f" {t('home.xp', n=xp)}", "plain")]

    lines = [
        styled(t("home.tally", time=span(homecoming.seconds)), "bold title"),
        xp_bar(t("home.treasure"), homecoming.treasure_xp, "title"),
        xp_bar(t("home.foes"), homecoming.foe_xp, "danger"),
    ]
    if homecoming.deed_xp:
        lines.append(xp_bar(t("home.deeds"), homecoming.deed_xp, "good"))
    lines.append([])
    for score in homecoming.scores:
        lines.append(
            [_name(look, score.name, 12, names), (score.text, "bold good" if score.gained_level else "quiet")]
        )
    if homecoming.wages:
        lines.append(styled(t("town.paid", price=homecoming.wages), "quiet"))
    if homecoming.lost:
        lines.append(styled(t("home.lost", who=listed(homecoming.lost)), "danger"))
    return lines


def _name(look: Look, name: str, width: int, names: dict[str, str]) -> Span:
    """A column of this width, and the gap after it."""
    [(text, style)] = spans.shorten_names(styled(clean(name)), width, names)
    return f"{spans.fit(look, text, width)} ", style


def _member_line(look: Look, who: PartyMember, names: dict[str, str]) -> Line:
    health = t("town.member", hp=who.hp, max_hp=who.max_hp)
    state = words(who.reserve) if who.busy_seconds is None else t("town.busy", time=span(who.busy_seconds))
    return [
        _name(look, who.name, 8, names),
        (spans.fit(look, words(who.title), 5), "quiet"),
        (f"{health:<8} ", "plain" if who.hp >= who.max_hp else "warning"),
        (state, "magic"),
    ]


class HomeScreen(TownScreen):
    """The everyday business at the top, and then a door to each building."""

    hint = "home"

    def entries(self) -> list[Entry]:
        business = by_verb(self.app, self._everyday_options(), self._do_business)
        for entry in business:
            entry.local = False
        business += too_dear_rows(choices.too_dear(self.session))
        return [
            *self._level_up_entry(),
            *business,
            Entry(styled(t("town.about"), "title")),
            *self._places_and_retiring(),
        ]

    def on_mount(self) -> None:
        """A new level opens its screen unasked, once."""
        homecoming = town.homecoming(self.session)
        is_news = homecoming and homecoming.is_recent and self.game.levels_shown != homecoming
        if is_news and any(member.is_new for member in level_up.level_ups(self.session)):
            self.game.levels_shown = homecoming
            self.call_after_refresh(self._open_level_ups)

    def _open_level_ups(self) -> None:
        self.app.push_screen(LevelUpScreen(self.game))

    def _level_up_entry(self) -> list[Entry]:
        if not level_up.level_ups(self.session):
            return []
        about = [styled(t("level_up.row_text"), "prose")]
        key = keymap.letter("places", "levels")
        return [Entry(styled(t("level_up.row"), "good"), [], self._open_level_ups, key=key, detail=about)]

    def _do_business(self, request: Request) -> None:
        if request["do"] in setting_out.WAYS_OUT:
            setting_out.set_out(self, request)
        else:
            self.act(request)

    def _everyday_options(self) -> list[Option]:
        options = []
        for verb in verb_lists().everyday:
            if verb != "lodge":
                options += self.session.options(verbs=[verb])
            elif town.affairs(self.session).anyone_at_work:
                # Only waiting for the work to end is offered here. A stay of so many days is at the inn.
                options += [
                    stay for stay in self.session.options(verbs=[verb]) if not stay.command.get("days")
                ]
        return options

    def _places_and_retiring(self) -> list[Entry]:
        places = town.place_ids()
        if "plan" in self.session.verbs():
            places.append("spells")
        retire = by_verb(self.app, self.session.options(verbs=["retire"]), self._confirm_retiring)
        return [*map(self._place_entry, places), *self._maps_entry(), *moving_on.entries(self), *retire]

    def _maps_entry(self) -> list[Entry]:
        if not maps.visited_levels(self.session):
            return []
        open_maps = partial(self.game.open_screen, "level_map")
        about = [styled(t("town.maps_text"), "prose")]
        return [
            Entry(styled(t("town.maps")), [], open_maps, key=keymap.letter("places", "maps"), detail=about)
        ]

    def _place_entry(self, place: str) -> Entry:
        has_recruits = place == "tavern" and town.affairs(self.session).needs_recruits
        return Entry(
            styled(t(f"town.{place}")),
            styled(t("town.recruits"), "good") if has_recruits else [],
            partial(self._visit, place),
            key=keymap.letter("places", place),
            detail=description(town.place(self.session, place)),
        )

    def palette_entries(self) -> list[Entry]:
        return [palette_row(entry) for entry in self._places_and_retiring()]

    def _visit(self, place: str) -> None:
        if place == "spells":
            self.game.open_screen("spellbook")
        else:
            self.app.push_screen(PLACE_SCREENS.get(place, PlaceScreen)(self.game, place))

    def _confirm_retiring(self, request: Request) -> None:
        about = [styled(t("home.retiring"), "prose")]
        answers = [
            Entry(styled(t("home.stay")), [], lambda: None, detail=about),
            Entry(styled(t("option.retire")), [], partial(self.act, request), detail=about),
        ]
        self.app.push_screen(Menu(t("home.sure"), answers))

    def detail(self, entry: Entry) -> RenderableType:
        homecoming = town.homecoming(self.session)
        if homecoming and homecoming.is_recent:
            lines = homecoming_lines(self.look, homecoming, self.short_names())
        else:
            lines = [_member_line(self.look, who, self.short_names()) for who in party.members(self.session)]
        return Group(spans.rich(self.look, *lines, []), super().detail(entry))

    def pressed(self, key: str) -> bool:
        is_back = keymap.action_in("browsing", key) == "back" and all(row.key != key for row in self.rows)
        if is_back or key in keymap.keys_for("pause"):
            self.game.open_screen("pause")
            return True
        return super().pressed(key)
