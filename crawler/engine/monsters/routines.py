"""Routines of several attacks a round, in words. Each rule set makes the attacks in its own way."""

from collections.abc import Sequence

from crawler.content.monsters import MonsterKind
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.model.band import BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.monsters import monsters


def attack_names(kind: MonsterKind, first: int) -> list[str | Phrase]:
    """The routine that begins with this attack, such as "claw, claw, bite"."""
    return listed(kind.attacks[number].name for number in kind.routines[first])


def in_words(kind: MonsterKind, damage: Sequence[str] = ()) -> Phrase:
    """All that it might do in a round, such as "claw, claw and bite; or spit".

    `damage` has a figure to show for each of its attacks.
    """
    names: list[str | Phrase] = [attack.name for attack in kind.attacks]
    for number, figure in enumerate(damage):
        names[number] = say("routine.with_damage", name=names[number], damage=figure)
    text, *others = (
        say("routine.together", attacks=[names[number] for number in routine])
        for routine in kind.routines.values()
    )
    for other in others:
        text = say("routine.choice", first=text, other=other)
    return text


def announce(ctx: Context, monster: Creature, first: int) -> None:
    """Say that a kind attacks several times a round, the first time that one of the band does."""
    band = ctx.band(monster.band)
    names = attack_names(ctx.species(monster), first)
    if len(names) > 1 and not band.remembers(BandMemory.ROUTINE_DESCRIBED, monster.kind):
        band.remember(BandMemory.ROUTINE_DESCRIBED, monster.kind)
        who = monsters.known_as(ctx, monster)
        ctx.emit(
            "fight.routine", rule="monster.routines", tone="warning", who=who, n=len(names), attacks=names
        )
