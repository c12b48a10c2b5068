"""The lines round the map: heading, party, resources, foes and the order of the round."""

from typing import Any

from msgspec.structs import replace

from crawler.core.clock import MINUTE, TURN, span
from crawler.core.phrase import listed
from crawler.engine.model.ruleset import Status
from crawler.engine.view import Foe, Member, View
from crawler.text import formatting
from crawler.text.catalogue import capital, clean, t, words
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line, bar, clip, fit, spread, width_of

WIDE_PANEL = 32


def heading(look: Look, view: View, width: int, assisted: bool = False) -> Line:
    place: Line = [(f" [{t('referee.assisted')}]", "warning")] * assisted
    place.append((f" {capital(words(view.level))}", "bold title"))
    if view.room:
        place.append((f"  {clean(view.room)}", "prose"))
    if view.trip:
        return spread(
            look,
            place,
            [
                (f"{formatting.time_of_day(view.clock)}  ", "quiet"),
                (t("hud.miles", n=view.trip.miles), "plain"),
                (" ", "plain"),
            ],
            width,
        )
    if view.hurrying:
        pace = (t("hud.hurrying", speed=view.hurry_speed), "bold warning")
    else:
        pace = (t("hud.exploring", speed=view.speed), "plain" if view.speed else "bold danger")
    time = f"{formatting.time_of_day(view.clock)}  {t('hud.turn', n=view.turn)}  "
    return spread(look, place, [(time, "quiet"), pace, (" ", "plain")], width)


def _health_style(share: float) -> str:
    return "good" if share > 0.66 else "warning" if share > 0.33 else "danger"


def _pips(look: Look, status: Status) -> Line:
    line: Line = []
    if status.pips:
        left, total = status.pips
        line += [
            (look.marks["pip_full"] * left, "title"),
            (look.marks["pip_empty"] * (total - left), "faint"),
        ]
    if status.reaction is not None:
        line.append((look.marks["reaction" if status.reaction else "reaction_spent"], "magic"))
    return line


def _member(look: Look, view: View, who: Member, width: int, roomy: bool) -> list[Line]:
    acting = bool(view.fight) and who.id == view.actor
    style = "faint" if who.dead else "bold title" if acting else "plain"
    name: Line = [
        (look.marks["pointer"] if acting else " ", "title"),
        (f"{who.mark} ", "magic"),
        (clean(who.name), style),
    ]
    wide, health = width >= WIDE_PANEL, _health_style(who.hp / max(1, who.max_hp))
    # Three-figure hit points leave a narrow panel no room for the maximum or the title.
    large = not wide and any(member.max_hp > 99 for member in view.party)
    figures = [str(m.hp) if large else f"{m.hp}/{m.max_hp}" for m in (who, *view.party)]
    numbers = (figures[0].rjust(max(map(len, figures)) + 1), health)
    score: Line = [(f" {words(who.title)} ", "quiet")] if wide or not (view.fight or large) else []
    score += [] if who.dead else [*bar(look, who.hp, who.max_hp, 6 if wide or large else 4, health), numbers]
    states, pips = words([*who.conditions, *who.status.words]), _pips(look, who.status)
    if not roomy:
        flag: Line = [("!", "bold danger")] if states else []
        return [spread(look, name, [*flag, *pips, numbers] if pips else [*flag, *score], width)]
    hands = (words(who.hands) or t("hud.empty_hands"), "quiet")
    about = [(states + "; " * who.able, "warning" if who.able else "danger")] * bool(states) + [
        hands
    ] * who.able
    reserve: Line = [(words(who.reserve) + " " * bool(pips), "magic")] if who.reserve and not who.dead else []
    return [spread(look, name, score, width), spread(look, [("   ", "plain"), *about], reserve + pips, width)]


def _foe(look: Look, foe: Foe, width: int) -> Line:
    state, pips = words([*foe.conditions, *foe.status.words]), _pips(look, foe.status)
    gauge = bar(look, foe.vigour + 1, 4, 4, _health_style((foe.vigour + 0.5) / 4))
    label: Line = [(clean(foe.name), "plain"), (f" {state}" * bool(state), "warning")]
    if state and pips and width < WIDE_PANEL:
        label = [(state, "warning")]
    elif state and width < WIDE_PANEL:
        return spread(look, [(f" {foe.mark} ", "bold danger"), label[0]], [(state, "warning")], width)
    elif width >= WIDE_PANEL and not (pips or state):
        pips = [(words(foe.health), "quiet")]
    return spread(look, [(f" {foe.mark} ", "bold danger"), *label], [*pips, (" ", "plain"), *gauge], width)


def _resources(look: Look, view: View, width: int) -> list[Line]:
    def row(label: str, *value: tuple[str, str]) -> Line:
        return clip(
            look,
            [
                (
                    " " + fit(look, capital(label), max(len(label), 7 if width >= WIDE_PANEL else 5)) + " ",
                    "quiet",
                ),
                *value,
            ],
            width,
        )

    way_back = view.exit_seconds
    haul = t("hud.haul_long" if width >= WIDE_PANEL else "hud.haul_value", xp=view.haul, n=view.spare_room)
    hauled = row(t("hud.haul"), (haul, "good" if view.haul else "plain"))
    if trip := view.trip:
        herd = [row(t("hud.animals"), (words(listed(trip.animals)), "plain"))] * bool(trip.animals)
        food = row(t("hud.food"), (t("span.days", n=trip.food), "plain" if trip.food else "danger"))
        return [
            row(t("hud.sky"), (trip.weather, "plain")),
            food,
            row(t("hud.water"), (t("hud.skins", n=trip.water), "plain")),
            *herd,
            hauled,
        ]
    if view.outdoors:
        return [hauled]
    if light := view.light:
        # The light is judged against the walk home, which is the decision that it bears on.
        short = not view.spare_lights and light.seconds < max(way_back or 0, 2 * TURN)
        style = "danger" if short else "title"
        left = t(
            "hud.light_long" if width >= WIDE_PANEL else "hud.light_left",
            n=-(-light.seconds // MINUTE),
            spares=view.spare_lights,
        )
        gauge = bar(look, light.seconds, light.full, 8 if width >= WIDE_PANEL else 6, style)
        lines = [row(clean(light.name), *gauge, (f" {left}", style if short else "plain"))]
    else:
        lines = [row(t("hud.light"), (t("hud.unlit", spares=view.spare_lights), "danger"))]
    if way_back is None:
        lines.append(row(t("hud.exit"), (t("hud.exit_unknown"), "danger")))
    else:
        turns = (
            words(span(-(-way_back // TURN) * TURN if way_back > TURN else max(MINUTE, way_back)))
            if way_back
            else t("hud.exit_here")
        )
        lines.append(row(t("hud.exit"), (turns, "plain")))
    lines.append(hauled)
    if not view.mapper and not view.fight:
        lines.append(row(t("hud.map"), (t("hud.no_mapper"), "warning")))
    return lines


_last_party: list[Any] = [None, []]


def _party(look: Look, view: View, width: int, roomy: bool) -> list[Line]:
    """Kept from step to step, since walking changes nothing in it."""
    what = (
        look,
        width,
        roomy,
        bool(view.fight) and view.actor,
        [replace(who, at=None) for who in view.party],
    )
    if what != _last_party[0]:
        _last_party[:] = what, [line for who in view.party for line in _member(look, view, who, width, roomy)]
    return list(_last_party[1])


def panel(look: Look, view: View, width: int, height: int, resources_shown: bool = True) -> list[Line]:
    """The party gets two lines each where there is room, and one where there is not."""
    inner = width - 2
    resources = _resources(look, view, inner) if resources_shown else []
    foes = [_foe(look, foe, inner) for foe in view.foes]
    roomy = 2 * len(view.party) + len(resources) + min(len(foes), 3) <= height
    party = _party(look, view, inner, roomy)
    room = height - len(party) - len(resources)
    if len(foes) > room:
        foes = [*foes[: max(0, room - 1)], [(f"   {t('hud.more', n=len(foes) - room + 1)}", "danger")]][
            : max(0, room)
        ]
    spare = room - len(foes)
    gap: list[Line] = [[]]
    lines = party + gap * (spare > 0) + resources + gap * (spare > 1) + foes
    return [[(look.marks["side"], "frame"), *line] for line in lines + gap * (height - len(lines))]


def track(look: Look, view: View, width: int, note: str = "") -> Line:
    """The line under the map. In a fight it counts the round down, with who acts when."""
    rule = (look.marks["rule"], "frame")
    tail: Line = [(f" {note} ", "warning"), rule] if note else []
    if not view.fight:
        return spread(look, [rule], tail, width, rule)
    lines = (_countdown(look, view, letters) for letters in (8, 3, 0))
    line = next((line for line in lines if width_of(line) + width_of(tail) < width), None)
    return spread(look, line or _countdown(look, view, 0), tail if line else [], width, rule)


def _countdown(look: Look, view: View, letters: int) -> Line:
    """Members go by so many letters of their names, or with none by their marks."""
    assert view.fight
    rule = (look.marks["rule"], "frame")
    names = {who.id: (clean(who.name[:letters]) or who.mark, "magic") for who in view.party}
    names |= {foe.id: (foe.mark, "bold danger") for foe in view.foes}
    line: Line = (
        [rule, (f" {t('hud.round', n=view.fight.round)} ", "bold title")] if view.fight.round else [rule]
    )
    for beat in view.fight.beats:
        back = " on chosen" if beat.now else ""
        style = "faint" if beat.past else f"bold title{back}" if beat.now else "bold plain"
        acting = [names[number] for number in beat.who if number in names]
        line += [rule, (f"{look.marks['pointer'] if beat.now else ' '}{words(beat.label)}", style)]
        line += [(f" {name}", "faint" if beat.past else own + back) for name, own in acting]
        line.append((" ", style))
    return line
