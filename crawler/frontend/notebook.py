"""The party's notebook in words, for the screen, `--plain`, the pipe and the take-away."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from crawler.content.notebook import Task
from crawler.core.geometry import Pos, distance
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.encounters import factions as standings
from crawler.engine.game import Request
from crawler.engine.map.seen_rooms import SeenRoom, seen_rooms
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event
from crawler.engine.model.notebook_state import Clue, Person, Spot
from crawler.engine.notebook import acquaintances, leads
from crawler.engine.notebook.note_commands import LONGEST_NOTE as LONGEST_NOTE
from crawler.frontend import bestiary, factions, namesakes
from crawler.session.log import TOWN, UNKNOWN_CHAPTER
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import capital, clean, sentence, t

_LEAD_ORDER = (
    "body",
    "stairs",
    "choice",
    "script",
    "locked",
    "secret",
    "deep_water",
    "drop",
    "cave_in",
    "chest",
    "stuck",
    "treasure",
)
"""The sorts of lead that lie on a level. The ways on and the story come before the loot."""


class NotebookEntry(Struct, frozen=True, kw_only=True):
    """Its texts are ready to show."""

    title: str
    text: str
    """For a clue or a note, the very words."""
    group: str = ""
    """The heading that it stands under in its section."""
    sort: str = ""
    """Such as `rumour`, `locked` or `journal`."""
    details: list[str] = []
    ready: str = ""
    """For a lead: what the party now has for it."""
    standing: str = ""
    """For a faction: such as "unfriendly (-3)"."""
    where: str = ""
    room: str = ""
    """The first part of `where`, if it is known more closely than by its level."""
    when: str = ""
    level: str = ""
    at: Pos | None = None
    number: int | None = None
    """For one of the player's own notes: what `erase_note` knows it by."""

    @property
    def whereabouts(self) -> str:
        return ", ".join(filter(None, (self.where, self.when)))

    @property
    def gist(self) -> str:
        """What tells it from others of the same title, in a list."""
        if self.sort in ("note", "journal", "monster"):
            return ""
        if self.sort == "faction":
            return self.standing
        if self.sort in (*_LEAD_ORDER, "person"):
            return "" if self.room == self.title else self.room
        return self.text

    @property
    def lines(self) -> list[str]:
        """The whole entry below its title, in reading order."""
        return [line for line in (self.text, self.ready, *self.details, self.whereabouts) if line]

    @property
    def travel(self) -> Request | None:
        """The command that leads the party there, if it is at a cell."""
        return {"do": "travel", "to": list(self.at), "level": self.level} if self.at else None


def _said(word: Word) -> str:
    return capital(t("notebook.word", word=word))


def _level_name(ctx: Context, level: str) -> str:
    if not level:
        return ""
    return _said(ctx.sites[level].level.name or say("name.level", id=level))


def _where(ctx: Context, spot: Spot) -> str:
    names = dict.fromkeys([_said(spot.place), _level_name(ctx, spot.level)])
    return ", ".join(name for name in names if name)


def _entry(
    ctx: Context,
    spot: Spot,
    title: Word,
    text: Word,
    *,
    group: str,
    sort: str,
    details: Iterable[str] = (),
    ready: Word = "",
    dated: bool = True,
    number: int | None = None,
) -> NotebookEntry:
    return NotebookEntry(
        title=_said(title),
        text=t("notebook.word", word=text),
        group=group,
        sort=sort,
        details=list(details),
        ready=_said(ready),
        where=_where(ctx, spot),
        room=_said(spot.place),
        when=formatting.time_of_day(spot.clock) if dated and spot.clock else "",
        level=spot.level,
        at=spot.at,
        number=number,
    )


def clues(session: Session) -> list[NotebookEntry]:
    """The adventure's named clues, then what was told or read, then what was seen. The latest come first."""
    ctx = session.ctx
    book = ctx.state.notebook
    entries = []
    for name, spot in reversed(book.named_clues.items()):
        named = ctx.adventure.clues[name]
        entries.append(
            _entry(ctx, spot, named.name, named.text, group=t("notebook.group.named"), sort="named")
        )

    def group_of(clue: Clue) -> str:
        return clue.sort if clue.sort in ("rumour", "seen") else "told"

    for group in ("told", "rumour", "seen"):
        heading = t(f"notebook.group.{group}")
        for clue in reversed(book.clues):
            if group_of(clue) == group:
                entries.append(
                    _entry(ctx, clue.spot, _source(clue), clue.text, group=heading, sort=clue.sort)
                )
    return entries


def _source(clue: Clue) -> Word:
    """The engine names a cause as it would stand in a sentence, which does not always make a title."""
    source = clue.source
    if source == say("name.the_place"):
        return clue.spot.place or source
    name = source.params.get("name") if isinstance(source, Phrase) else None
    # A feature may be somebody, such as Mr Pell, and so want no "the".
    if isinstance(name, str) and (name[:1].isupper() or name.startswith("the ")):
        return name
    return source


def people(session: Session) -> list[NotebookEntry]:
    ctx = session.ctx
    entries = []
    for kind, person in reversed(ctx.state.notebook.people.items()):
        details = _about_person(ctx, kind, person)
        text = ctx.things.monsters[kind].text
        entries.append(_entry(ctx, person.spot, person.name, text, group="", sort="person", details=details))
    entries += [_acquaintance(ctx, someone) for someone in acquaintances.acquaintances(ctx)]
    return entries


def _acquaintance(ctx: Context, someone: acquaintances.Acquaintance) -> NotebookEntry:
    """The first thing that the party heard of them is their description."""
    name = someone.feature.name
    heard = [
        clue
        for clue in ctx.state.notebook.clues
        if clue.source in (name, say("name.the", name=name)) and clue.spot.level in (someone.spot.level, "")
    ]
    description = next((clue.text for clue in heard if clue.sort == "seen"), "")
    tasks = [task for task in acquaintances.tasks_taken(ctx) if acquaintances.gave(ctx, someone, task)]
    lines = [_promise(ctx, task) for task in tasks]
    lines += [t("notebook.person.dealing", label=choice.label) for choice in someone.chosen]
    lines += [t("notebook.person.said", text=clue.text) for clue in heard if clue.text != description]
    return _entry(ctx, someone.spot, name, description, group="", sort="person", details=lines, dated=False)


def _promise(ctx: Context, task: Task) -> str:
    return t(f"notebook.promise.{task.outcome(ctx.state.flags)}", name=task.name, text=task.text)


def _about_person(ctx: Context, kind: str, person: Person) -> list[str]:
    book = ctx.state.notebook
    lines = []
    if leads.is_gone(ctx, kind):
        lines.append(t("notebook.person.gone"))
    elif person.attitude:
        lines.append(t("notebook.person.attitude", attitude=person.attitude))
    for tag in standings.known(ctx):
        if tag in ctx.things.monsters[kind].tags:
            faction = ctx.things.factions[tag]
            key = "notebook.person.faction_wants" if faction.wants else "notebook.person.faction"
            lines.append(t(key, name=faction.name, wants=faction.wants))
    lines += [_promise(ctx, task) for task in acquaintances.tasks_taken(ctx) if task.giver == kind]
    lines += [t("notebook.person.dealing", label=label) for label in person.dealings]
    lines += [t("notebook.person.said", text=clue.text) for clue in book.clues if clue.source == person.name]
    return lines


def _factions(session: Session) -> list[NotebookEntry]:
    ctx = session.ctx
    tasks = [task for task in acquaintances.tasks_taken(ctx) if task.giver in ctx.state.notebook.people]
    entries = []
    for each in factions.entries(session):
        promises = [_promise(ctx, task) for task in tasks if each.id in standings.of_kind(ctx, task.giver)]
        first, *rest = each.lines
        entries.append(
            NotebookEntry(
                title=each.name, text=first, sort="faction", standing=each.standing, details=rest + promises
            )
        )
    return entries


def open_leads(session: Session) -> list[NotebookEntry]:
    """Those that the party is now ready for, then its tasks, then the rest by level."""
    ctx = session.ctx
    rooms_on = cache(partial(seen_rooms, ctx))

    def rank(lead: leads.Lead) -> tuple[bool, bool, bool, str, int]:
        if lead.ready or lead.sort == "task":
            return not lead.ready, False, False, "", 0
        return True, True, lead.spot.level != ctx.state.site, lead.spot.level, _LEAD_ORDER.index(lead.sort)

    entries = []
    for lead in sorted(leads.leads(ctx), key=rank):
        spot = _beside_a_room(lead.spot, rooms_on(lead.spot.level)) if lead.spot.level else lead.spot
        group = _level_name(ctx, lead.spot.level)
        if lead.ready:
            group = t("notebook.group.ready")
        elif lead.sort == "task":
            group = t("notebook.group.tasks")
        entries.append(
            _entry(
                ctx,
                spot,
                lead.what,
                lead.about,
                group=group,
                sort=lead.sort,
                details=[t("lead.taken_on")] if lead.sort == "task" and spot.at else [],
                ready=lead.ready,
                dated=False,
            )
        )
    return _told_apart(entries)


def _beside_a_room(spot: Spot, rooms: list[SeenRoom]) -> Spot:
    """A spot in a passage is placed by the nearest room that has been seen."""
    at = spot.at
    named = [room for room in rooms if room.name]
    if spot.place or not at or not named:
        return spot
    nearest = min(named, key=lambda room: min(distance(at, cell) for cell in room.cells))
    return replace(spot, place=say("lead.near", room=nearest.name))


def _told_apart(entries: list[NotebookEntry]) -> list[NotebookEntry]:
    """Leads that would read the same are numbered, such as two stuck doors of one room."""
    numbers = namesakes.numbers([(entry.title, entry.where) for entry in entries])
    return [
        replace(entry, title=t("lead.numbered", title=entry.title, n=number)) if number else entry
        for entry, number in zip(entries, numbers, strict=True)
    ]


def _bestiary(session: Session) -> list[NotebookEntry]:
    return [
        NotebookEntry(
            title=capital(each.name), text=" ".join(each.lines[:1]), sort="monster", details=each.lines[1:]
        )
        for each in sorted(bestiary.entries(session), key=lambda each: each.name.casefold())
    ]


def own_notes(session: Session) -> list[NotebookEntry]:
    """The latest come first."""
    ctx = session.ctx
    group = t("notebook.group.own")
    return [
        _entry(ctx, note.spot, note.text, note.text, group=group, sort="note", number=number)
        for number, note in reversed(list(enumerate(ctx.state.notebook.notes)))
    ]


def _journals(session: Session) -> list[NotebookEntry]:
    """One for each expedition, the latest first. They are read from the log, which is saved whole."""
    state = session.ctx.state
    kinds = session.ctx.tuning.town.journal
    chapters: dict[int, list[Event]] = {}
    for chapter, logged in groupby(session.full_log.entries(), key=lambda entry: entry.chapter):
        if chapter != TOWN:
            events = (entry.event for entry in logged if not entry.event.secret)
            chapters.setdefault(chapter, []).extend(event for event in events if event.is_listed(kinds))
    entries = []
    for chapter, told in reversed(chapters.items()):
        if not told:
            continue
        is_under_way = chapter == state.expeditions and not state.home
        title = t("notebook.journal.under_way" if is_under_way else "notebook.journal.title", n=chapter)
        entries.append(
            NotebookEntry(
                title=t("notebook.journal.earlier") if chapter == UNKNOWN_CHAPTER else title,
                text=t("notebook.journal.from", time=formatting.time_of_day(told[0].clock)),
                group=t("notebook.group.journals"),
                sort="journal",
                details=[f"{formatting.hour(event.clock)} {sentence(event.phrase)}" for event in told],
            )
        )
    return entries


SECTIONS: dict[str, Callable[[Session], list[NotebookEntry]]] = {
    "clues": clues,
    "people": people,
    "factions": _factions,
    "leads": open_leads,
    "bestiary": _bestiary,
    "notes": lambda session: own_notes(session) + _journals(session),
}


def sections(session: Session) -> dict[str, list[NotebookEntry]]:
    return {name: entries_of(session) for name, entries_of in SECTIONS.items()}


def search(book: dict[str, list[NotebookEntry]], text: str) -> dict[str, list[NotebookEntry]]:
    """The entries of each section that hold every word of the text."""
    wanted = clean(text).casefold().split()

    def matches(entry: NotebookEntry) -> bool:
        words = " ".join([entry.title, *entry.lines]).casefold()
        return all(word in words for word in wanted)

    return {name: list(filter(matches, entries)) for name, entries in book.items()}


def cell_to_pin(session: Session) -> Pos | None:
    """The leader's cell, unless the party is in town or in the open country."""
    ctx = session.ctx
    return ctx.leader.at if ctx.on_a_map and not ctx.site.outdoors else None
