"""Gathering monster lore for a save from before it was kept, out of its log, its bands and its dead.

Such a save holds only its latest events, so the counts are the least that they can have been.
"""

from collections.abc import Callable, Iterator
from functools import partial

from crawler.content.monsters import HARMS, Power
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.model.band import BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.events import Event
from crawler.engine.monsters import lore, monsters

Blanks = dict[str, Word]


def gather(ctx: Context, log: list[Event]) -> None:
    state = ctx.state
    reader = _LogReader(ctx)
    for event in log:
        if not event.secret:
            reader.read(event)
    for monster in state.monsters:
        if ctx.band(monster.band).remembers(BandMemory.KIND_DESCRIBED, monster.kind):
            _assume_met(ctx, monster.kind)
    for monster in monsters.perceived(ctx) if ctx.on_a_map and ctx.walkers else []:
        _assume_met(ctx, monster.kind)
        lore.entry(ctx, monster.kind).last_band = monster.band
    for kind in state.slain:
        if kind in ctx.things.monsters:
            _assume_met(ctx, kind)
            known = lore.entry(ctx, kind)
            known.slain = max(1, known.slain)
    for who in (*state.fallen, *state.party):
        if who.death and (killer := reader.kind_named(who.death.cause)):
            _assume_met(ctx, killer)
            lore.entry(ctx, killer).lives_lost += 1


def _assume_met(ctx: Context, kind: str) -> None:
    """The meeting has dropped out of the log, but the tell was given at it."""
    if not lore.of(ctx, kind).met:
        lore.note_meeting(ctx, kind, "")
    lore.note_tell(ctx, kind)


class _LogReader:
    """An old log names a monster only in words, so this looks each name up."""

    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._room: Word = ""
        self._kinds: dict[str, str] = {}
        for kind, species in ctx.things.monsters.items():
            # An adventure's own monsters come last, and so win a name that they share.
            self._kinds[species.name] = kind
            self._kinds[species.plural] = kind
            # Old logs made every missing plural in this way.
            self._kinds[f"{species.name}s"] = kind
        self._readers: dict[str, Callable[[Blanks], None]] = {
            "room": self._room_entered,
            "stairs": self._room_left,
            "fight.sighted": self._sighted,
            "prose": self._prose,
            "fight.hits": self._blow,
            "d12.wounds": self._blow,
            "harm.slain": self._slain,
            "nature.proof": self._harm,
            "nature.resists": self._harm,
            "nature.dreads": self._harm,
            "nature.regrows": partial(self._power, "regrows"),
            "nature.rises": partial(self._power, "rises"),
            "nature.splits": partial(self._power, "splits"),
        }

    def read(self, event: Event) -> None:
        if reader := self._readers.get(event.kind):
            reader(event.phrase.params)

    def kind_named(self, word: Word | None) -> str:
        """The kind in such words as "the rat", "a rat" or "3 rats". Blank for anything else."""
        if isinstance(word, Phrase):
            return self.kind_named(word.params.get("name") or word.params.get("names"))
        return self._kinds.get(word, "") if isinstance(word, str) else ""

    def _kinds_in(self, word: Word | None) -> Iterator[str]:
        return filter(None, map(self.kind_named, word if isinstance(word, list) else [word]))

    def _room_entered(self, blanks: Blanks) -> None:
        self._room = blanks.get("name", "")

    def _room_left(self, blanks: Blanks) -> None:
        self._room = ""

    def _sighted(self, blanks: Blanks) -> None:
        for kind in self._kinds_in(blanks.get("who")):
            lore.note_meeting(self._ctx, kind, say("lore.near", room=self._room) if self._room else "")
            lore.note_tell(self._ctx, kind)

    def _prose(self, blanks: Blanks) -> None:
        for kind in list(self._ctx.state.lore):
            for reaction in self._ctx.things.monsters[kind].reactions:
                if reaction.text == blanks.get("text"):
                    lore.note_reaction(self._ctx, kind, reaction)

    def _blow(self, blanks: Blanks) -> None:
        points = blanks.get("n")
        attack = blanks.get("arm")
        for kind in self._kinds_in(blanks.get("who")):
            _assume_met(self._ctx, kind)
            if isinstance(points, int):
                lore.charge(lore.entry(self._ctx, kind), points)
            if isinstance(attack, str):
                lore.note_attack(self._ctx, kind, attack)

    def _slain(self, blanks: Blanks) -> None:
        for kind in self._kinds_in(blanks.get("who")):
            lore.entry(self._ctx, kind).slain += 1

    def _harm(self, blanks: Blanks) -> None:
        harms = [harm for harm in HARMS if say(f"harm.{harm}") == blanks.get("what")]
        for kind in self._kinds_in(blanks.get("who")):
            if harms:
                lore.note_harm(self._ctx, kind, harms)

    def _power(self, power: Power, blanks: Blanks) -> None:
        for kind in self._kinds_in(blanks.get("who")):
            lore.note_power(self._ctx, kind, power)
