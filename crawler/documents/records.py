"""An entry of the hall of records in words: in full, and as a few lines to paste to a friend."""

import msgspec

from crawler.session.hall_of_records import CompanyRecord, Venture
from crawler.text.catalogue import clean, t, templates

MOST_DEATHS_SHARED = 3
MOST_ADVENTURES_SHARED = 3


def standing(record: CompanyRecord) -> str:
    """A word or two for how it has fared."""
    if record.outcome in ("wiped", "retired"):
        return t(f"records.outcome.{record.outcome}")
    return t("records.outcome.won" if record.endings else "records.outcome.playing")


def fair_play(record: CompanyRecord) -> str:
    if record.assisted:
        keys = {mark: f"records.mark.{mark}" for mark in record.assisted}
        return t(
            "records.assisted", marks=[t(key) if key in templates() else mark for mark, key in keys.items()]
        )
    return t("records.ironman" if record.ironman else "records.unassisted")


def headline(record: CompanyRecord) -> str:
    return t("records.headline", name=record.name, rules=record.rules, standing=standing(record))


def _venture_line(venture: Venture) -> str:
    if venture.endings:
        return t("records.venture_won", title=venture.title, endings=[*venture.endings])
    return clean(venture.title)


def sections(record: CompanyRecord) -> dict[str, list[str]]:
    """The lines under each heading that has any."""
    found = {
        t("records.adventures"): [_venture_line(venture) for venture in record.adventures],
        t("records.deeds"): [" ".join(record.deeds)],
        t("records.deaths"): record.deaths,
        t("records.living"): record.living,
        t("records.taken_back"): record.taken_back,
    }
    return {heading: [clean(line) for line in lines] for heading, lines in found.items() if any(lines)}


def dates(record: CompanyRecord) -> str:
    key = "records.one_day" if record.began == record.played else "records.dates"
    return t(key, began=str(record.began), played=str(record.played))


def in_full(record: CompanyRecord) -> list[str]:
    lines = [headline(record), f"{fair_play(record)} {dates(record)}"]
    for heading, told in sections(record).items():
        lines += [f"{heading}:", *(f"  {line}" for line in told)]
    return lines


def _invitation(venture: Venture) -> list[str]:
    if not venture.commands:
        return [t("records.share.by_title", title=venture.title)]
    key = "records.share.with_files" if venture.needs else "records.share.try"
    return [
        t(key, title=venture.title, files=[*venture.needs]),
        *(f"  {clean(each)}" for each in venture.commands),
    ]


def to_share(record: CompanyRecord) -> list[str]:
    lines = [
        t("records.share.title", version=record.version, headline=headline(record), fair=fair_play(record)),
        clean(" ".join(record.deeds)),
        *map(clean, record.deaths[-MOST_DEATHS_SHARED:]),
    ]
    if len(record.deaths) > MOST_DEATHS_SHARED:
        lines.append(t("records.share.more_dead", n=len(record.deaths) - MOST_DEATHS_SHARED))
    for venture in record.adventures[-MOST_ADVENTURES_SHARED:]:
        lines += _invitation(venture)
    return lines


def summary(record: CompanyRecord) -> str:
    """One line of a list."""
    titles = [venture.title for venture in record.adventures]
    return t("records.summary", headline=headline(record), titles=[*titles], fair=fair_play(record))


def as_json(record: CompanyRecord) -> dict[str, object]:
    entry: dict[str, object] = msgspec.to_builtins(record)
    return entry | {"endings": record.endings, "share": "\n".join(to_share(record))}
