"""The hall of records."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from rich.console import RenderableType

from crawler.core.errors import InputError
from crawler.documents import records
from crawler.session import hall_of_records
from crawler.session.hall_of_records import CompanyRecord
from crawler.text.catalogue import clean, t
from crawler.tui.theme import spans
from crawler.tui.theme.spans import Line
from crawler.tui.widgets.dialogs import Notice
from crawler.tui.widgets.list_screen import Entry, ListDetailScreen, styled

if TYPE_CHECKING:
    from crawler.tui.app import CrawlerApp

OUTCOME_STYLES = {"wiped": "danger", "retired": "good"}


def _about(record: CompanyRecord) -> list[Line]:
    lines = [
        styled(records.headline(record), "bold title"),
        styled(records.fair_play(record), "warning" if record.assisted else "good"),
        styled(records.dates(record), "quiet"),
    ]
    for heading, told in records.sections(record).items():
        lines += [[], styled(heading, "title"), *map(styled, told)]
    return lines


class RecordsScreen(ListDetailScreen):
    def __init__(self, companies: list[CompanyRecord]) -> None:
        super().__init__(t("records.title"))
        self.companies = companies
        self.hint = "records" if companies else "read"

    def entries(self) -> list[Entry]:
        rows = []
        for record in self.companies:
            right = styled(records.standing(record), OUTCOME_STYLES.get(record.outcome, "quiet"))
            assisted = styled(t("referee.assisted"), "warning") if record.assisted else []
            rows.append(Entry(styled(clean(record.name)), right, partial(self._share, record), record))
            # Ready-made companies all have one name, so each says where it was last.
            where = "".join(clean(last.title) for last in record.adventures[-1:])
            rows.append(Entry(styled(f"  {where}", "quiet"), assisted))
        return rows

    def detail(self, entry: Entry) -> RenderableType:
        return spans.rich(self.look, *_about(entry.value))

    def show_detail(self) -> None:
        if self.companies:
            self.query_one("#details").scroll_home(animate=False)
            super().show_detail()
        else:
            self.show_warning(t("records.none"))

    def takes_two_clicks(self, entry: Entry) -> bool:
        return entry is not self.current

    def _share(self, record: CompanyRecord) -> None:
        lines = records.to_share(record)
        self.app.copy_to_clipboard("\n".join(lines))
        copied = styled(t("records.copied", n=self.companies.index(record) + 1), "quiet")
        body = spans.rich(self.look, *map(styled, lines), [], copied)
        self.app.push_screen(Notice(t("records.share_title"), body))


def open_records(app: CrawlerApp) -> None:
    companies, warning = hall_of_records.read()
    app.push_screen(RecordsScreen(companies))
    if warning:
        app.report(InputError(warning))
