"""Telling like foes apart: in a fight, those that share a glyph are lettered A, B, C as they are seen."""

from string import ascii_letters

from crawler.core.geometry import distance
from crawler.engine.combat import fights
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.fight_state import FoeLetter
from crawler.engine.monsters import monsters

LETTERS = ascii_letters.swapcase()
"""Capitals first. Digits are the party's."""


def hand_out(ctx: Context) -> None:
    """Letter the foes in sight that need it. Unseen ones count for nothing, so no letter gives them away."""
    given = fights.current(ctx).letters
    seen = monsters.perceived(ctx, [foe for foe in fights.foes(ctx) if foe.id not in given])
    seen.sort(key=lambda foe: distance(foe.at, ctx.leader.at))
    glyphs = [ctx.species(foe).glyph for foe in seen]
    for foe, glyph in zip(seen, glyphs, strict=True):
        is_one_of_several = glyphs.count(glyph) > 1 or any(mark.glyph == glyph for mark in given.values())
        # A pack may draw a monster as a digit or a sign, which alone would pass for a member or a thing.
        if (is_one_of_several or not glyph.isalpha()) and (letter := _free_letter(ctx, foe)):
            given[foe.id] = FoeLetter(glyph, letter)


def _free_letter(ctx: Context, foe: Creature) -> str:
    """Only when the alphabet has run out is a letter taken over from one who has gone."""
    glyph = ctx.species(foe).glyph
    given = fights.current(ctx).letters
    holders = {mark.letter: who for who, mark in given.items() if mark.glyph == glyph}
    # A doubled letter is terrain in the ASCII theme.
    letters = LETTERS.replace(glyph, "")
    unused = [letter for letter in letters if letter not in holders]
    if unused:
        return unused[0]
    present = {other.id for other in fights.foes(ctx)}
    return next((letter for letter in letters if holders[letter] not in present), "")
