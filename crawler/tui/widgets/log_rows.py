"""Setting the log's lines in columns (outcome, dice, rule), and fitting the news into a few rows."""

from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from rich.cells import cell_len

from crawler.engine.model.events import Event
from crawler.text import log_lines
from crawler.text.log_lines import LogLine, Weight
from crawler.tui.input import keymap
from crawler.tui.theme import spans
from crawler.tui.theme.look import Look
from crawler.tui.theme.spans import Line

GAP = 2
INDENT = 2
OUTCOME_SHARE = 0.52
"""The most of the width that the column of outcomes takes. A longer sentence pushes only its own dice on."""


class LogRow(NamedTuple):
    spans: Line
    event: Event | None
    """What a click on it opens."""


@dataclass
class LogPage:
    look: Look
    width: int
    height: int
    rules_met: set[str]
    """Before the news."""
    for_referee: bool
    is_tight: bool = False
    """There is no row to spare for dice or a rule that will not go beside their sentence."""
    _already_set: dict[tuple[LogLine, int, str, bool], list[LogRow]] = field(default_factory=dict, init=False)
    """Fitting tries the same lines many times over."""

    def latest(self, earlier: list[LogLine], news: list[LogLine]) -> list[LogRow]:
        """The last rows, however much of the news that leaves out."""
        news = [line for line in news if line.weight > Weight.BOOKKEEPING]
        return self._rows(earlier[-self.height :], news)[-self.height :]

    def fitted(self, earlier: list[LogLine], news: list[LogLine]) -> list[LogRow]:
        """All of the news if it fits. If not, what matters most, in its order, and a row for the rest."""
        if self._fits(news, self.height):
            room = self.height - len(news)
            return self._rows(earlier[-room:] if room else [], news)[-self.height :]
        news = [line for line in news if line.weight > Weight.BOOKKEEPING] or news
        if self._fits(news, self.height):
            return self._rows([], news)
        # Prose is kept by running it together. In a fight each event has its own line.
        if not any(line.is_a_blow for line in news):
            paragraphs = self._run_together(news)
            if len(paragraphs) <= self.height:
                return paragraphs
        if not self.is_tight:
            return replace(self, is_tight=True).fitted([], news)
        return self._summed_up(news)

    def _fits(self, news: list[LogLine], height: int) -> bool:
        return len(news) <= height and len(self._rows([], news)) <= height

    def _summed_up(self, news: list[LogLine]) -> list[LogRow]:
        room = self.height - 1
        # Of two lines that weigh the same, the later is kept.
        heaviest_first = sorted(range(len(news)), key=lambda n: (news[n].weight, n), reverse=True)
        kept = heaviest_first[:1]
        for n in heaviest_first[1 : self.height * 2]:
            if self._fits([news[each] for each in sorted([*kept, n])], room):
                kept.append(n)
        rows = self._rows([], [news[n] for n in sorted(kept)])[:room]
        left_out = [line for n, line in enumerate(news) if n not in kept]
        where = [(keymap.text_with_keys("left_out.whole"), "key")]
        by_name = log_lines.summary_by_name(left_out)
        has_room = 0 < cell_len(by_name) < self.width - spans.width_of(where)
        summary = [(by_name if has_room else log_lines.summary(left_out), "quiet")]
        opens = (left_out or news)[0].events[0]
        return [*rows, LogRow(spans.spread(self.look, summary, where, self.width), opens)]

    def _run_together(self, news: list[LogLine]) -> list[LogRow]:
        rows = []
        for has_dice, run in groupby(news, key=lambda line: bool(line.workings)):
            lines = list(run)
            if has_dice:
                rows += self._rows([], lines)
            else:
                paragraph: Line = [(f"{line.text} ", line.tone) for line in lines]
                rows += [LogRow(row, lines[0].events[0]) for row in spans.wrap(paragraph, self.width)]
        return rows

    def _rows(self, earlier: list[LogLine], news: list[LogLine]) -> list[LogRow]:
        widths = [cell_len(line.text) for line in (*earlier, *news) if line.workings]
        column = max((each for each in widths if each <= self.width * OUTCOME_SHARE), default=0)
        cited = log_lines.rules_to_cite(news, self.rules_met, always=self.for_referee)
        rows = []
        for line in earlier:
            rows += self._set(line, column, line.rule if self.for_referee else "", fresh=False)
        for line, rule in zip(news, cited, strict=True):
            rows += self._set(line, column, rule, fresh=True)
        return rows

    def _set(self, line: LogLine, column: int, rule: str, *, fresh: bool) -> list[LogRow]:
        key = (line, column, rule, fresh)
        if key not in self._already_set:
            self._already_set[key] = self._in_columns(line, column, rule, fresh=fresh)
        return self._already_set[key]

    def _in_columns(self, line: LogLine, column: int, rule: str, *, fresh: bool) -> list[LogRow]:
        """One line in its columns. The dice take the fullest form that there is room for."""
        rule = f"[{rule}]" if rule and self.look.rule_ids else ""
        forms = line.workings if self.look.workings else []
        told: Line = [(line.text, line.tone if fresh else "faint")]
        rows = [told] if spans.width_of(told) <= self.width - INDENT else spans.wrap(told, self.width, INDENT)
        if forms or rule:
            dice_style = "quiet" if fresh else "faint"
            end = self._with_working(rows[-1], column, forms, rule, dice_style)
            if end:
                rows[-1] = end
            elif self.is_tight:
                rows[-1] = self._with_working(rows[-1], column, forms, "", dice_style) or rows[-1]
            else:
                below = [(" " * INDENT, "plain")]
                rows.append(self._with_working(below, column, forms, rule, dice_style) or below)
        return [LogRow(row, line.events[0]) for row in rows]

    def _with_working(self, start: Line, column: int, forms: list[str], rule: str, style: str) -> Line | None:
        """The row with its dice and rule, or None if they do not fit on it in any form."""
        used = spans.width_of(start)
        room = self.width - (cell_len(rule) + 1 if rule else 0)
        cited = [(rule, "faint")] if rule else []
        if not forms:
            return spans.spread(self.look, start, cited, self.width) if used <= room else None
        for indent in (max(used, column) + GAP, used + 1):
            for form in forms:
                if indent + cell_len(form) <= room:
                    row = [*start, (" " * (indent - used), "plain"), (form, style)]
                    return spans.spread(self.look, row, cited, self.width)
        return None
