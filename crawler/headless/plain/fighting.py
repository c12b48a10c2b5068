"""Who is where in a fight, attacking by name, and what is listed on a member's move."""

from functools import partial

from crawler.core.errors import InputError
from crawler.core.geometry import distance
from crawler.core.phrase import Phrase, listed
from crawler.engine.game import Option
from crawler.engine.view import Foe, Member
from crawler.frontend import maps
from crawler.frontend.creatures import Someone
from crawler.headless.plain import movement, option_lists, parsing, verbs
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.landmarks import Landmark
from crawler.headless.plain.vocabulary import vocabulary
from crawler.text.catalogue import t


def round_status(who: Member | Foe) -> list[str | Phrase]:
    """How they stand in this round, with the actions and reaction that they have left."""
    status = who.status
    parts = listed(status.words)
    if status.pips:
        left, total = status.pips
        parts.append(t("plain.fight.actions", n=left, of=total))
    if status.reaction is not None:
        parts.append(t("plain.fight.reaction" if status.reaction else "plain.fight.no_reaction"))
    return parts


def _by_distance(game: PlainGame, creatures: list[Someone]) -> list[Someone]:
    return sorted(creatures, key=lambda who: distance(who.at, game.now.actor.at))


def foe_line(game: PlainGame, foe: Foe, *, in_full: bool = False) -> str:
    states = [t("name.item", name=foe.health), *foe.conditions]
    states += round_status(foe) if in_full else foe.status.words
    beside = listed(hero.name for hero in game.now.walkers if distance(hero.at, foe.at) <= 1)
    where = maps.direction_to(game.session, foe.at)
    key = "plain.fight.beside" if beside else "plain.fight.foe"
    return t(key, name=game.name_of(foe), states=states, where=where, whom=beside)


def battlefield(game: PlainGame) -> list[str]:
    """The foes, and in a fight the friends and who is still to act, from where the actor stands."""
    now = game.now
    details = {foe.id: foe for foe in now.view.foes}
    lines = [foe_line(game, details[foe.id], in_full=True) for foe in _by_distance(game, now.foes)]
    lines = lines or [t("plain.fight.none")]
    if not now.view.fight:
        return lines
    friends = [
        t("plain.fight.friend", name=who.name, where=maps.direction_to(game.session, who.at))
        for who in _by_distance(game, now.walkers)
        if who.id != now.actor.id
    ]
    lines.append(" ".join(friends))
    if now.view.fight.orders:
        lines.append(t("orders.standing", orders=now.view.fight.orders) + ".")
    names = {who.id: game.name_of(who) for who in now.walkers + now.foes}
    to_act = [who for beat in now.view.fight.beats if not beat.past for who in beat.who if who in names]
    if to_act:
        lines.append(t("plain.fight.to_act", who=listed(names[who] for who in to_act)))
    return lines


def engaged_with(game: PlainGame) -> str:
    """A sentence on the foes beside the member whose move it is, if there are any."""
    actor = game.now.actor
    adjacent = listed(game.name_of(foe) for foe in game.now.foes if distance(foe.at, actor.at) == 1)
    return t("plain.fight.engaged", whom=adjacent) if adjacent and actor.is_hero else ""


def _usual_attack(game: PlainGame, enemy: Someone) -> Option | None:
    return game.allowed({"do": "attack", "target": enemy.id})


def attack(game: PlainGame, text: str) -> None:
    """A foe's name alone means the usual attack. Other words, such as a weapon's, pick among the rest."""
    enemies = _by_distance(game, game.now.enemies)
    named = parsing.matching(text, enemies, game.name_of) if text else enemies
    if game.mode != "turn" or not named:
        verbs.perform(game, "attack", text)
        return
    usual = [option for enemy in named if (option := _usual_attack(game, enemy))]
    if usual:
        verbs.do_or_ask(game, usual, was_named=True)
        return
    attacks = game.options("attack")
    others = [option for enemy in named for option in attacks if option.command.get("target") == enemy.id]
    if not others:
        raise InputError(t("plain.fight.out_of_reach", name=game.name_of(named[0])))
    option_lists.offer(game, t("plain.which"), others)


def turn_items(game: PlainGame) -> list[ListItem]:
    """The main list on a member's move."""
    items = [option_lists.option_item(game, option) for option in game.options("auto")]
    items += _usual_attack_items(game) or _out_of_reach_items(game)
    for verb in vocabulary().in_a_fight:
        item = option_lists.verb_item(game, verb)
        if item and verb == "wait":
            item = item._replace(text=t("plain.fight.end_move"))
        elif item and verb in vocabulary().shown_first:
            item = ListItem(
                option_lists.verb_heading(verb), partial(verbs.perform, game, verb), item.about, verb
            )
        if item:
            items.append(item)
    return items


def _usual_attack_items(game: PlainGame) -> list[ListItem]:
    items: list[ListItem] = []
    for enemy in _by_distance(game, game.now.enemies):
        if len(items) == vocabulary().foes_offered:
            break
        if option := _usual_attack(game, enemy):
            where = maps.direction_to(game.session, enemy.at)
            text = t("plain.fight.attack", name=game.name_of(enemy), where=where)
            item = option_lists.option_item(game, option)
            items.append(item._replace(text=option_lists.with_price(game, text, option)))
    return items


def _out_of_reach_items(game: PlainGame) -> list[ListItem]:
    """Any unusual attacks, such as a throw, and a way to get nearer."""
    now = game.now
    if not now.enemies:
        return []
    items = []
    if attacks := option_lists.verb_item(game, "attack"):
        items.append(attacks)
    nearest = _by_distance(game, now.enemies)[0]
    if len(now.scene.reach) > 1 and distance(nearest.at, now.actor.at) > 1:
        where = maps.direction_to(game.session, nearest.at)
        text = t("plain.fight.close", name=game.name_of(nearest), where=where)
        close_in = partial(movement.go_to, game, Landmark("creature", nearest.name, nearest.at))
        items.append(ListItem(text, close_in, key="close"))
    return items
