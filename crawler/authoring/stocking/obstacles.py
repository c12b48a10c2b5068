"""What costs a party time and light between the rooms: stuck doors, draughts and falling water."""

from collections import Counter

from crawler.authoring.stocking.furnishing import Furnisher, RoomPart
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.survey import Survey
from crawler.authoring.stocking.tables import tables
from crawler.content.adventure import Place
from crawler.core.geometry import Pos, distance, sides
from crawler.world import grid, terrain


def _has_a_door_in_sight(editor: LevelEditor, at: Pos) -> bool:
    door = editor.place(at).door
    return not door.secret if door else editor.glyph(at) == terrain.DOOR


def _traffic(survey: Survey, parts: list[RoomPart]) -> Counter[Pos]:
    """For each cell, how many rooms' shortest ways out cross it."""
    steps = survey.steps
    traffic: Counter[Pos] = Counter()
    for part in parts:
        at = part.cells[0]
        while steps[at]:
            traffic[at] += 1
            nearer = [near for near in sides(at) if near in steps]
            at = min(nearer, key=lambda near: steps[near])
    return traffic


def stick_doors(furnisher: Furnisher, survey: Survey, parts: list[RoomPart]) -> None:
    """Sticks the busiest plain doors until the level has its share. A refuge's is left, for its beds."""
    editor = furnisher.editor
    rng = furnisher.resources.rng
    doors = [at for at in sorted(survey.steps) if _has_a_door_in_sight(editor, at)]
    stuck = sum(1 for at in doors if (door := editor.place(at).door) and door.stuck)
    wanted = round(len(doors) * tables().percent["stuck_doors"] / 100) - stuck
    refuges = {at for part in parts if part.role == "refuge" for at in part.cells}
    plain = [at for at in doors if not editor.holds_something(at) and refuges.isdisjoint(sides(at))]
    kinds = rng.deck(tables().stuck_doors)
    traffic = _traffic(survey, parts)
    busiest = sorted(rng.shuffled(plain), key=lambda at: -traffic[at])
    gap = tables().sizes.between_stuck_doors
    chosen: list[Pos] = []
    while busiest and len(chosen) < wanted:
        # Both ends of one short passage would be the same obstacle twice.
        apart = [at for at in busiest if all(distance(at, other) >= gap for other in chosen)]
        at = (apart or busiest)[0]
        busiest.remove(at)
        chosen.append(at)
        editor.put(at, Place(door=next(kinds)))


def _has_a_way_round(editor: LevelEditor, survey: Survey, at: Pos) -> bool:
    """Whether open ground joins all the sides of a cell without crossing it."""
    ground = survey.open_ground - {at}
    ends = [near for near in sides(at) if near in ground]
    return set(ends) <= set(grid.flood(editor.site.cells, ends[:1], ground.__contains__))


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
            kind = next(kinds)
            # A waterfall soaks the tinder too. On the only way on, each crossing would cost an hour.
            while kind.by == "waterfall" and not (
                furnisher.danger.waterfalls and _has_a_way_round(editor, survey, at)
            ):
                kind = next(kinds)
            editor.put(at, Place(douses=kind))
            placed.append(at)
