"""Laying the party's load out as lines of text, as roomily as the terminal allows."""

from enum import IntEnum
from typing import NamedTuple

from rich.cells import cell_len

from crawler.frontend.load_sheet import Box, BoxRow, MemberLoad
from crawler.text.catalogue import clean, t
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line

MARGIN = 4
BOXES_A_LINE = 5
NAME_WIDTHS = (6, 14)
"""The least and the most that is kept for names."""
LONGEST_LOOSE_NAME = 26
GAUGE_WIDTH = 12
WIDTH_FOR_WEIGHTS = 110
"""Any narrower, and a box has no room for both a name and a weight."""
MOST_ROWS = 8
"""Anyone with more is far past moving, and is listed by stacks."""
ANIMALS = 0
"""Stands for a member's id, for what is in the baggage."""


class Spacing(IntEnum):
    PACKED = 0
    """Stacks run on one after another, and the rows are only pips."""
    ROWS = 1
    ROOMY = 2
    """With a gauge, a line for what is in no row, and a gap below."""


class Spot(NamedTuple):
    """Where an item is drawn: on line `y`, in span number `span`, from column `left` up to `right`."""

    member: int
    item: int
    y: int
    span: int
    left: int
    right: int


class Layout:
    """Lines that are written one after another, and the spots of the items in them."""

    def __init__(self, look: Look, width: int, name_width: int = 0) -> None:
        self.look = look
        self.width = width
        self.name_width = name_width
        self.lines: list[Line] = []
        self.spots: list[Spot] = []
        self.blocks: dict[int, range] = {}
        """The lines of each member, by id."""

    def _put(self, member: int, box: Box, text: str) -> None:
        line = self.lines[-1]
        left = spans.width_of(line)
        cost = f" {box.cost}" if box.cost else ""
        right = left + cell_len(text + cost)
        self.spots.append(Spot(member, box.item, len(self.lines) - 1, len(line), left, right))
        line += [(text, _style(box)), (cost, "magic")]

    def _label_of(self, box: Box) -> str:
        return (self.look.marks["pointer"] if box.in_hand else "") + clean(box.name)

    def _new_line(self) -> None:
        self.lines.append([(" " * (MARGIN - 1), "plain")])

    def _run_on(self, member: int, boxes: list[Box]) -> None:
        """Writes boxes on from the end of the last line, and on to further lines if need be."""
        for box in boxes:
            text = self._label_of(box)
            text = spans.fit(self.look, text, min(cell_len(text), LONGEST_LOOSE_NAME))
            if spans.width_of(self.lines[-1]) + cell_len(f"  {text} {box.cost}") > self.width:
                self._new_line()
            self.lines[-1].append(("  ", "plain"))
            self._put(member, box, text)

    def _row(self, member: int, row: BoxRow) -> None:
        side = (self.look.marks["side"], "frame")
        width = (self.width - MARGIN - 1) // max(BOXES_A_LINE, row.size) - 1
        self.lines.append([(f"{row.cost} ".rjust(MARGIN), "magic"), side])
        for box in row.boxes:
            cost_width = len(box.cost) + 1 if box.cost else 0
            self._put(member, box, spans.fit(self.look, self._label_of(box), width - cost_width))
            self.lines[-1].append(side)
        for _ in range(row.size - len(row.boxes)):
            self.lines[-1] += [(self.look.marks["pip_empty"].ljust(width), "frame"), side]

    def _pips(self, rows: list[BoxRow]) -> Line:
        marks = self.look.marks
        pips = [(marks["pip_full"] * len(row.boxes)).ljust(row.size, marks["pip_empty"]) for row in rows]
        return [(" " + " ".join(pips), "quiet")] if 0 < len(rows) <= BOXES_A_LINE and rows[0].size else []

    def _heading(self, rank: int, who: MemberLoad, spacing: Spacing) -> Line:
        name = spans.fit(self.look, clean(who.name), self.name_width)
        line = [(f" {rank} ", "bold key"), (name, "bold title")]
        style = "warning" if who.is_slowest else "plain"
        if who.speed is not None:
            mark = self.look.marks["ailing"] if who.is_slowest else " "
            line.append((f" {mark}{t('load_sheet.speed', speed=who.speed):>6} ", style))
            if spacing == Spacing.ROOMY:
                line += [
                    (" ", "plain"),
                    *spans.bar(self.look, who.share, 1, GAUGE_WIDTH, style),
                    (" ", "plain"),
                ]
            line.append((f" {who.amount:<5}", "magic"))
        if spacing == Spacing.PACKED:
            line += self._pips(who.rows)
        if who.in_sacks:
            line.append((f"  {who.in_sacks}", "quiet"))
        return line + [(f"  {clean(note)}", "warning") for note in who.notes]

    def add_member(self, rank: int, who: MemberLoad, spacing: Spacing) -> None:
        first = len(self.lines)
        self.lines.append(self._heading(rank, who, spacing))
        self._run_on(who.id, who.hands)
        is_by_weight = not any(row.size for row in who.rows)
        if spacing == Spacing.PACKED or len(who.rows) > MOST_ROWS:
            self._run_on(who.id, [*who.apart, *who.stacks])
        elif is_by_weight and self.width < WIDTH_FOR_WEIGHTS:
            self._new_line()
            self._run_on(who.id, [*who.apart, *who.stacks])
        else:
            if spacing == Spacing.ROOMY and who.apart:
                self._new_line()
            self._run_on(who.id, who.apart)
            for row in who.rows:
                self._row(who.id, row)
        self.blocks[who.id] = range(first, len(self.lines))

    def add_baggage(self, title: str, boxes: list[Box]) -> None:
        first = len(self.lines)
        self.lines.append([(f" {title}", "bold title")])
        self._run_on(ANIMALS, boxes)
        self.blocks[ANIMALS] = range(first, len(self.lines))


def _style(box: Box) -> str:
    if box.is_lit:
        return "bold title"
    if box.is_treasure:
        return "good"
    return "bold plain" if box.in_hand else "plain"


def lay_out(
    look: Look, members: list[MemberLoad], baggage: tuple[str, list[Box]] | None, width: int, height: int
) -> Layout:
    """The roomiest layout that fits, packing the rear ranks first. If none fits, the shortest."""
    least, most = NAME_WIDTHS
    name_width = min(most, max([least, *(cell_len(who.name) for who in members)]))
    count = len(members)
    tries = [([Spacing.ROOMY] * count, 1), ([Spacing.ROWS] * count, 1)]
    tries += [([Spacing.ROWS] * (count - n) + [Spacing.PACKED] * n, 0) for n in range(count + 1)]
    layouts = []
    for spacings, gap in tries:
        layout = Layout(look, width, name_width)
        for rank, (who, spacing) in enumerate(zip(members, spacings, strict=True), 1):
            if rank > 1:
                layout.lines += [[] for _ in range(gap)]
            layout.add_member(rank, who, spacing)
        if baggage:
            layout.add_baggage(*baggage)
        if len(layout.lines) <= height:
            return layout
        layouts.append(layout)
    return min(layouts, key=lambda layout: len(layout.lines))
