"""What the party knows of a kind of monster, in words."""

from crawler.content.effects import Harm
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.model.lore import MULTIPLIERS, Lore, Outcome, Sighting


def harm_names(harms: list[Harm]) -> list[str | Phrase]:
    return listed(say(f"harm.{harm}") for harm in harms)


def harms_with(known: Lore, *outcomes: Outcome) -> list[Harm]:
    return [harm for harm, outcome in known.harms.items() if outcome in outcomes]


def how_to_fight(known: Lore) -> list[Phrase]:
    """What hurts it and what does not, and its powers: the part that matters with one in view."""
    lines = []
    for outcome in MULTIPLIERS:
        if harms := harms_with(known, outcome):
            lines.append(say(f"lore.{outcome}", what=harm_names(harms)))
    for power in known.powers:
        if power == "death" and known.burst_feet:
            lines.append(say("lore.bursts", feet=known.burst_feet))
        elif power == "splits" and known.split_by:
            lines.append(say("lore.split_by", what=harm_names(known.split_by)))
        else:
            lines.append(say(f"lore.power.{power}"))
    if known.seared_by:
        lines.append(say("lore.seared_by", what=harm_names(known.seared_by)))
    if known.attacks:
        lines.append(say("lore.attacks", what=listed(known.attacks)))
    return lines


def score(known: Lore) -> list[Phrase]:
    """How many the party has slain, and what they have cost it."""
    lines = []
    if known.slain:
        lines.append(say("lore.slain", n=known.slain))
    if known.hp_lost:
        lines.append(say("lore.hp_lost", n=known.hp_lost, worst=known.worst_wound))
    if known.lives_lost:
        lines.append(say("lore.lives_lost", n=known.lives_lost))
    return lines


def paragraph(known: Lore) -> str | Phrase:
    """What a look adds to its description, run together so that it fits under the map. It may be blank."""
    tell = [known.tell] if known.tell else []
    sentences = listed([*how_to_fight(known), *tell, *score(known)])
    text = sentences[0] if sentences else ""
    for sentence in sentences[1:]:
        text = say("lore.run_on", first=text, second=sentence)
    return text


def meetings(known: Lore) -> list[Phrase]:
    return [_sighting(sighting) for sighting in known.met]


def _sighting(sighting: Sighting) -> Phrase:
    key = "lore.met_at" if sighting.where else "lore.met"
    return say(key, n=sighting.bands, where=sighting.where)
