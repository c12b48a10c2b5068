"""The line above the footer, which points out the one thing most worth doing."""

from crawler.core.geometry import Pos, distance
from crawler.engine.game import Option
from crawler.engine.model.command import Drawback
from crawler.engine.view import View
from crawler.frontend import first_aid, maps, orders, party
from crawler.frontend.situation import situation
from crawler.frontend.verb_lists import verb_lists
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import sentence
from crawler.tui.input import keymap
from crawler.tui.play import map_input
from crawler.tui.play.footer import key_span
from crawler.tui.theme.spans import Line, shorten_names, width_of

SUGGESTED_FROM_AFAR = ("search", "probe", "take", "aid", "attack")
LEAST_CHANCE_TO_HIDE = 0.25
"""A failure brings the wanderers straight to the party, so worse odds are left to the menu."""
SHORTCUT = "end"
"""The action whose key, idle outside a fight, does what is pointed out if that has no key of its own."""


def prompt(session: Session, view: View, width: int) -> Line:
    advised_order = orders.advised(session) if view.mode == "turn" else None
    option = advised_order or suggested_option(session, view)
    spare_keys = keymap.tables()["commands"].get(SHORTCUT, []) if view.mode == "explore" else []
    return pointing_out(session, view, option, width, spare_key=next(iter(spare_keys), ""))


def pointing_out(
    session: Session, view: View, option: Option | None, width: int, *, spare_key: str = ""
) -> Line:
    """Whose move it is, and then the option with its key and its price."""
    line: Line = []
    if view.mode not in ("explore", "region"):
        line.append((f"{sentence(view.prompt)}  ", "bold title"))
    if not option:
        return line
    if option.command["do"] == "orders":
        keys = f"{keymap.label(keymap.keys_for('orders'))} {keymap.letter('orders', option.command['plan'])} "
        return [*line, (keys, "bold key"), (sentence(option.quote.label), "bold warning")]
    key = map_input.key_for(session, option) or spare_key
    line.append((f"{keymap.shown(key)} ", "bold key") if key else key_span("menu"))
    label = (sentence(option.quote.label), "plain")
    price = formatting.price(option.quote)
    names = party.short_names_of(session)
    for terms in (formatting.terms_of(option.quote), price):
        whole = shorten_names([*line, label, (f"  {terms}", "magic")], width - 1, names)
        if width_of(whole) < width:
            return whole
    # The line will be cut short, and the price must not be what is lost.
    return shorten_names(
        [*line, (f"{price}  ", "magic"), label] if price else [*line, label], width - 1, names
    )


def suggested_option(session: Session, view: View) -> Option | None:
    """What is worth pointing out unasked. The actions menu opens on it."""
    if view.mode == "turn":
        if maps.is_actor_in_the_dark(session) and (light := next(session.each_option("light"), None)):
            return light
        if aid := next(session.each_option("aid"), None):
            return aid
        if view.fight and view.fight.orders:
            # An attack by hand could take the member from their post.
            return next(session.each_option("auto"), None)
        # A throw uses something up, and is for the player to think of.
        attacks = session.each_option("attack")
        unwise = {Drawback.THROWS_WEAPON, Drawback.FUTILE}
        return next((attack for attack in attacks if unwise.isdisjoint(attack.quote.drawbacks)), None)
    if view.mode == "region" or (view.mode == "explore" and view.outdoors and not view.foes):
        options = (option for verb in verb_lists().suggested_outdoors for option in session.each_option(verb))
        return next(options, None)
    if view.mode == "explore":
        return _suggested_while_exploring(session, view)
    return None


def suggested_search(session: Session, view: View) -> Option | None:
    """The search that the line points out, if it does, so that the key beside it does that very one."""
    option = suggested_option(session, view)
    return option if option and option.command["do"] == "search" else None


def for_the_shortcut(session: Session, view: View) -> Option | None:
    """What the line points out, if it is beside the key of `SHORTCUT`."""
    option = suggested_option(session, view) if view.mode == "explore" else None
    return option if option and not map_input.key_for(session, option) else None


def _suggested_while_exploring(session: Session, view: View) -> Option | None:
    if remedy := first_aid.remedy(session):
        return remedy
    leader_at = situation(session).leader_at
    spare_gear = None
    for verb in verb_lists().suggested:
        # Listing the steps is slow, and none is worth pointing out on bare floor.
        if verb == "move" and not maps.is_leader_beside_something(session):
            continue
        # Fetching is slow to quote, and is the question only as a trip begins.
        if verb == "collect" and not _has_just_come_in(view):
            continue
        # Loading the animals is worth the trouble only if there is more to go back for.
        if verb == "unload" and not (view.exit_seconds == 0 and session.options(verbs=["collect"])):
            continue
        for option in session.each_option(verb):
            if verb == "search" and not _is_at_a_fresh_clue(session, option):
                continue
            if verb == "take" and _is_mere_gear(session, option):
                # Taking all of it would slow the party, as what has just been dropped would.
                if not option.command.get("all"):
                    spare_gear = spare_gear or option
                continue
            if _is_worth_suggesting(option, view, leader_at):
                return _better_form(session, option)
    if spare_gear:
        return spare_gear
    for door in maps.found_doors_close_by(session):
        if isinstance(walk := session.consider({"do": "travel", "to": door}), Option):
            return walk
    fallback = session.consider({"do": "search" if maps.can_see(session) else "light"})
    return fallback if isinstance(fallback, Option) else None


def _has_just_come_in(view: View) -> bool:
    return view.exit_seconds == 0 and view.turn == 1 and not view.haul


def _better_form(session: Session, option: Option) -> Option:
    """A lock is best opened with its key, and a door is best spiked as it is forced."""
    if option.command["do"] in ("pick", "break"):
        opening = session.consider({"do": "open", "at": option.quote.at})
        if isinstance(opening, Option):
            return opening
    if option.command["do"] != "force":
        return option
    spiking = session.consider(option.command | {"spike": True})
    return spiking if isinstance(spiking, Option) else option


def _is_mere_gear(session: Session, take: Option) -> bool:
    """Whether there is no treasure within reach. Gear is pointed out only if nothing else is."""
    return bool(take.quote.at) and not maps.has_treasure_in_reach(session)


def _is_at_a_fresh_clue(session: Session, search: Option) -> bool:
    """Searching comes before prodding, since only it finds a cache or a door as well as a trap."""
    return bool(search.quote.at and maps.clue_wants_searching(session, search.quote.at))


def _is_worth_suggesting(option: Option, view: View, leader_at: Pos) -> bool:
    verb = option.command["do"]
    quote = option.quote
    is_far = quote.at and distance(quote.at, leader_at) > 1 and verb not in SUGGESTED_FROM_AFAR
    is_plain_step = verb == "move" and not quote.at
    is_leaving_at_once = verb == "stairs" and view.turn == 1 and not view.haul
    is_unprovoked = Drawback.PICKS_A_FIGHT in quote.drawbacks
    if verb == "hide" and quote.chance is not None and quote.chance < LEAST_CHANCE_TO_HIDE:
        return False
    # Taking a side is for the player to think of.
    if quote.lasting_price or (verb == "choose" and Drawback.ANGERS_A_FACTION in quote.drawbacks):
        return False
    return not (quote.chance == 0 or is_far or is_plain_step or is_leaving_at_once or is_unprovoked)
