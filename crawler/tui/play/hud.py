"""The lines above and below the map: the heading, and the order of the round."""

from crawler.core.phrase import Word
from crawler.engine.view import View
from crawler.text import formatting
from crawler.text.catalogue import capital, clean, t, words
from crawler.text.short_names import short_names
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line, spread, width_of

TRACK_FORMS = ((16, True), (8, True), (3, True), (3, False), (0, False))
"""What the round's track tries until it fits: how many letters of a name, and whether to show the past."""


def heading(look: Look, view: View, width: int, *, assisted: bool = False) -> Line:
    place: Line = []
    if assisted:
        place.append((f" [{t('referee.assisted')}]", "warning"))
    place.append((f" {capital(words(view.level))}", "bold title"))
    if view.fight and view.fight.orders:
        standing = t("orders.standing", orders=view.fight.orders)
        return spread(look, place, [(f"{standing} ", "bold magic")], width)
    if view.room:
        place.append((f"  {clean(view.room)}", "prose"))
    time = f" {formatting.time_of_day(view.clock)}  "
    if not view.trip:
        time += f"{t('hud.turn', n=view.turn)}  "
    return spread(look, place, [(time, "quiet"), _pace(view), (" ", "plain")], width)


def _pace(view: View) -> tuple[str, str]:
    if view.trip:
        return t("hud.miles", n=view.trip.miles), "plain"
    if view.hurrying:
        return t("hud.hurrying", speed=view.hurry_speed), "bold warning"
    return t("hud.exploring", speed=view.speed), "plain" if view.speed else "bold danger"


def round_track(look: Look, view: View, width: int) -> Line:
    """The line under the map. In a fight it counts the round down, with who acts when."""
    rule = (look.marks["rule"], "frame")
    if not view.fight:
        return spread(look, [rule], [], width, rule)
    for letters, with_past in TRACK_FORMS:
        countdown = _countdown(look, view, letters, with_past=with_past)
        if width_of(countdown) < width:
            break
    return spread(look, countdown, [], width, rule)


def _label(label: Word) -> str:
    """A segment has a Roman numeral, because a digit is a member."""
    if isinstance(label, int):
        return t("segment.label", numeral=t("segment.numerals").split()[label - 1])
    return words(label)


def _countdown(look: Look, view: View, letters: int, *, with_past: bool) -> Line:
    """Members go by so many letters of their names, or by their marks if those do not tell them apart."""
    assert view.fight
    rule = (look.marks["rule"], "frame")
    short = short_names(*(who.name for who in view.party))
    cut = [short[clean(who.name)][:letters] for who in view.party]
    names = {
        who.id: (name if name and cut.count(name) == 1 else who.mark, "magic")
        for who, name in zip(view.party, cut, strict=True)
    }
    names |= {foe.id: (foe.mark + foe.letter, "bold danger") for foe in view.foes}
    line: Line = [rule]
    if view.fight.round:
        line.append((f" {t('hud.round', n=view.fight.round)} ", "bold title"))
    for beat in view.fight.beats:
        is_empty_segment = isinstance(beat.label, int) and not beat.who and not beat.now
        # Before names are given up for marks, so is the part of the round that is over.
        if is_empty_segment or (beat.past and not with_past):
            continue
        background = " on chosen" if beat.now else ""
        pointer = look.marks["pointer"] if beat.now else " "
        if beat.past:
            style = "faint"
        elif beat.now:
            style = f"bold title{background}"
        else:
            style = "bold plain"
        line += [rule, (f"{pointer}{_label(beat.label)}", style)]
        for name, name_style in [names[who_id] for who_id in beat.who if who_id in names]:
            line.append((f" {name}", "faint" if beat.past else name_style + background))
        line.append((" ", style))
    return line
