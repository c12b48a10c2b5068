"""What a key or a click means just now: a command to send, a choice to offer, or a reason why not."""

from typing import NamedTuple

from crawler.core.geometry import Pos, bearing, distance, nearest_first
from crawler.engine.game import Option, Request
from crawler.engine.scene import Scene
from crawler.engine.view import View
from crawler.session.session import Session
from crawler.text.catalogue import sentence, t
from crawler.tui.input import keymap
from crawler.world import grid, terrain

CHOSEN_FROM_A_MENU = ("attack", "light", "skill", "flee", "camp")


class MenuIntent(NamedTuple):
    title: str
    options: list[Option]
    inline: bool = False


Intent = Request | MenuIntent | str


def of_key(session: Session, view: View, scene: Scene, verb: str, key: str = "") -> Intent:
    if verb == "cast":
        return t("hud.no_cast")
    if verb not in session.verbs():
        return keymap.text_with_keys("hud.not_now")
    if view.mode == "region" and verb == "stairs":
        return {"do": verb}
    if verb == "home" and view.outdoors:
        leaving = session.options(verbs=[verb])
        return MenuIntent(t("hud.actions"), leaving) if leaving and leaving[0].quote.detail else {"do": verb}
    if view.mode == "explore" and verb == "take":
        return _take(session, scene)
    if verb == "stairs":
        return _stairs(session, scene, terrain.DOWN if key in keymap.keys_for("stairs")[:1] else terrain.UP)
    if verb == "home" and view.exit_seconds == 0:
        return _stairs(session, scene, grid.cell(scene.rows, scene.focus))
    if verb not in CHOSEN_FROM_A_MENU:
        return {"do": verb}
    options = session.options(verbs=[verb])
    if len(options) == 1 and verb == "attack" and view.fight:
        return options[0].command
    # Anything else is shown first, since it spends something.
    return MenuIntent(sentence(view.prompt), options) if options else t(f"hud.no_{verb}")


def _stairs(session: Session, scene: Scene, glyph: str) -> Intent:
    """Takes stairs of that kind underfoot, asking first if it would cost something, or goes to some."""
    flights = nearest_first(scene.focus, grid.find(scene.rows, glyph))
    if flights and flights[0] != scene.focus:
        return {"do": "travel", "to": flights[0]}
    if not (underfoot := session.options(verbs=["stairs"])):
        return {"do": "stairs"}
    needs_thought = not flights or underfoot[0].quote.detail
    return MenuIntent(t("hud.actions"), underfoot) if needs_thought else underfoot[0].command


def _take(session: Session, scene: Scene) -> Intent:
    """Takes it all if that is free, and shows the choice if not. With nothing near, goes to a pile."""
    whole, single = session.options(verbs=["take"]), session.options(["loot"])
    if [(option.command, option.quote.label.key) for option in whole] == [({"do": "take"}, "option.take")]:
        return whole[0].command
    if whole or single:
        return MenuIntent(t("hud.taking"), [*whole, *single], inline=True)
    piles = [
        at for at, figure in scene.figures.items() if figure.look in ("treasure", "items") and at in scene.lit
    ]
    far = [at for at in nearest_first(scene.focus, piles) if distance(at, scene.focus) > 1]
    return {"do": "travel", "to": far[0]} if far else {"do": "take"}


def of_cell(session: Session, view: View, scene: Scene, at: Pos) -> Request:
    if foe := next((foe for foe in view.foes if foe.at == at), None):
        return {"do": "attack" if view.fight else "approach", "target": foe.id}
    friend = next((who for who in view.party if who.at == at and who.id != view.actor), None)
    if friend and "select" in session.verbs():
        return {"do": "select", "who": friend.id}
    if friend and view.fight and all(who.id != view.actor for who in view.party):
        return {"do": "attack", "target": friend.id}
    if distance(at, scene.focus) == 1:
        return {"do": "move", "dir": bearing(scene.focus, at)}
    return {"do": "travel", "to": at}


def of_aim(options: list[Option], at: Pos) -> Request:
    """A spell for a creature, aimed at nobody, names a target that cannot exist and so is refused."""
    listed = next((option.command for option in options if option.quote.at == at), None)
    first = options[0].command
    return listed or first | ({"at": at} if "at" in first else {"target": -1})


def things_of_note(view: View, scene: Scene) -> list[Pos]:
    """What the cursor jumps between: foes first."""
    foes = nearest_first(scene.focus, (foe.at for foe in view.foes))
    others = [at for at, figure in scene.figures.items() if figure.look not in ("hero", "actor")]
    return list(
        dict.fromkeys([*foes, *nearest_first(scene.focus, [*others, *grid.find(scene.rows, terrain.STAIRS)])])
    )
