"""The game's own verbs as words and lists: filtered by what is typed, and grouped when they are many."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from crawler.core.errors import InputError
from crawler.core.geometry import CELL_FEET
from crawler.core.phrase import Phrase, Word, say
from crawler.engine.game import Option, Rejected, Request
from crawler.engine.items import inventory
from crawler.engine.model.creature import Creature
from crawler.headless.plain import going, language
from crawler.headless.plain.language import vocabulary
from crawler.headless.plain.seat import Seat
from crawler.headless.plain.voice import Choice
from crawler.loading.rulebook import rulebook
from crawler.text import formatting
from crawler.text.catalogue import capital, sentence, t, templates, words
from crawler.text.matching import best_first

MOST_SUGGESTIONS = 5


def word_for(verb: str) -> str:
    """The word that is typed for it. A few verbs have lost their own names to other commands."""
    taken = verb in vocabulary().words and verb in vocabulary().verbs
    return vocabulary().verbs[verb][0] if taken else verb.replace("_", " ")


def meaning(verb: str) -> str:
    return templates().get(f"plain.verb.{verb}", "")


def _area(option: Option) -> list[str]:
    if not option.quote.aim or len(cells := option.quote.aim.area) < 2:
        return []
    wide, long = ((max(axis) - min(axis) + 1) * CELL_FEET for axis in zip(*cells, strict=True))
    return [t("plain.covers", wide=wide, long=long)]


def terms(seat: Seat, option: Option, told: Collection[Word] = ()) -> str:
    """Its price, and the warnings. `told` is what a whole list has in common, and has been said once."""
    skipped = () if seat.verbosity == "full" else vocabulary().small_print
    details = [
        words(detail)
        for detail in option.quote.detail
        if detail not in told and not (isinstance(detail, Phrase) and detail.key in skipped)
    ]
    return "; ".join(filter(None, [formatting.price(option.quote), *details, *_area(option)]))


def label(seat: Seat, option: Option) -> str:
    """A foe is called by its number, which the game's own words do not know."""
    text, foe = sentence(option.quote.label), seat.ctx.find(option.command.get("target", 0))
    if not foe and option.quote.at:
        foe = next((each for each in seat.foes() if each.at == option.quote.at), None)
    if foe and not foe.is_hero and (name := seat.name(foe)) != foe.name:
        return text.replace(words(seat.ctx.name(foe)), name, 1)
    return text


def priced(text: str, price: str) -> str:
    return t("plain.priced", label=text, terms=price) if price else text


def _about(option: Option) -> list[str]:
    rule = rulebook().get(option.quote.rule)
    return [
        formatting.offer(option.quote),
        *_area(option),
        t("plain.why.rule", title=rule.title) if rule else "",
    ]


def choice(seat: Seat, option: Option, told: Collection[Word] = ()) -> Choice:
    text = priced(label(seat, option), terms(seat, option, told))
    act = (
        partial(_confirm, seat, option)
        if option.command["do"] == "retire"
        else partial(seat.send, option.command)
    )
    return Choice(text, act, partial(_about, option), repr(option.command))


def _confirm(seat: Seat, option: Option) -> None:
    answers = [Choice(t("home.stay"), partial(seat.voice.obeys, "back"))]
    seat.voice.offer(
        t("home.sure"), [*answers, Choice(label(seat, option), partial(seat.send, option.command))]
    )


def _item(seat: Seat, option: Option) -> str:
    found = inventory.find_item(seat.ctx.state.party, option.command.get("item", 0))
    if not found:
        return ""
    name, slot = inventory.name_of(seat.ctx, found[1]), t(f"slot_title.{found[1].slot}").lower()
    return t("plain.pack.owned", who=found[0].name, name=name, slot=slot)


def _owner(seat: Seat, option: Option) -> str:
    found = inventory.find_item(seat.ctx.state.party, option.command.get("item", 0))
    who = found[0] if found else seat.ctx.find(option.command.get("who", 0))
    return who.name if who else ""


def _target(seat: Seat, option: Option) -> str:
    who = seat.ctx.find(option.command.get("target", 0))
    return capital(seat.name(who)) if who else ""


def _field(seat: Seat, option: Option) -> str:
    command, ctx = option.command, seat.ctx
    if "reaction" in command:
        return ctx.rules.tables.reactions[command["reaction"]].name
    return capital(t(f"job.{command['job']}") if "job" in command else "")


def _topic(seat: Seat, option: Option) -> str:
    return sentence(option.quote.topic)


_GROUPINGS: tuple[Callable[[Seat, Option], str], ...] = (_owner, _field, _topic, _item, _target)


def _groups(seat: Seat, options: list[Option]) -> dict[str, list[Option]] | None:
    crowded = len(options) > vocabulary().page
    for grouping in _GROUPINGS if crowded else (_topic,):
        groups: dict[str, list[Option]] = {}
        for option in options:
            groups.setdefault(grouping(seat, option), []).append(option)
        if 1 < len(groups) < len(options) and "" not in groups:
            return groups
    return None


def bundle(seat: Seat, name: str, options: list[Option]) -> Choice:
    """One line for all of them."""
    if len(options) == 1:
        return choice(seat, options[0])
    text = t("plain.choices", name=name, n=len(options))
    return Choice(text, partial(offer, seat, f"{name}:", options), partial(_about, options[0]), name)


def heading(verb: str) -> str:
    return capital(meaning(verb) or templates().get(f"group.{verb}") or word_for(verb))


def offer(seat: Seat, title: str, options: list[Option]) -> None:
    if groups := _groups(seat, options):
        seat.voice.offer(title, [bundle(seat, name, group) for name, group in groups.items()])
        return
    shared = [each for each in options[0].quote.detail if all(each in o.quote.detail for o in options)]
    told = [each for each in shared if isinstance(each, str) and len(options) > 1]
    anywhere = [t("plain.aim_anywhere")] * bool(options[0].quote.aim and "at" in options[0].command)
    owners = len({_owner(seat, option) for option in options if "item" in option.command}) > 1
    choices = [choice(seat, option, told) for option in options]
    if owners:
        choices = [
            each._replace(text=t("plain.pair", name=_owner(seat, option), text=each.text))
            if _owner(seat, option) not in each.text
            else each
            for each, option in zip(choices, options, strict=True)
        ]
    seat.voice.offer(" ".join([title, *told, *anywhere]), choices)


def _hindrance(seat: Seat, who: Creature, spell: str) -> str:
    reply = seat.session.consider({"do": "cast", "name": spell, "who": who.id})
    why = sentence(reply.phrase) if isinstance(reply, Rejected) else t("spellbook.not_now")
    return t("plain.pair", name=seat.ctx.things.spells[spell].name, text=why)


def _why_not(seat: Seat, verb: str) -> InputError:
    """The game's own reason, if all the forms that it tried have the same one."""
    if verb not in seat.session.verbs():
        return seat.not_now(verb)
    if dear := seat.session.beyond_our_means([verb]):
        seat.option(dear[0].command)
    casters = [seat.ctx.actor] if seat.ctx.state.fight else seat.ctx.walkers
    if verb == "cast" and (prepared := [(who, name) for who in casters for name in who.spells]):
        return InputError(" ".join(_hindrance(seat, who, name) for who, name in prepared[:MOST_SUGGESTIONS]))
    reply = seat.session.consider({"do": verb})
    if isinstance(reply, Rejected) and reply.code != "malformed" and verb not in ("cast", "skill"):
        return InputError(sentence(reply.phrase))
    return InputError(
        templates().get(f"hud.no_{verb}") or t("plain.nothing_to", verb=meaning(verb) or word_for(verb))
    )


def _changed(seat: Seat, options: Iterable[Option], fields: Request) -> list[Option]:
    """The options with something else filled in. If none will take it, the first one's reason is raised."""
    requests = list(
        {repr(request): request for o in options for request in [{**o.command, **fields}]}.values()
    )
    replies = [seat.session.consider(request) for request in requests]
    return [reply for reply in replies if isinstance(reply, Option)] or [seat.option(requests[0])]


def _named(seat: Seat, text: str, options: list[Option]) -> list[Option]:
    def with_owner(option: Option) -> str:
        return f"{label(seat, option)} {_owner(seat, option)} {_field(seat, option)}"

    return language.matching(text, options, partial(label, seat)) or language.matching(
        text, options, with_owner
    )


def perform(seat: Seat, verb: str, text: str) -> None:
    """Does it if the words leave one thing to do, and otherwise lists what they leave."""
    count, text = language.amount(text) if verb in vocabulary().amounts else (None, text)
    options, (before, place) = seat.session.options(verbs=[verb]), language.aimed(text)
    if verb == "take" and language.means(text, "all"):
        options, text = [option for option in options if option.command.get("all")] or options, ""
    elif verb == "take" and text:
        options = _named(seat, text, seat.session.options(verbs=["take_one"])) or options
    if not options and count is not None:
        options = [seat.option({"do": verb, vocabulary().amounts[verb]: count})]
    if not options:
        raise _why_not(seat, verb)
    found = _named(seat, text, options) if language.tokens(text) else options
    if place and (not found or language.offset(place, CELL_FEET)):
        pointed = [o for o in (_named(seat, before, options) if before else options) if "at" in o.command]
        pointed = pointed or [o for o in options if verb == "search"]
        found = _changed(seat, pointed, {"at": going.cell_named(seat, place)}) if pointed else []
    if not found:
        near = best_first(text, ((option, label(seat, option), "") for option in options))
        if not near:
            raise InputError(t("plain.no_match", words=text))
        offer(seat, t("plain.perhaps"), near[:MOST_SUGGESTIONS])
        return
    if count is not None:
        found = _changed(seat, found, {vocabulary().amounts[verb]: count})
    settle(seat, found, asked=bool(text) or (count is not None and verb == "withdraw"))


def settle(seat: Seat, options: list[Option], asked: bool) -> None:
    verb, quote = options[0].command["do"], options[0].quote
    warned = [each.key for each in quote.detail if isinstance(each, Phrase)]
    grave = bool({"detail.abandons", "detail.catches"} & set(warned))
    if len(options) > 1:
        offer(seat, t("plain.which"), options)
    elif verb != "retire" and (grave or (not asked and verb in vocabulary().shown_first)):
        offer(seat, t("plain.confirm"), options)
    else:
        choice(seat, options[0]).act()


def answer(seat: Seat, verbs: list[str]) -> None:
    options = seat.session.options(verbs=verbs) if seat.mode == "question" else []
    if not options:
        raise InputError(t("plain.not_a_question"))
    settle(seat, options, asked=True)


def everything(seat: Seat, _: str = "") -> None:
    """A line for each verb that has something to offer, those in the main list last."""
    choices, listed = [], {each.key for each in seat.voice.lists[0].choices.values()}
    for verb in seat.session.verbs():
        if options := seat.session.options(verbs=[verb]):
            one = bundle(seat, heading(verb), options)
            text = one.text if len(options) == 1 else meaning(verb) or one.text
            named = (
                text
                if language.tokens(text)[:1] == [verb]
                else t("plain.by_word", word=word_for(verb), text=text)
            )
            choices.append(one._replace(text=capital(named)))
    if not choices:
        raise InputError(sentence(say("refusal.game_over")))
    seat.voice.offer(t("plain.everything"), sorted(choices, key=lambda each: each.key in listed))


def listing(seat: Seat, verb: str, text: str) -> None:
    """Its forms, to be heard and not yet done."""
    if not (options := seat.session.options(verbs=[verb])):
        raise _why_not(seat, verb)
    offer(seat, "", _named(seat, text, options) or options)


def described() -> list[str]:
    """The verbs that are known by name even where they cannot be used."""
    return [key.removeprefix("plain.verb.") for key in templates() if key.startswith("plain.verb.")]
