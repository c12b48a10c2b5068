"""The menu of magic, in which a spell keeps its letter whether or not it can be cast."""

from typing import NamedTuple

from crawler.engine.game import Option
from crawler.frontend import spellbooks
from crawler.frontend.spellbooks import BlockedSpell
from crawler.session.session import Session
from crawler.text.catalogue import sentence

SpellKey = tuple[int, str]
"""A caster's id, and a spell's."""


class MagicRow(NamedTuple):
    letter: str
    forms: list[Option]
    """One for each target. A spell that cannot be cast has none."""
    blocked: BlockedSpell | None = None


class SpellMenu:
    """Remembers the letters that it has given, for as long as the game is open."""

    def __init__(self, letters: list[str]) -> None:
        self._letters = letters
        self._given: dict[SpellKey, str] = {}

    def rows(self, session: Session) -> list[MagicRow]:
        """Spells first, by their letters, and then wands, potions and the like."""
        self._give_letters(session)
        options = spellbooks.magic_options(session)
        spells: dict[SpellKey, list[Option]] = {}
        others: dict[str | int, list[Option]] = {}
        for number, option in enumerate(options):
            command = option.command
            if command["do"] == "cast":
                caster = command.get("who") or session.ctx.actor.id
                spells.setdefault((caster, command["name"]), []).append(option)
            else:
                others.setdefault(sentence(option.quote.topic) or number, []).append(option)
        rows = [MagicRow(self._given.get(key, ""), forms) for key, forms in spells.items()]
        for blocked in spellbooks.blocked_spells(session, options):
            rows.append(MagicRow(self._given.get((blocked.caster_id, blocked.spell.id), ""), [], blocked))
        rows.sort(key=lambda row: (not row.letter, row.letter))
        spare = iter(self._free_letters())
        return rows + [MagicRow(next(spare, ""), forms) for forms in others.values()]

    def _free_letters(self) -> list[str]:
        return [letter for letter in self._letters if letter not in self._given.values()]

    def _give_letters(self, session: Session) -> None:
        """Every caster's at once, so that a spell has the same letter in a fight and out of one."""
        party = sorted(session.ctx.state.party, key=lambda who: who.id)
        today = [(who.id, spell.id) for who in party for spell in spellbooks.spells_of_the_day(session, who)]
        new = [key for key in today if key not in self._given]
        if len(new) > len(self._free_letters()):
            self._given = {key: letter for key, letter in self._given.items() if key in today}
        self._given |= zip(new, self._free_letters(), strict=False)
