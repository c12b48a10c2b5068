"""Learning about monsters, from their tells and from what happens in a fight.

The rest of the engine calls these functions at the moment that the log tells the player the same thing.
`combat/foe_choice.py` acts on what is learnt, and `bestiary.py` puts it into words.
"""

from collections.abc import Iterable
from typing import TypeVar

from crawler.content.effects import Harm
from crawler.content.monsters import POWERS, MonsterKind, MonsterReaction, Power
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.model.band import BandMemory
from crawler.engine.model.context import Context
from crawler.engine.model.lore import MULTIPLIERS, Lore, Outcome, Sighting

T = TypeVar("T")


def of(ctx: Context, kind: str) -> Lore:
    """What is known of a kind, for reading. It is blank for one that has never been met."""
    return ctx.state.lore.get(kind) or Lore()


def entry(ctx: Context, kind: str) -> Lore:
    """The kind's record, for writing. It is begun if there is none."""
    return ctx.state.lore.setdefault(kind, Lore())


def _add(known: list[T], news: Iterable[T]) -> None:
    known += [each for each in dict.fromkeys(news) if each not in known]


def true_outcome(species: MonsterKind, harm: Harm) -> Outcome:
    if harm in species.proof:
        return "proof"
    if harm in species.resists:
        return "resists"
    return "dreads" if harm in species.dreads else "hurts"


def note_meeting(ctx: Context, kind: str, where: Word, band: int = 0) -> None:
    known = entry(ctx, kind)
    if band and band == known.last_band:
        return
    known.last_band = band
    met = known.met
    if all(sighting.where != where for sighting in met):
        met.append(Sighting(where))
    next(sighting for sighting in met if sighting.where == where).bands += 1


def note_tell(ctx: Context, kind: str) -> None:
    """Keep the tell's words, and learn whatever its author says that it `reveals`."""
    species = ctx.things.monsters[kind]
    known = entry(ctx, kind)
    known.tell = species.tell
    for harm in species.revealed_harms:
        known.harms[harm] = true_outcome(species, harm)
    powers = [power for power in POWERS if power in species.reveals]
    for power in powers:
        note_power(ctx, kind, power)
    if "regrows" in powers or "rises" in powers:
        note_searing(ctx, kind, species.revealed_harms)


def note_attack(ctx: Context, kind: str, name: str) -> None:
    _add(entry(ctx, kind).attacks, [name])


def note_power(ctx: Context, kind: str, power: Power) -> None:
    species = ctx.things.monsters[kind]
    known = entry(ctx, kind)
    _add(known.powers, [power])
    if power == "death":
        known.burst_feet = species.burst_feet
    if power == "splits":
        # Only a harm that has been tried, or told of, can be blamed.
        _add(known.split_by, (harm for harm in species.splits if harm in known.harms))


def note_reaction(ctx: Context, kind: str, reaction: MonsterReaction) -> None:
    note_power(ctx, kind, reaction.on)
    _add(entry(ctx, kind).sights, [reaction.text])


def note_searing(ctx: Context, kind: str, harms: list[Harm]) -> None:
    searing = ctx.things.monsters[kind].searing_harms
    _add(entry(ctx, kind).seared_by, (harm for harm in harms if harm in searing))


def note_harm(ctx: Context, kind: str, harms: list[Harm]) -> None:
    """Learn what one wound shows. A wound of several sorts counts as the one that does most."""
    species = ctx.things.monsters[kind]
    known = entry(ctx, kind).harms
    best = max(harms, key=lambda harm: MULTIPLIERS[true_outcome(species, harm)])
    outcome = true_outcome(species, best)
    if outcome == "proof":
        known.update(dict.fromkeys(harms, outcome))
    elif outcome != "hurts":
        known[best] = outcome
    else:
        # The log names no harm for an ordinary wound, so it shows something only if one alone can be meant.
        suspects = [harm for harm in harms if known.get(harm, "hurts") == "hurts"]
        if len(suspects) == 1:
            known[suspects[0]] = outcome


def as_a_cause(species: MonsterKind) -> str | Phrase:
    """What a wound or an epitaph calls one of this kind."""
    return species.name if species.proper else say("name.one", name=species.name)


def _blamed(ctx: Context, cause: Word) -> list[str]:
    """The known kinds that go by the name in a wound's cause."""
    if isinstance(cause, Phrase):
        # A spell's cause holds that of its caster.
        cause = cause.params.get("who", cause)
    return [kind for kind in ctx.state.lore if as_a_cause(ctx.things.monsters[kind]) == cause]


def _is_seen_in_this_fight(ctx: Context, kind: str) -> bool:
    fighting = ctx.state.fight.bands if ctx.state.fight else []
    return any(ctx.band(band).remembers(BandMemory.KIND_DESCRIBED, kind) for band in fighting)


def note_wound(ctx: Context, cause: Word, points: int) -> None:
    """Charge a member's wound to the kind that dealt it, unless it struck from the dark and was not seen."""
    for kind in _blamed(ctx, cause):
        if not ctx.state.fight or _is_seen_in_this_fight(ctx, kind):
            charge(entry(ctx, kind), points)
            return


def charge(known: Lore, points: int) -> None:
    known.hp_lost += points
    known.worst_wound = max(known.worst_wound, points)


def note_life_lost(ctx: Context, cause: Word) -> None:
    """Charge a member's death to the kind that the epitaph names."""
    if kinds := _blamed(ctx, cause):
        killer = max(kinds, key=lambda kind: _is_seen_in_this_fight(ctx, kind))
        entry(ctx, killer).lives_lost += 1
