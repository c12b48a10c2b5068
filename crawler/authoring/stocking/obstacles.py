"""What costs a party time and light between the rooms: stuck doors, draughts and falling water."""

from collections import Counter
from itertools import islice

from crawler.authoring.stocking.furnishing import Furnisher, RoomPart
from crawler.authoring.stocking.level_editor import LevelEditor
from crawler.authoring.stocking.survey import Survey
from crawler.authoring.stocking.tables import tables
from crawler.content.adventure import Place
from crawler.core.geometry import Pos, sides, within
from crawler.world import grid, terrain


def _has_a_door_in_sight(editor: LevelEditor, at: Pos) -> bool:
    door = editor.place(at).door
    return not door.secret if door else editor.glyph(at) == terrain.DOOR


def _traffic(survey: Survey, parts: list[RoomPart]) -> Counter[Pos]:
    """For each cell, how many rooms' shortest ways out cross it."""
    steps = survey.steps
    traffic = Counter(part.cells[0] for part in parts)
    # From the farthest cell in, each hands its traffic on to the next.
    for at in sorted(steps, key=lambda at: -steps[at]):
        if steps[at] and traffic[at]:
            nearer = [near for near in sides(at) if near in steps]
            traffic[min(nearer, key=lambda near: steps[near])] += traffic[at]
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
    for at in _apart_first(busiest, tables().sizes.between_stuck_doors)[: max(0, wanted)]:
        editor.put(at, Place(door=next(kinds)))


def _apart_first(doors: list[Pos], gap: int) -> list[Pos]:
    """Puts off each door that is near an earlier one: both ends of a passage would be one obstacle twice."""
    apart: list[Pos] = []
    put_off: list[Pos] = []
    too_near: set[Pos] = set()
    for at in doors:
        if at in too_near:
            put_off.append(at)
        else:
            apart.append(at)
            too_near.update(within(at, gap - 1))
    return apart + put_off


def _has_a_way_round(editor: LevelEditor, survey: Survey, at: Pos) -> bool:
    """Whether open ground near a cell joins all its sides without crossing it."""

    def is_open(cell: Pos) -> bool:
        return cell != at and cell in survey.open_ground

    ends = list(filter(is_open, sides(at)))
    ground = grid.flood(editor.site.cells, ends[:1], is_open)
    return set(ends) <= set(islice(ground, tables().sizes.way_round))


def place_dousers(furnisher: Furnisher, survey: Survey, rooms: int, risky: set[Pos]) -> None:
    """Puts draughts and falling water in passages, far enough apart to relight between them."""
    editor = furnisher.editor
    rng = furnisher.resources.rng
    wanted = rooms // tables().sizes.rooms_a_douser
    kinds = rng.deck(tables().dousers)
    placed = 0
    too_near: set[Pos] = set()
    for at in rng.shuffled(survey.passages):
        if placed >= wanted:
            break
        is_clear = editor.is_free(at) and not any(map(editor.holds_something, sides(at)))
        if at in risky and at in survey.open_ground and at not in too_near and is_clear:
            kind = next(kinds)
            # A waterfall soaks the tinder too. On the only way on, each crossing would cost an hour.
            while kind.by == "waterfall" and not (
                furnisher.danger.waterfalls and _has_a_way_round(editor, survey, at)
            ):
                kind = next(kinds)
            editor.put(at, Place(douses=kind))
            placed += 1
            too_near.update(within(at, tables().sizes.sector_side - 1))
