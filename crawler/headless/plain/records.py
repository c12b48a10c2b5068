"""`records`: the hall of records, read out."""

from functools import partial

from crawler.documents import records
from crawler.headless.plain.console import Console, ListItem
from crawler.headless.plain.game import PlainGame
from crawler.session import hall_of_records
from crawler.session.hall_of_records import CompanyRecord
from crawler.text.catalogue import t


def _read_out(console: Console, record: CompanyRecord) -> None:
    console.say(*(line.strip() for line in records.in_full(record)), f"{t('records.share_title')}:")
    console.say_verbatim(*records.to_share(record))


def company_items(console: Console) -> list[ListItem]:
    """Says first if there are none, or if the file is damaged."""
    companies, warning = hall_of_records.read()
    console.say(warning, "" if companies else t("records.none"))
    return [ListItem(records.summary(record), partial(_read_out, console, record)) for record in companies]


def offer(game: PlainGame, _: str) -> None:
    game.live.records.bring_up_to_date()
    if items := company_items(game.console):
        game.console.offer(t("records.title"), items)
