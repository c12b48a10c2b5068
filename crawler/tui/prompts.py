"""The two lines at the foot of the game: what is at hand, and the keys that matter now."""

from crawler.engine.game import Option
from crawler.engine.view import View
from crawler.session.session import Session
from crawler.text import workings
from crawler.text.catalogue import sentence, t
from crawler.tui import keymap
from crawler.tui.spans import Line, width_of

# The deeds worth pointing out unasked, most pressing first.
AT_HAND = (
    "shed",
    "aid",
    "probe",
    "wedge",
    "disarm",
    "take",
    "choose",
    "force",
    "pick",
    "break",
    "catch",
    "open",
    "stairs",
    "carry",
    "map",
)

_FOOTERS = {
    "explore": (
        "menu",
        "explore",
        "search",
        "cast",
        "help",
        "look",
        "pack",
        "level_map",
        "home",
        "log",
        "party",
        "take",
        "pace",
    ),
    "turn": (
        "auto",
        "attack",
        "menu",
        "wait",
        "cast",
        "skill",
        "select",
        "help",
        "look",
        "log",
        "parry",
        "end",
    ),
    "question": ("menu", "auto", "look", "log", "help"),
}


def _key(name: str) -> tuple[str, str]:
    return f"{keymap.shown(keymap.keys_for(name)[0])} ", "bold key"


def _offer(option: Option, key: str) -> Line:
    return [
        _key(key),
        (sentence(option.quote.label), "plain"),
        (f"  {workings.terms_of(option.quote)}", "magic"),
    ]


def prompt(session: Session, view: View) -> Line:
    if view.mode != "explore":
        line = [(sentence(view.prompt), "bold title")]
        best = max(
            session.options(verbs=["attack"]), key=lambda option: option.quote.chance or 0, default=None
        )
        return (
            [
                *line,
                ("  ", "plain"),
                _key("attack"),
                (f"{workings.price(best.quote)} ", "magic"),
                (sentence(best.quote.label), "quiet"),
            ]
            if best
            else line
        )
    for verb in AT_HAND:
        for option in session.options(verbs=[verb]):
            if verb != "stairs" or view.turn > 1 or view.exit_seconds:
                return _offer(option, verb if verb in keymap.tables()["commands"] else "menu")
    search = session.consider({"do": "search"})
    return _offer(search, "search") if isinstance(search, Option) else [(sentence(search.phrase), "quiet")]


def footer(session: Session, view: View, width: int) -> list[tuple[str, Line]]:
    """As many keys as fit, each with the name of its action."""
    commands, verbs = keymap.tables()["commands"], session.verbs()
    hints: list[tuple[str, Line]] = []
    for name in _FOOTERS.get(view.mode, ("help",)):
        label = t("key_label.pass" if name == "wait" and view.fight else f"key_label.{name}")
        hint = [_key(name), (f"{label}  ", "quiet")]
        fits = sum(width_of(line) for _, line in hints) + width_of(hint) <= width + 1
        usable = (
            session.options(verbs=[name])
            if name in ("cast", "skill")
            else name in verbs or name not in commands
        )
        if fits and usable:
            hints.append((name, hint))
    return hints
