"""What a key or a click on the map means just now: a command to send, a menu, or a reason why not."""

from typing import NamedTuple

from crawler.core.geometry import DIRECTIONS, Pos, bearing, distance, nearest_first
from crawler.engine.game import Option, Rejected, Request
from crawler.engine.model.command import Drawback
from crawler.engine.scene import Scene
from crawler.engine.view import View
from crawler.frontend import maps
from crawler.frontend.situation import situation
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.world import grid, terrain

CHOSEN_FROM_A_MENU = ("attack", "light", "skill", "flee", "camp", "chant")
"""These spend something, so their keys show the choice first."""
GOING_HOME = '{"do":"home"}'
"""As the session records it."""
WALKING = tuple(
    f'{{"do":"{verb}"' for verb in ("home", "move", "travel", "explore", "collect", "stairs", "flee")
)
"""How the records of the commands that take the party somewhere begin."""
NOBODY = -1
"""An id that no creature has."""


class MenuOfOptions(NamedTuple):
    title: str
    options: list[Option]
    inline: bool = False
    """Each row shows its details, to be compared with the others."""


Meaning = Request | MenuOfOptions | str
"""A string is the reason why the key does nothing now."""


def meaning_of_key(session: Session, view: View, scene: Scene, verb: str, key: str = "") -> Meaning:
    if verb == "cast":
        return t("hud.no_cast")
    if verb not in session.verbs():
        return keymap.text_with_keys("hud.not_now")
    if verb == "stairs" and view.mode != "region":
        goes_down = key in keymap.keys_for("stairs")[:1]
        return _stairs(session, scene, terrain.DOWN if goes_down else terrain.UP)
    if verb == "home":
        return _leave(session, view)
    if verb == "take" and view.mode == "explore":
        return _take(session, scene)
    if verb not in CHOSEN_FROM_A_MENU:
        return {"do": verb}
    options = session.options(verbs=[verb])
    if not options and verb == "light" and view.fight:
        return t("hud.no_light_on_this_move")
    if not options and verb == "light":
        refusal = session.consider({"do": "light"})
        if isinstance(refusal, Rejected) and refusal.code != "nothing_to_light":
            return sentence(refusal.phrase)
    if not options:
        return t(f"hud.no_{verb}")
    if len(options) == 1 and verb == "attack" and view.fight:
        return options[0].command
    return MenuOfOptions(sentence(view.prompt), options)


def key_for(session: Session, option: Option) -> str:
    """The key that does an option, or a blank if it is to be had only from a menu."""
    verb = option.command["do"]
    keys = keymap.tables()["commands"].get(verb, [])
    if verb == "stairs" and situation(session).on_a_map:
        # The key for the other way would walk the party off to find some.
        scene = maps.current_scene(session)
        underfoot = grid.cell(scene.rows, scene.focus)
        keys = {terrain.DOWN: keys[:1], terrain.UP: keys[1:]}.get(underfoot, [])
    return keys[0] if keys else ""


def _leave(session: Session, view: View) -> Meaning:
    """Heads for the way out, or takes it if it is underfoot.

    With Caps Lock on, the key for west is this one. So it shows the choice first, unless the party was
    already on its way home, and has only stopped to deal with something.
    """
    at_the_exit = not view.outdoors and view.exit_seconds == 0
    options = session.options(verbs=["stairs" if at_the_exit else "home"])
    if not options:
        return {"do": "stairs" if at_the_exit else "home"}
    last_walk = next((command for command in reversed(session.commands) if command.startswith(WALKING)), "")
    is_resuming = last_walk == GOING_HOME
    has_warning = options[0].quote.detail and (at_the_exit or view.outdoors)
    if is_resuming and not has_warning:
        return options[0].command
    return MenuOfOptions(t("hud.actions"), options)


def _stairs(session: Session, scene: Scene, glyph: str) -> Meaning:
    """Takes stairs of that kind underfoot, asking first if it would cost something, or goes to some."""
    flights = nearest_first(scene.focus, grid.find(scene.rows, glyph))
    if flights and flights[0] != scene.focus:
        return {"do": "travel", "to": flights[0]}
    underfoot = session.options(verbs=["stairs"])
    if not underfoot:
        return {"do": "stairs"}
    if not flights or underfoot[0].quote.detail:
        return MenuOfOptions(t("hud.actions"), underfoot)
    return underfoot[0].command


def _take(session: Session, scene: Scene) -> Meaning:
    """Takes it all if that is free, and shows the choice if not.

    With nothing near, it goes to a pile in sight, or offers to fetch treasure that was left behind, or
    goes to treasure that has only been seen from afar.
    """
    piles = session.options(verbs=["take"])
    if (
        len(piles) == 1
        and piles[0].command == {"do": "take"}
        and piles[0].quote.drawbacks.isdisjoint({Drawback.LEAVES_LOOT, Drawback.MAY_BREAK})
    ):
        return piles[0].command
    singly = session.options(["loot"])
    if piles and len(singly) == 1:
        # One thing by itself is the whole pile over again.
        singly = []
    if options := piles + session.options(verbs=["sack"]) + singly:
        return MenuOfOptions(t("hud.taking"), options, inline=True)
    known = [
        at for at in nearest_first(scene.focus, maps.known_piles(session)) if distance(at, scene.focus) > 1
    ]
    if in_sight := [at for at in known if at in scene.lit]:
        return {"do": "travel", "to": in_sight[0]}
    if hoards := session.options(verbs=["collect"]):
        return MenuOfOptions(t("group.collect"), hoards)
    glimpsed = [at for at in known if maps.has_treasure(session, at)]
    return {"do": "travel", "to": glimpsed[0]} if glimpsed else {"do": "take"}


def command_for_cell(session: Session, view: View, scene: Scene, at: Pos) -> Request:
    if foe := next((foe for foe in view.foes if foe.at == at), None):
        return {"do": "attack" if view.fight else "approach", "target": foe.id}
    if member := next((who for who in view.party if who.at == at and who.id != view.actor), None):
        if "select" in session.verbs():
            return {"do": "select", "who": member.id}
        is_monsters_turn = view.fight and all(who.id != view.actor for who in view.party)
        if is_monsters_turn:
            return {"do": "attack", "target": member.id}
    if distance(at, scene.focus) == 1:
        return {"do": "move", "dir": bearing(scene.focus, at)}
    return {"do": "travel", "to": at}


def command_for_aim(options: list[Option], at: Pos) -> Request:
    """A spell for a creature that is aimed at an empty cell comes out as a command that is refused."""
    for option in options:
        if option.quote.at == at:
            return option.command
    command = options[0].command
    return command | ({"at": at} if "at" in command else {"target": NOBODY})


def cells_of_interest(view: View, scene: Scene) -> list[Pos]:
    """What the cursor jumps between: foes first."""
    foes = nearest_first(scene.focus, (foe.at for foe in view.foes))
    things = [at for at, figure in scene.figures.items() if figure.look not in ("hero", "actor")]
    things += grid.find(scene.rows, terrain.STAIRS)
    return list(dict.fromkeys([*foes, *nearest_first(scene.focus, things)]))


def next_cell(at: Pos, direction: str) -> Pos:
    dx, dy = next(offset for name, offset in DIRECTIONS.items() if name == direction)
    return at[0] + dx, at[1] + dy
