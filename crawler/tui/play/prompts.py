"""The two lines at the foot of the game: what is at hand, and the keys that matter now."""

from crawler.core.geometry import distance, neighbours
from crawler.engine.game import Option
from crawler.engine.view import View
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.tui.theme.spans import Line, width_of
from crawler.world import grid, terrain


def _key(name: str) -> tuple[str, str]:
    return f"{keymap.label(keymap.keys_for(name))} ", "bold key"


def suggestion(session: Session, view: View) -> Option | None:
    """The deed worth pointing out unasked. The actions menu opens on it."""
    if view.mode == "turn":
        # A throw uses something up, and is for the player to think of.
        return next(
            (each for each in session.each_option("attack") if each.quote.label.key != "option.throw"), None
        )
    if view.mode == "region" or (view.outdoors and view.mode == "explore" and not view.foes):
        return next(
            (option for verb in keymap.lists()["suggested_outdoors"] for option in session.each_option(verb)),
            None,
        )
    if view.mode != "explore":
        return None
    leader = session.ctx.leader.at
    # A step is worth pointing out only onto some place that the party has noted.
    notable = any(at in session.ctx.chart.notes for at in neighbours(leader)) or grid.find_near(
        session.ctx.chart.seen, terrain.SHUT_DOORS + terrain.OBSTACLES, leader, 1
    )
    for verb in [verb for verb in keymap.lists()["suggested"] if verb != "move" or notable]:
        for option in session.each_option(verb):
            at = option.quote.at
            close = not at or distance(at, leader) <= 1 or verb in ("probe", "take", "aid", "attack")
            just_arrived = verb == "stairs" and view.turn == 1 and not view.haul
            unprovoked = verb == "attack" and option.quote.label.key != "option.ambush"
            plain_step = verb == "move" and not at
            if close and option.quote.chance != 0 and not plain_step and not just_arrived and not unprovoked:
                return option
    search = session.consider({"do": "search"})
    return search if isinstance(search, Option) else None


def prompt(session: Session, view: View, width: int) -> Line:
    line: Line = [] if view.mode in ("explore", "region") else [(f"{sentence(view.prompt)}  ", "bold title")]
    if not (option := suggestion(session, view)):
        return line
    verb, quote = option.command["do"], option.quote
    line += [
        _key(verb if keymap.tables()["commands"].get(verb) else "menu"),
        (sentence(quote.label), "plain"),
    ]
    # The details are for when they fit; the price is always shown.
    whole, price = (f"  {formatting.terms_of(quote)}", "magic"), (f"  {formatting.price(quote)}", "magic")
    if width_of([*line, whole]) < width:
        return [*line, whole]
    return (
        [*line, price]
        if width_of([*line, price]) < width
        else [*line[:-1], (f"{price[0].strip()}  ", "magic"), line[-1]]
    )


def footer(session: Session, view: View, width: int, refereed: bool = False) -> list[tuple[str, Line]]:
    """As many keys as fit, each with the name of its action."""
    commands, verbs = keymap.tables()["commands"], session.verbs()
    hints: list[tuple[str, Line]] = []
    first, *rest = keymap.lists().get(view.mode, ["help"])
    # The pause menu is the mouse's way to everything else, so it always has its place, at the end.
    for name in (first, "pause", *("referee", "rewind") * refereed, *rest):
        meaning = {
            "wait": "go_on" if view.mode == "step" else "pass" * bool(view.fight),
            "menu": "roll" * (view.mode == "dice"),
            "home": "press_on" * view.outdoors,
            "stairs": "enter" * bool(view.trip),
        }
        label = t(f"key_label.{meaning.get(name) or name}")
        hint = [(" " * (2 if hints else 0), "plain"), _key(name), (label, "quiet")]
        if not keymap.keys_for(name) or sum(width_of(line) for _, line in hints) + width_of(hint) >= width:
            continue
        if (
            any(
                any(session.each_option(verb))
                for verb in (("cast", "invoke", "free_hands") if name == "cast" else [name])
            )
            if name in ("cast", "skill", "stairs", "forage")
            else name in verbs or name not in commands
        ):
            hints.append((name, hint))
    return sorted(hints, key=lambda hint: hint[0] == "pause")
