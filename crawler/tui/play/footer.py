"""The last line of the map screen: the keys that matter now."""

from crawler.engine.view import View
from crawler.frontend.spell_menu import is_any_deed_to_come
from crawler.session.session import Session
from crawler.text.catalogue import t
from crawler.tui.input import keymap
from crawler.tui.input.hints import KeyHint, hint_spans, joined
from crawler.tui.play.game_on_screen import GameOnScreen
from crawler.tui.theme.spans import Line, width_of

GAP = "  "
NEEDS_AN_OPTION = {
    "cast": ("cast", "invoke", "free_hands", "chant"),
    "skill": ("skill",),
    "stairs": ("stairs",),
    "forage": ("forage",),
}
"""These keys are shown only if one of their verbs has something to offer."""


def key_span(action: str) -> tuple[str, str]:
    return f"{keymap.label(keymap.keys_for(action))} ", "bold key"


def key_hints(game: GameOnScreen, view: View, width: int) -> Line:
    """As many keys as fit."""
    first, *rest = keymap.lists().get(view.mode, ["help"])
    # The pause menu is the mouse's way to everything else, so it is sure of a place, at the end.
    actions = [first, "pause"]
    if game.has_referee_keys and game.autosaver.is_kept:
        # The referee's keys must not crowd out the list of everything that can be done.
        actions += ["menu"] if "menu" in rest else []
        actions += ["referee", "behind_screen", "rewind"]
    hints: dict[str, KeyHint] = {}
    room = width
    for action in dict.fromkeys(actions + rest):
        if keys := keymap.keys_for(action):
            leaves_a_scene = action == "pause" and not game.autosaver.is_kept
            hint = KeyHint(keys[:1], t("scene.leave") if leaves_a_scene else _label(action, view))
            needed = width_of(hint_spans(hint))
            if needed < room and _is_usable(game.session, action):
                hints[action] = hint
                room -= needed + len(GAP)
    in_order = sorted(hints, key=lambda action: action == "pause")
    return joined([hints[action] for action in in_order], GAP)


def _label(action: str, view: View) -> str:
    """Some keys are called something else in some moments."""
    match action:
        case "wait" if view.mode == "step":
            return t("key_label.go_on")
        case "wait" if view.fight:
            return t("key_label.pass")
        case "menu" if view.mode == "dice":
            return t("key_label.roll")
        case "home" if view.outdoors:
            return t("key_label.press_on")
        case "stairs" if view.trip:
            return t("key_label.enter")
    return t(f"key_label.{action}")


def _is_usable(session: Session, action: str) -> bool:
    if action in ("cast", "skill") and is_any_deed_to_come(session, action):
        return True
    if action in NEEDS_AN_OPTION:
        return any(any(session.each_option(verb)) for verb in NEEDS_AN_OPTION[action])
    return action not in keymap.tables()["commands"] or action in session.verbs()
