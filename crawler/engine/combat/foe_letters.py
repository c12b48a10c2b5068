"""Telling like foes apart: in a fight, those that share a glyph are lettered A, B, C as they are seen."""

from collections import Counter
from string import ascii_letters

from crawler.core.geometry import distance
from crawler.engine.combat import fights
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.fight_state import FoeLetter
from crawler.engine.monsters import monsters

LETTERS = ascii_letters.swapcase()
"""Capitals first. Digits are the party's."""


def keep_up(ctx: Context) -> None:
    """Call this after each step. A horde outnumbers the letters, and gets them only at each decision."""
    bands = fights.current(ctx).bands
    is_horde = len(bands) > len(LETTERS) or sum([ctx.band(band).size for band in bands]) > len(LETTERS)
    if ctx.state.pending or not is_horde:
        hand_out(ctx)


def hand_out(ctx: Context) -> None:
    """Letter the foes in sight that need it. Unseen ones count for nothing, so no letter gives them away."""
    given = fights.current(ctx).letters
    unlettered = [foe for foe in fights.foes(ctx) if foe.id not in given]
    # Sight is worked out only if it could matter.
    if not _those_that_need_letters(ctx, unlettered):
        return
    seen = monsters.perceived(ctx, unlettered)
    seen.sort(key=lambda foe: distance(foe.at, ctx.leader.at))
    for foe in _those_that_need_letters(ctx, seen):
        if letter := _free_letter(ctx, foe):
            given[foe.id] = FoeLetter(ctx.species(foe).glyph, letter)


def _those_that_need_letters(ctx: Context, foes: list[Creature]) -> list[Creature]:
    if not foes:
        return []
    glyphs = [ctx.species(foe).glyph for foe in foes]
    counts = Counter([*glyphs, *(mark.glyph for mark in fights.current(ctx).letters.values())])
    # A pack may draw a monster as a digit or a sign, which alone would pass for a member or a thing.
    return [foe for foe, glyph in zip(foes, glyphs, strict=True) if counts[glyph] > 1 or not glyph.isalpha()]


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
    return next((letter for letter in letters if not fights.is_still_fighting(ctx, holders[letter])), "")
