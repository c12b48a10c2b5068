"""Reads a hint off the screen, presses its key, and sees that the key does what the hint said."""

import json

from crawler.engine.game import Option
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.tui.input.hints import clicked_key
from crawler.tui.play import prompt_line
from crawler.tui.play.game_screen import GameScreen
from crawler.tui.town.town_screen import SpendingMenu
from crawler.tui.widgets.list_screen import ListScreen

COMMANDS = {
    "explore": ["explore"],
    "search": ["search"],
    "take": ["take", "travel"],
    "go home": ["home", "stairs"],
    "travel on": ["home"],
    "enter": ["stairs"],
    "wait": ["wait"],
    "end move": ["wait"],
    "go on": ["wait"],
    "end all": ["end"],
    "pace": ["pace"],
    "auto round": ["auto"],
    "attack": ["attack"],
    "parry": ["parry"],
    "skill": ["skill"],
    "spell": ["cast", "invoke", "drink", "free_hands", "prepare"],
    "member": ["select"],
    "run": ["flee"],
    "forage": ["forage"],
    "camp": ["camp"],
}
"""What the footer's words promise on the map: one of these verbs, a menu of them, or a reason why not."""
SCREENS = {
    "pack": "PackScreen",
    "party": "PartyScreen",
    "map": "LevelMapScreen",
    "log": "LogScreen",
    "help": "HelpScreen",
    "referee": "RefereeMenu",
    "roll": "DiceQuestion",
}
MAY_DO_NOTHING = {
    *("cursor", "next thing", "next target", "go or attack", "cast", "here", "travel", "level", "rewind"),
    *("pick a line", "scroll", "link", "follow", "to the rulebook", "member", "caster", "prepare now"),
    *("more", "less", "remove", "change rank", "marching order", "pick", "accept", "do it, or read it"),
    *("choose", "buy or sell", "give", "wield", "drop", "read", "change"),
}
"""At the end of a list, or on a row that they do not apply to. Every other hint must change something."""


class WrongHint(AssertionError):
    pass


def _game_screen(terminal):
    """The topmost, since a rule's scene is played over the game."""
    stack = reversed(terminal.app.screen_stack)
    return next((screen for screen in stack if isinstance(screen, GameScreen)), None)


async def _press(terminal, key):
    """Returns the commands that the key sent."""
    game = _game_screen(terminal)
    played = len(game.session.commands) if game else 0
    await terminal.press(key)
    return [json.loads(line) for line in game.session.commands[played:]] if game else []


def _offered(screen):
    return [entry.value.command for entry in getattr(screen, "rows", ()) if isinstance(entry.value, Option)]


def _key_shown_as(label):
    keys = (key for table in keymap.tables().values() for keys in table.values() for key in keys)
    return next((key for key in keys if keymap.shown(key) == label), None)


async def follow_the_prompt(terminal):
    """The key on the line above the footer does what the line says, or opens a menu that has it."""
    screen = terminal.app.screen
    if not isinstance(screen, GameScreen) or screen.cursor or screen.hover or screen.message:
        return False
    option = prompt_line.suggested_option(screen.session, screen.view)
    line = terminal.lines[screen.panes["prompt"].region.y].strip()
    label, _, rest = line.removeprefix(sentence(screen.view.prompt)).strip().partition(" ")
    key = _key_shown_as(label)
    if not option or not key or sentence(option.quote.label)[:12] not in rest:
        return False
    sent = await _press(terminal, key)
    menu = terminal.app.screen
    submenu = t("hud.submenu", title=t(f"group.{option.command['do']}")) if not sent else ""
    # A menu may name outright the item that the line left to the game's choice.
    is_listed = any(option.command.items() <= offered.items() for offered in _offered(menu))
    is_offered = is_listed or (not sent and submenu in terminal.screen)
    if not (sent == [option.command] if sent else is_offered):
        raise WrongHint(f"'{line}' sent {sent} and offered {_offered(menu)}")
    return True


def drawn_hints(terminal):
    """The key that is shown before each meaning."""
    hints = []
    for strip in terminal.app.screen._compositor.render_strips():
        shown = ""
        for segment in strip:
            if not segment.style or not clicked_key(segment.style):
                shown = ""
            elif segment.style.bold:
                shown = segment.text.strip()
            elif shown:
                hints.append((_key_shown_as(shown) or clicked_key(segment.style), segment.text.strip()))
    return hints


async def follow_a_hint(terminal, key, meaning):
    screen, picture = terminal.app.screen, terminal.screen
    is_on_the_map = isinstance(screen, GameScreen) and not screen.cursor
    sent = await _press(terminal, key)
    if terminal.closed:
        return
    now = terminal.app.screen
    if is_on_the_map and meaning in COMMANDS:
        verbs = {command["do"] for command in sent or _offered(now)}
        refusal = "".join(text for text, _ in screen.message)
        has_reason = refusal not in ("", keymap.text_with_keys("hud.not_now"))
        is_submenu = not verbs and now is not screen
        is_kept = bool(verbs & set(COMMANDS[meaning])) or is_submenu or (has_reason and not sent)
    elif meaning in SCREENS:
        is_kept = type(now).__name__ == SCREENS[meaning]
    elif meaning == "look":
        is_kept = bool(screen.cursor)
    else:
        is_kept = meaning in MAY_DO_NOTHING or sent or now is not screen or terminal.screen != picture
    if not is_kept:
        raise WrongHint(f"'{key} {meaning}' sent {sent}, and led from\n{picture}\nto\n{terminal.screen}")


async def follow_a_row(terminal, entry):
    """The letter beside a command sends that one, though it may ask for an aim or a second thought first."""
    screen, picture = terminal.app.screen, terminal.screen
    sent = await _press(terminal, entry.key)
    has_asked = terminal.app.screen is not screen or terminal.screen != picture
    if not (sent or has_asked):
        # A row that costs too much gives the same reason each time that it is chosen.
        reply = _game_screen(terminal).session.consider(entry.value.command)
        has_asked = not isinstance(reply, Option) and sentence(reply.phrase)[:12] in picture
    if isinstance(screen, SpendingMenu) and entry.value.command == {"do": "make_ready"}:
        # Its row says "Make ready, and set out".
        sent = sent[:1]
    if not (sent == [entry.value.command] if sent else has_asked):
        raise WrongHint(f"'{entry.key}' beside {entry.value.command} sent {sent}")


async def follow_any(terminal, rng):
    """Returns which kind of hint was followed, or a blank if there was none."""
    screen = terminal.app.screen
    if terminal.app.too_small:
        return ""
    if rng.random() < 0.5:
        if await follow_the_prompt(terminal):
            return "prompt"
        rows = screen.rows if isinstance(screen, ListScreen) else []
        if lettered := [entry for entry in rows if entry.key and isinstance(entry.value, Option)]:
            await follow_a_row(terminal, rng.choice(lettered))
            return "row"
    if hints := drawn_hints(terminal):
        await follow_a_hint(terminal, *rng.choice(hints))
        return "footer"
    return ""
