"""The panel beside the map: the party, then its light and other resources, then the foes in sight."""

from math import ceil

from msgspec.structs import replace
from rich.cells import cell_len

from crawler.core.clock import HOUR, MINUTE, TURN, span
from crawler.core.phrase import listed
from crawler.engine.view import Foe, Member, Trip, View
from crawler.frontend.places import Here
from crawler.text.catalogue import capital, clean, t, words
from crawler.text.plurals import main_noun
from crawler.text.short_names import short_names
from crawler.tui.play.here_lines import here_lines
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line, Span, bar, clip, fit, shorten_names, spread, width_of
from crawler.tui.widgets.pane import Pane

EVEN_ODDS = 50
WIDE_PANEL = 32
TALL_PANEL = 20
BESIDE_A_NAME = 14
"""The cells that a mark, a title, a short gauge and their gaps take from a member's line."""
FOES_BEFORE_DETAILS = 3
"""The party gives up its second lines to make room for this many foes."""


class SidePanel(Pane):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._creatures: list[Member | Foe | None] = []
        """Whom each line is about."""
        self._here_top = 0
        self._party_drawn: object = None
        self._party_lines: list[list[Line]] = []

    @property
    def has_room_for_here(self) -> bool:
        return self.size.width >= WIDE_PANEL and self.size.height >= TALL_PANEL

    def is_about_here(self, y: int) -> bool:
        return y >= self._here_top

    def creature_at(self, y: int) -> Member | Foe | None:
        return self._creatures[y] if y < len(self._creatures) else None

    def draw(self, look: Look, view: View, *, with_resources: bool = True, here: Here | None = None) -> None:
        """The party gets two lines each where there is room, and one where there is not."""
        width, height = self.size.width - 2, self.size.height
        resources = _resources(look, view, width) if with_resources else []
        needed = 2 * len(view.party) + len(resources) + min(len(view.foes), FOES_BEFORE_DETAILS)
        party = self._party(look, view, width, two_lines=needed <= height)
        rows: list[tuple[Member | Foe | None, Line]] = []
        for who, lines in zip(view.party, party, strict=True):
            rows += [(who, line) for line in lines]
        room = height - len(rows) - len(resources)
        foes = _foe_rows(look, view.foes, width, room)
        spare_lines = room - len(foes)
        if spare_lines > 0:
            rows.append((None, []))
        rows += [(None, line) for line in resources]
        if spare_lines > 1:
            rows.append((None, []))
        rows += foes
        self._here_top = height
        if here:
            if foes:
                rows.append((None, []))
            self._here_top = len(rows)
            rows += [(None, line) for line in here_lines(look, here, width - 1, height - len(rows))]
        rows = rows[:height]
        rows += [(None, [])] * (height - len(rows))
        self._creatures = [who for who, _ in rows]
        side = (look.marks["side"], "frame")
        self.show(look, [[side, *line] for _, line in rows])

    def _party(self, look: Look, view: View, width: int, *, two_lines: bool) -> list[list[Line]]:
        """The lines are kept from step to step, since walking changes nothing in them."""
        actor = view.actor if view.fight else None
        wanted = (look, width, two_lines, actor, [replace(who, at=None) for who in view.party])
        if wanted != self._party_drawn:
            self._party_drawn = wanted
            self._party_lines = [_member(look, view, who, width, two_lines=two_lines) for who in view.party]
        return self._party_lines


# Members and foes


def _health_style(share: float) -> str:
    if share > 0.66:
        return "good"
    return "warning" if share > 0.33 else "danger"


def _pips(look: Look, who: Member | Foe) -> Line:
    """The actions and the reaction that are left this round."""
    status = who.status
    line: Line = []
    if status.pips:
        left, total = status.pips
        line.append((look.marks["pip_full"] * left, "title"))
        line.append((look.marks["pip_empty"] * (total - left), "faint"))
    if status.reaction is not None:
        line.append((look.marks["reaction" if status.reaction else "reaction_spent"], "magic"))
    return line


def _conditions(who: Member | Foe) -> str:
    return words([*who.conditions, *who.status.words])


def _name(look: Look, view: View, who: Member, room: int) -> Line:
    is_acting = view.fight and who.id == view.actor
    style = "bold title" if is_acting else "plain"
    line = [
        (look.marks["pointer"] if is_acting else " ", "title"),
        (f"{who.mark} ", "magic"),
        (clean(who.name), "faint" if who.dead else style),
    ]
    return shorten_names(line, room, _short_names(view))


def _short_names(view: View) -> dict[str, str]:
    return short_names(*(who.name for who in view.party))


def _member(look: Look, view: View, who: Member, width: int, *, two_lines: bool) -> list[Line]:
    is_wide = width >= WIDE_PANEL
    # Three-figure hit points leave a narrow panel no room for the maximum or the title.
    is_cramped = not is_wide and any(member.max_hp > 99 for member in view.party)

    def figure(member: Member) -> str:
        return str(member.hp) if is_cramped else f"{member.hp}/{member.max_hp}"

    health = _health_style(who.hp / max(1, who.max_hp))
    widest = max(len(figure(member)) for member in view.party)
    hit_points = (figure(who).rjust(widest + 1), health)
    score: Line = []
    longest_name = max(map(cell_len, _short_names(view).values()))
    has_room_for_title = longest_name + widest + BESIDE_A_NAME <= width
    if is_wide or (has_room_for_title and not (view.fight or is_cramped)):
        score.append((f"{words(who.title)} ", "quiet"))
    if not who.dead:
        score += [*bar(look, who.hp, who.max_hp, 6 if is_wide or is_cramped else 4, health), hit_points]
    if not two_lines:
        if pips := _pips(look, who):
            score = [*pips, hit_points]
        if _conditions(who):
            score.insert(0, (look.marks["ailing"], "bold danger"))
    first_line = spread(look, _name(look, view, who, width - width_of(score) - 1), score, width)
    return [first_line, _member_details(look, who, width)] if two_lines else [first_line]


def _member_details(look: Look, who: Member, width: int) -> Line:
    left: Line = [("   ", "plain")]
    if conditions := _conditions(who):
        left.append((f"{conditions}; ", "warning") if who.able else (conditions, "danger"))
    if who.able:
        left.append((words(who.hands) or t("hud.empty_hands"), "quiet"))
    right = _pips(look, who)
    if who.reserve and not who.dead:
        gap = " " if right else ""
        right.insert(0, (words(who.reserve) + gap, "magic"))
    return spread(look, left, right, width)


def _foe(look: Look, foe: Foe, width: int) -> Line:
    mark = (f" {foe.mark}{foe.letter or ' '} ", "bold danger")
    conditions = _conditions(foe)
    pips = _pips(look, foe)
    gauge = [(" ", "plain"), *bar(look, foe.vigour + 1, 4, 4, _health_style((foe.vigour + 0.5) / 4))]

    def named(right: Line, *after: Span) -> Line:
        """A "silted lay brother" with no room is a "brother", and not a "silted la"."""
        name = clean(foe.name)
        if cell_len(name) + width_of([mark, *after, *right]) >= width:
            name = main_noun(name) or name
        return spread(look, [mark, (name, "plain"), *after], right, width)

    if not conditions:
        if width >= WIDE_PANEL and not pips:
            return named([(words(foe.health), "quiet"), *gauge])
        return named([*pips, *gauge])
    if width >= WIDE_PANEL:
        return named([*pips, *gauge], (f" {conditions}", "warning"))
    # In a narrow panel the conditions take the place of the name or of the gauge.
    if pips:
        return spread(look, [mark, (conditions, "warning")], [*pips, *gauge], width)
    return named([(conditions, "warning")])


def _foe_rows(look: Look, foes: list[Foe], width: int, room: int) -> list[tuple[Foe | None, Line]]:
    """If they do not all fit, the last line counts the rest."""
    if room <= 0:
        return []
    foes = sorted(foes, key=lambda foe: (foe.onlooker, foe.name, foe.letter))
    shown = foes if len(foes) <= room else foes[: room - 1]
    rows: list[tuple[Foe | None, Line]] = [(foe, _foe(look, foe, width)) for foe in shown]
    if len(shown) < len(foes):
        rows.append((None, [(f"   {t('hud.more', n=len(foes) - len(shown))}", "danger")]))
    return rows


# Resources


def _resources(look: Look, view: View, width: int) -> list[Line]:
    is_wide = width >= WIDE_PANEL
    label_width = 7 if is_wide else 5
    haul = t("hud.haul_long" if is_wide else "hud.haul_value", xp=view.haul, n=view.spare_room)
    if len(haul) > width - label_width - 2:
        haul = t("hud.haul_short", xp=view.haul, n=view.spare_room)
    haul_row = (t("hud.haul"), [(haul, "good" if view.haul else "plain")])
    if view.trip:
        rows = [*_provisions(view.trip), haul_row]
    elif view.outdoors:
        rows = [haul_row]
    else:
        rows = [_light(look, view, is_wide=is_wide), (t("hud.exit"), [_way_out(view)]), haul_row]
        if view.unrest and not view.fight:
            risk = t(
                "hud.risk_value" if is_wide else "hud.risk_short", percent=view.exit_risk, mood=view.unrest
            )
            if view.exit_seconds is None:
                # With no way out to judge, there are no odds to give.
                risk = t("hud.risk_unjudged", mood=view.unrest)
            rows.insert(2, (t("hud.risk"), [(risk, "warning" if view.exit_risk >= EVEN_ODDS else "plain")]))
        if not view.mapper and not view.fight:
            rows.append((t("hud.map"), [(t("hud.no_mapper"), "warning")]))
    lines = []
    for label, value in rows:
        padded = fit(look, capital(label), max(len(label), label_width))
        lines.append(clip(look, [(f" {padded} ", "quiet"), *value], width))
    return lines


def _provisions(trip: Trip) -> list[tuple[str, Line]]:
    rows = [
        (t("hud.sky"), [(trip.weather, "plain")]),
        (t("hud.food"), [(t("span.days", n=trip.food), "plain" if trip.food else "danger")]),
        (t("hud.water"), [(t("hud.skins", n=trip.water), "plain")]),
    ]
    if trip.animals:
        rows.append((t("hud.animals"), [(words(listed(trip.animals)), "plain")]))
    return rows


def _light(look: Look, view: View, *, is_wide: bool) -> tuple[str, Line]:
    light = view.light
    if dropped := view.dropped_light:
        return clean(dropped.name), [(t("hud.dropped_light", n=ceil(dropped.seconds / MINUTE)), "warning")]
    if not light:
        return t("hud.light"), [(t("hud.unlit", spares=view.spare_lights), "danger")]
    # The light is judged against the walk home, which is the decision that it bears on.
    is_short = view.light_seconds < max(view.exit_seconds or 0, 2 * TURN)
    minutes = ceil(light.seconds / MINUTE)
    left = t("hud.light_long" if is_wide else "hud.light_left", n=minutes, spares=view.spare_lights)
    # A second digit of spares takes a cell from the gauge.
    gauge_width = 8 if is_wide else 7 - len(str(view.spare_lights))
    gauge = bar(look, light.seconds, light.full, gauge_width, "danger" if is_short else "title")
    return clean(light.name), [*gauge, (f" {left}", "danger" if is_short else "plain")]


def _way_out(view: View) -> tuple[str, str]:
    seconds = view.exit_seconds
    if seconds is None:
        return t("hud.exit_unknown"), "danger"
    if seconds == 0:
        return t("hud.exit_here"), "plain"
    if seconds >= 2 * HOUR:
        return words(span(seconds)), "plain"
    # In minutes and never in turns, since it is read against the light just above it.
    rounded = ceil(seconds / TURN) * TURN if seconds > TURN else max(MINUTE, seconds)
    return t("span.minutes", n=round(rounded / MINUTE)), "plain"
