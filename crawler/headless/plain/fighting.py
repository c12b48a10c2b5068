"""Who is where in a fight, and attacking by name."""

from functools import partial

from crawler.core.errors import InputError
from crawler.core.geometry import distance
from crawler.core.phrase import Phrase, listed
from crawler.engine import view
from crawler.engine.game import Option
from crawler.engine.map import mapping
from crawler.engine.model.creature import Creature
from crawler.engine.model.ruleset import Status
from crawler.headless.plain import deeds, going, language
from crawler.headless.plain.language import vocabulary
from crawler.headless.plain.seat import Seat
from crawler.headless.plain.sights import Sight
from crawler.headless.plain.voice import Choice
from crawler.text.catalogue import t


def standing(status: Status) -> list[str | Phrase]:
    told = listed(status.words)
    if status.pips:
        told.append(t("plain.fight.actions", n=status.pips[0], of=status.pips[1]))
    if status.reaction is not None:
        told.append(t("plain.fight.reaction" if status.reaction else "plain.fight.no_reaction"))
    return told


def _by_distance(seat: Seat, creatures: list[Creature]) -> list[Creature]:
    return sorted(creatures, key=lambda who: distance(who.at, seat.ctx.actor.at))


def foe_line(seat: Seat, who: Creature, fully: bool = False) -> str:
    ctx, seen = seat.ctx, view.foe(seat.ctx, who)
    states = [t("name.item", name=seen.health), *seen.conditions]
    states += standing(seen.status) if fully else seen.status.words
    beside = listed(hero.name for hero in ctx.walkers if distance(hero.at, who.at) <= 1)
    key = "plain.fight.beside" if beside else "plain.fight.foe"
    return t(key, name=seat.name(who), states=states, where=mapping.whither(ctx, who.at), whom=beside)


def field(seat: Seat) -> list[str]:
    """Foes, and in a fight friends too, from where the actor stands."""
    ctx, fight = seat.ctx, seat.session.view().fight
    lines = [foe_line(seat, who, True) for who in _by_distance(seat, seat.foes())] or [t("plain.fight.none")]
    if not fight:
        return lines
    friends = [who for who in _by_distance(seat, ctx.walkers) if who is not ctx.actor]
    lines.append(
        " ".join(
            t("plain.fight.friend", name=who.name, where=mapping.whither(ctx, who.at)) for who in friends
        )
    )
    seen = {who.id: seat.name(who) for who in (*ctx.walkers, *seat.foes())}
    coming = listed(seen[n] for beat in fight.beats if not beat.past for n in beat.who if n in seen)
    return [*lines, t("plain.fight.to_act", who=coming) * bool(coming)]


def _enemies(seat: Seat) -> list[Creature]:
    return _by_distance(seat, seat.foes() if seat.ctx.actor.is_hero else seat.ctx.walkers)


def _usual(seat: Seat, foe: Creature) -> Option | None:
    reply = seat.session.consider({"do": "attack", "target": foe.id})
    return reply if isinstance(reply, Option) else None


def _forms(seat: Seat, foe: Creature) -> list[Option]:
    return [o for o in seat.session.options(verbs=["attack"]) if o.command.get("target") == foe.id]


def attacks(seat: Seat, most: int | None = None) -> list[Choice]:
    """The usual attack on each foe, nearest first. With none in reach, a way to get nearer."""
    ctx, enemies = seat.ctx, _enemies(seat)
    choices: list[Choice] = []
    for foe in enemies:
        if len(choices) != most and (option := _usual(seat, foe)):
            text = t("plain.fight.attack", name=seat.name(foe), where=mapping.whither(ctx, foe.at))
            one = deeds.choice(seat, option)
            choices.append(one._replace(text=deeds.priced(text, deeds.terms(seat, option))))
    if choices or not enemies:
        return choices
    foe = enemies[0]
    if forms := seat.session.options(verbs=["attack"]):
        choices.append(deeds.bundle(seat, deeds.heading("attack"), forms))
    if len(ctx.rules.reach(ctx, ctx.actor)) > 1 and distance(foe.at, ctx.actor.at) > 1:
        text = t("plain.fight.close", name=seat.name(foe), where=mapping.whither(ctx, foe.at))
        sight = Sight("creature", foe.name, foe.at, text, foe.at)
        choices.append(Choice(text, partial(going.go_to, seat, sight), key="close"))
    return choices


def attack(seat: Seat, text: str) -> None:
    """A foe's name alone means the usual attack. Other words, such as a weapon's, pick among the rest."""
    named = language.matching(text, _enemies(seat), seat.name) if text else _enemies(seat)
    if seat.mode != "turn" or not named:
        deeds.perform(seat, "attack", text)
    elif usual := [option for foe in named if (option := _usual(seat, foe))]:
        deeds.settle(seat, usual, asked=True)
    elif forms := [option for foe in named for option in _forms(seat, foe)]:
        deeds.offer(seat, t("plain.which"), forms)
    else:
        raise InputError(t("plain.fight.out_of_reach", name=seat.name(named[0])))


def turn(seat: Seat) -> list[Choice]:
    choices = [deeds.choice(seat, option) for option in seat.session.options(verbs=["auto"])]
    choices += attacks(seat, vocabulary().foes_offered)
    for verb in vocabulary().in_a_fight:
        if options := seat.session.options(verbs=[verb]):
            one = deeds.bundle(seat, deeds.heading(verb), options)
            if verb == "wait":
                one = one._replace(text=t("plain.fight.end_move"))
            elif verb in vocabulary().shown_first:
                one = Choice(deeds.heading(verb), partial(deeds.perform, seat, verb, ""), one.about, verb)
            choices.append(one)
    return choices
