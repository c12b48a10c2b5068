"""Doing one of the game's own verbs: narrowing its options by the words typed after it."""

from functools import partial

from crawler.core.errors import InputError
from crawler.core.geometry import CELL_FEET
from crawler.core.phrase import say
from crawler.engine.game import Option, Rejected, Request
from crawler.engine.model.command import Drawback
from crawler.frontend import spellbooks
from crawler.headless.plain import looking, option_lists, parsing
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.vocabulary import meaning_of, means, vocabulary, word_for
from crawler.text.catalogue import capital, sentence, t, templates
from crawler.text.matching import best_first

MOST_SUGGESTIONS = 5
_GRAVE_DRAWBACKS = {Drawback.ABANDONS_COMPANIONS, Drawback.CATCHES_FRIENDS, Drawback.SELLS_SOMETHING_NEEDED}
"""An option that carries one of these is never done unconfirmed."""


def perform(game: PlainGame, verb: str, text: str = "") -> None:
    """Does it if the words leave one thing to do, and otherwise lists what they leave."""
    amount_field = vocabulary().amounts.get(verb, "")
    amount, text = parsing.split_amount(text) if amount_field else (None, text)
    options = game.options(verb)
    if verb == "take" and means(text, "all"):
        options = [option for option in options if option.command.get("all")] or options
        text = ""
    elif verb == "take" and text:
        options = _named(game, text, game.options("take_one")) or options
    if not options and amount is not None:
        options = [game.require({"do": verb, amount_field: amount})]
    if not options:
        raise _why_not(game, verb)

    if verb == "cast" and not text:
        game.console.say(*_blocked_spells(game, options))
    found = _named(game, text, options) if parsing.keywords(text) else options
    name, place = parsing.split_aim(text)
    if place and (not found or parsing.offset(place, CELL_FEET)):
        found = _aimed(game, options, name, place)
    if not found:
        _offer_guesses(game, text, options)
        return
    if amount is not None:
        found = _with_fields(game, found, {amount_field: amount})
    do_or_ask(game, found, was_named=bool(text) or (amount is not None and verb == "withdraw"))


def do_or_ask(game: PlainGame, options: list[Option], *, was_named: bool) -> None:
    """Does the only option, unless the player should hear its price or its warning first."""
    is_setting_out = not was_named and options[0].command["do"] in ("delve", "roam")
    if is_setting_out and (mending := game.options("make_ready")):
        option_lists.offer(game, t("plain.which"), [*options, *mending])
    elif len(options) > 1:
        option_lists.offer(game, t("plain.which"), options)
    elif _needs_confirming(options[0], was_named=was_named):
        option_lists.offer(game, t("plain.confirm"), options)
    else:
        option_lists.carry_out(game, options[0])


def _needs_confirming(option: Option, *, was_named: bool) -> bool:
    verb = option.command["do"]
    if verb == "retire" or option.quote.lasting_price:
        # It has a question of its own.
        return False
    if option.quote.drawbacks & _GRAVE_DRAWBACKS:
        return True
    return not was_named and verb in vocabulary().shown_first


def _named(game: PlainGame, text: str, options: list[Option]) -> list[Option]:
    """Those whose label matches, or failing that, whose label and owner together do."""
    label = partial(option_lists.label, game)

    def label_and_owner(option: Option) -> str:
        owner = option_lists.owner_of(game, option)
        return f"{label(option)} {owner} {option_lists.reaction_or_job_of(game, option)}"

    return parsing.matching(text, options, label) or parsing.matching(text, options, label_and_owner)


def _aimed(game: PlainGame, options: list[Option], name: str, place: str) -> list[Option]:
    """The options that can be pointed at a cell, pointed at this place."""
    named = _named(game, name, options) if name else options
    aimable = [option for option in named if "at" in option.command]
    if not aimable:
        aimable = [option for option in options if option.command["do"] == "search"]
    return _with_fields(game, aimable, {"at": looking.cell_named(game, place)}) if aimable else []


def _with_fields(game: PlainGame, options: list[Option], fields: Request) -> list[Option]:
    """The options with something else filled in. If none will take it, the first one's reason is raised."""
    requests: list[Request] = []
    for option in options:
        request = {**option.command, **fields}
        if request not in requests:
            requests.append(request)
    allowed = [option for option in map(game.allowed, requests) if option]
    return allowed or [game.require(requests[0])]


def _offer_guesses(game: PlainGame, text: str, options: list[Option]) -> None:
    guesses = best_first(text, ((option, option_lists.label(game, option), "") for option in options))
    if not guesses:
        raise InputError(t("plain.no_match", words=text))
    option_lists.offer(game, t("plain.perhaps"), guesses[:MOST_SUGGESTIONS])


def _blocked_spells(game: PlainGame, offered: list[Option]) -> list[str]:
    """Each spell that cannot be cast now, with the reason."""
    return [
        t("plain.pair", name=each.spell.name, text=each.reason or t("spellbook.not_now"))
        for each in spellbooks.blocked_spells(game.session, offered)
    ]


def _why_not(game: PlainGame, verb: str) -> InputError:
    """The most particular reason that a verb has nothing to offer."""
    session = game.session
    if verb not in session.verbs():
        return game.not_now(verb)
    too_dear = session.unaffordable_options([verb])
    if too_dear and isinstance(refusal := session.consider(too_dear[0].command), Rejected):
        return InputError(sentence(refusal.phrase))
    if verb == "cast" and (reasons := _blocked_spells(game, [])):
        return InputError(" ".join(reasons[:MOST_SUGGESTIONS]))
    reply = session.consider({"do": verb})
    if isinstance(reply, Rejected) and reply.code != "malformed" and verb not in ("cast", "skill"):
        return InputError(sentence(reply.phrase))
    own_message = templates().get(f"hud.no_{verb}")
    return InputError(own_message or t("plain.nothing_to", verb=meaning_of(verb) or word_for(verb)))


def answer_question(game: PlainGame, word: str, verbs: list[str]) -> None:
    """For `yes` and `no`: answers an open confirmation, or else does a verb that the word can stand for."""
    if answers := [item for item in game.console.current_list.items.values() if item.key == word]:
        answers[0].act()
        return
    options = game.options(*verbs) if game.mode == "question" else []
    if not options:
        raise InputError(t("plain.not_a_question"))
    do_or_ask(game, options, was_named=True)


def list_options(game: PlainGame, verb: str, text: str) -> None:
    """A verb's options, to be heard and not yet done."""
    options = game.options(verb)
    if not options:
        raise _why_not(game, verb)
    option_lists.offer(game, "", _named(game, text, options) or options)


def list_every_verb(game: PlainGame) -> None:
    """A line for each verb that has something to offer, with those of the main list last."""
    items = []
    for verb in game.session.verbs():
        options = game.options(verb)
        if not options:
            continue
        item = option_lists.group_item(game, option_lists.verb_heading(verb), options)
        text = item.text if len(options) == 1 else meaning_of(verb) or item.text
        if parsing.keywords(text)[:1] != [verb]:
            text = t("plain.by_word", word=word_for(verb), text=text)
        items.append(item._replace(text=capital(text)))
    if not items:
        raise InputError(sentence(say("refusal.game_over")))
    in_main_list = {item.key for item in game.console.lists[0].items.values()}
    game.console.offer(t("plain.everything"), sorted(items, key=lambda item: item.key in in_main_list))
