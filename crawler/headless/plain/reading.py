"""What is looked up or taken away: rolls, the log, the rulebook, help, exports and saves."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from crawler.core.errors import InputError
from crawler.core.phrase import listed
from crawler.core.rolls import Roll
from crawler.documents import document, journal, takeaways
from crawler.documents.exports import Export
from crawler.documents.rulebook import Book, Page
from crawler.engine.model.events import Event
from crawler.headless.plain import deeds, language
from crawler.headless.plain.language import vocabulary
from crawler.headless.plain.seat import VERBOSITIES, Seat
from crawler.headless.plain.voice import Choice, Voice
from crawler.loading.rulebook import rulebook
from crawler.session import saving, slots
from crawler.text import formatting
from crawler.text.catalogue import sentence, t, templates
from crawler.text.matching import best_first

HELP = ("lists", "looking", "moving", "fighting", "company", "town", "game")


def working(roll: Roll) -> str:
    """A roll as one sentence, with its signs in words."""
    check = roll.check
    parts = [
        t(
            "plain.why.dice",
            label=check.label,
            dice=formatting.notation(check),
            faces=listed(map(str, roll.faces)),
        )
    ]
    parts = parts if roll.faces else [sentence(check.label)]
    parts += [
        t("plain.why.plus" if term.value >= 0 else "plain.why.minus", n=abs(term.value), what=term.label)
        for term in check.bonus
    ]
    parts += [t("plain.why.times", n=check.times)] * (check.times != 1)
    parts += [t("plain.why.total", n=roll.total)] * (len(parts) > 1 or len(roll.faces) > 1)
    told = ", ".join(parts) + "."
    if check.goal == "none":
        return told
    needed = t(f"plain.why.{check.goal}", n=check.needed)
    if len(check.target) > 1:
        terms = listed(t("plain.why.term", n=term.value, what=term.label) for term in check.target)
        needed = t("plain.why.from", needed=needed, terms=terms)
    steps = [t("working.step", n=step.value, what=step.label) for step in check.steps]
    return " ".join([told, f"{needed}.", *steps, formatting.working(roll)[-1]])


def _explained(events: list[Event]) -> Iterator[str]:
    cited = set()
    for event in events:
        yield " ".join([sentence(event.phrase), *map(working, event.rolls)])
        if event.rule not in cited and (rule := rulebook().get(event.rule)):
            cited.add(event.rule)
            yield t("plain.why.rule", title=rule.title)


def why(seat: Seat, _: str = "") -> None:
    rolled = [event for event in seat.latest if event.rolls]
    telling = [event for event in rolled if not is_chatter(event)]
    seat.voice.recite([*_explained(telling or rolled or seat.latest)] or [t("plain.why.none")])


def is_chatter(event: Event) -> bool:
    return event.phrase.key.removeprefix("event.").startswith(tuple(vocabulary().chatter))


def log(seat: Seat, text: str) -> None:
    lines = [
        Choice(sentence(event.phrase), partial(_explain, seat.voice, event), partial(_explained, [event]))
        for event in reversed(seat.session.shown(seat.session.log))
    ]
    found = language.matching(text, lines, lambda line: line.text) if text else lines
    seat.voice.offer(t("plain.book.log") if found else t("plain.no_match", words=text), found)


def _explain(voice: Voice, event: Event) -> None:
    voice.recite(_explained([event]))


def rule_lines(page: Page) -> Iterator[str]:
    yield t("plain.book.title", title=page.title, origin=page.provenance)
    yield page.text
    yield t("plain.pair", name=t("rulebook.example"), text=page.example)
    for table in page.tables:
        yield table.title
        for row in table.rows:
            yield "; ".join(
                f"{column} {cell}".strip() for column, cell in zip(table.columns, row, strict=True) if cell
            )


def read_rule(voice: Voice, book: Book, page: Page) -> None:
    related = [book.pages[key] for key in (*page.see, *page.linked_from)]
    voice.open("", rule_choices(voice, book, related))
    voice.recite([*rule_lines(page), t("plain.book.see") * bool(related), *voice.listing.lines()])


def rule_choices(voice: Voice, book: Book, pages: Iterable[Page]) -> list[Choice]:
    return [
        Choice(page.title, partial(read_rule, voice, book, page), partial(rule_lines, page)) for page in pages
    ]


def chapters(voice: Voice, book: Book) -> list[Choice]:
    parts: dict[str, list[Page]] = {}
    for page in book.pages.values():
        parts.setdefault(page.chapter, []).append(page)
    return [
        Choice(
            t("plain.book.chapter", name=name, n=len(pages)),
            partial(voice.offer, "", rule_choices(voice, book, pages)),
        )
        for name, pages in parts.items()
    ]


def rules(voice: Voice, book: Book, text: str) -> None:
    if not text:
        voice.offer(t("plain.book.chapters"), chapters(voice, book))
        return
    pages = list(book.pages.values())
    titled = [page for page in pages if language.tokens(page.title) == language.tokens(text)]
    found = titled or book.look_up(text) or best_first(text, ((page, page.title, "") for page in pages))
    if not found:
        raise InputError(t("plain.no_match", words=text))
    if len(found) == 1:
        read_rule(voice, book, found[0])
    else:
        voice.offer(t("plain.which"), rule_choices(voice, book, found))


def _prose(blocks: Iterable[document.Block]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, document.Items):
            yield from (item.text for item in block.items)
        elif isinstance(block, document.Heading | document.Paragraph):
            yield block.text


def tell_journal(seat: Seat, _: str = "") -> None:
    seat.voice.recite(_prose(journal.document(seat.ctx).blocks))


def give_help(seat: Seat, text: str) -> None:
    voice = seat.voice
    pages = {t(f"plain.help.{topic}"): templates()[f"plain.help.{topic}_text"].splitlines() for topic in HELP}
    if not text:
        voice.offer(
            t("plain.help.topics"),
            [Choice(name, partial(voice.recite, lines)) for name, lines in pages.items()],
        )
        return
    lines = [line for name in language.matching(text, pages, str) for line in pages[name]]
    lines = lines or language.matching(text, [line for page in pages.values() for line in page], str)
    verb = text.lower().replace(" ", "_")
    own = t("plain.by_word", word=text, text=deeds.meaning(verb)) * bool(deeds.meaning(verb))
    voice.recite([own, *lines] if own or lines else [t("plain.no_match", words=text)])


def _pick(voice: Voice, title: str, choices: list[Choice], text: str) -> None:
    if len(found := language.matching(text, choices, lambda each: each.text)) == 1:
        found[0].act()
    else:
        voice.offer(title, choices)


def verbosity(seat: Seat, text: str) -> None:
    def choose(level: str) -> None:
        seat.set_verbosity(level)
        seat.voice.say(t("plain.book.verbosity", level=level))

    levels = [Choice(t(f"plain.verbosity.{level}"), partial(choose, level)) for level in VERBOSITIES]
    _pick(seat.voice, t("plain.book.verbosity", level=seat.verbosity), levels, text)


def _hand_over(voice: Voice, export: Export, warning: str = "") -> None:
    """Asks first if a file is in the way, and then says where it went."""

    def write(chosen: Export) -> None:
        del voice.lists[1:]
        chosen.write_among_saves()
        voice.verbatim(t("takeaway.written", path=str(chosen.path.absolute())))
        voice.say(warning)

    def cancel() -> None:
        del voice.lists[1:]
        voice.say(t("takeaway.cancel_text"))

    if export.is_blocked():
        answers = [
            Choice(t("takeaway.keep_both"), lambda: write(export.under_spare_name())),
            Choice(t("takeaway.replace"), partial(write, export)),
            Choice(t("takeaway.cancel"), cancel),
        ]
        voice.offer(t("takeaway.in_the_way_text", name=export.path.name), answers)
    else:
        write(export)


def export(seat: Seat, text: str) -> None:
    """Such as `transcript html`."""
    save, (what, _, how) = seat.keeper.path, text.partition(" ")

    def write(kind: str, suffix: str) -> None:
        made = takeaways.KINDS[kind](seat.session)
        _hand_over(seat.voice, takeaways.export(made, kind, f".{suffix}", save), made.shortfall)

    def ask_format(kind: str) -> None:
        formats = [
            Choice(f"{t(f'takeaway.{suffix}')}, .{suffix}", partial(write, kind, suffix))
            for suffix in ("html", "md")
        ]
        _pick(seat.voice, t("plain.book.format"), formats, how)

    def draw() -> None:
        from crawler.authoring.drawing import party

        _hand_over(seat.voice, party.export(seat.ctx, save))

    kinds = [Choice(t(f"takeaway.{kind}"), partial(ask_format, kind)) for kind in takeaways.KINDS]
    _pick(seat.voice, t("plain.book.export"), [*kinds, Choice(t("plain.book.map"), draw)], what)


def save_as(seat: Seat, name: str) -> None:
    def write(path: Path) -> None:
        saving.save(seat.session, path)
        seat.save_name = path.stem
        del seat.voice.lists[1:]
        seat.voice.say(t("saves.saved", name=path.stem))

    if seat.session.ironman:
        raise InputError(t("saves.ironman"))
    if not (name := name or seat.save_name):
        raise InputError(t("plain.book.save", name=seat.keeper.path.stem))
    path = slots.slot_path(seat.launch.save_dir, name)
    if not path.exists() or (name == seat.save_name and saving.may_replace(seat.session, path)):
        write(path)
        return
    answers = [
        Choice(t("saves.keep"), partial(seat.voice.obeys, "back")),
        Choice(t("saves.replace"), partial(write, path)),
    ]
    seat.voice.offer(t("saves.overwrite", name=name), answers)
