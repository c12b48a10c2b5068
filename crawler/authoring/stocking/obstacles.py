"""What costs a party time and light between the rooms: stuck doors, draughts and falling water."""

from crawler.authoring.stocking.furnishing import Furnisher, RoomPart
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.survey import Survey
from crawler.authoring.stocking.tables import tables
from crawler.content.adventure import Place
from crawler.core.geometry import Pos, distance, sides
from crawler.world import terrain


def _has_a_door_in_sight(editor: LevelEditor, at: Pos) -> bool:
    door = editor.place(at).door
    return not door.secret if door else editor.glyph(at) == terrain.DOOR


def stick_doors(furnisher: Furnisher, survey: Survey, parts: list[RoomPart]) -> None:
    """Sticks plain doors until the level has its share. A refuge's door is left, since beds are needed."""
    editor = furnisher.editor
    rng = furnisher.resources.rng
    doors = [at for at in sorted(survey.steps) if _has_a_door_in_sight(editor, at)]
    stuck = sum(1 for at in doors if (door := editor.place(at).door) and door.stuck)
    wanted = round(len(doors) * tables().percent["stuck_doors"] / 100) - stuck
    refuges = {at for part in parts if part.role == "refuge" for at in part.cells}
    plain = [at for at in doors if not editor.holds_something(at) and refuges.isdisjoint(sides(at))]
    kinds = rng.deck(tables().stuck_doors)
    # Half are the nearest to the way in, which a party passes on every trip.
    plain.sort(key=lambda at: survey.steps[at])
    nearest = max(0, wanted) // 2
    for at in [*plain[:nearest], *rng.shuffled(plain[nearest:])][: max(0, wanted)]:
        editor.put(at, Place(door=next(kinds)))


def place_dousers(furnisher: Furnisher, survey: Survey, rooms: int, risky: set[Pos]) -> None:
    """Puts draughts and falling water in passages, far enough apart to relight between them."""
    editor = furnisher.editor
    rng = furnisher.resources.rng
    wanted = rooms // tables().sizes.rooms_a_douser
    kinds = rng.deck(tables().dousers)
    placed: list[Pos] = []
    for at in rng.shuffled(survey.passages):
        if len(placed) >= wanted:
            break
        is_apart = all(distance(at, other) >= tables().sizes.sector_side for other in placed)
        is_clear = editor.is_free(at) and not any(map(editor.holds_something, sides(at)))
        if at in risky and at in survey.open_ground and is_apart and is_clear:
            editor.put(at, Place(douses=next(kinds)))
            placed.append(at)
