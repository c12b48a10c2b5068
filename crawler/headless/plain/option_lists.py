"""The game's options as lines of a list: worded, priced, and grouped when they are many."""

from collections.abc import Callable, Collection
from functools import partial

from crawler.core.geometry import CELL_FEET
from crawler.core.phrase import Phrase, Word
from crawler.engine.game import Option
from crawler.frontend import choices, creatures, option_rows, party
from crawler.headless.plain.console import ListItem
from crawler.headless.plain.game import PlainGame
from crawler.headless.plain.vocabulary import meaning_of, vocabulary, word_for
from crawler.loading.rulebook import rulebook
from crawler.text import formatting
from crawler.text.catalogue import capital, sentence, t, templates, words

# Wording one option


def verb_heading(verb: str) -> str:
    return capital(meaning_of(verb) or templates().get(f"group.{verb}") or word_for(verb))


def label(game: PlainGame, option: Option) -> str:
    """Outside a fight a foe is called by its number, which the game's own words do not know."""
    text = sentence(option.quote.label)
    target = creatures.named_by(game.session, option, "target")
    if not target and option.quote.at:
        target = next((foe for foe in game.now.foes if foe.at == option.quote.at), None)
    if target and not target.letter and game.name_of(target) != target.name:
        return text.replace(words(target.in_a_sentence), game.name_of(target), 1)
    return text


def with_price(game: PlainGame, text: str, option: Option, already_said: Collection[Word] = ()) -> str:
    """Adds the option's price and warnings, other than those that were said once for its whole list."""
    small_print = () if game.verbosity == "full" else vocabulary().small_print
    parts = [formatting.price(option.quote)]
    for detail in option.quote.detail:
        is_small_print = isinstance(detail, Phrase) and detail.key in small_print
        if detail not in already_said and not is_small_print:
            parts.append(words(detail))
    parts.append(_area_covered(option))
    terms = "; ".join(filter(None, parts))
    return t("plain.priced", label=text, terms=terms) if terms else text


def _area_covered(option: Option) -> str:
    cells = option.quote.aim.area if option.quote.aim else []
    if len(cells) < 2:
        return ""
    xs, ys = zip(*cells, strict=True)
    return t(
        "plain.covers", wide=(max(xs) - min(xs) + 1) * CELL_FEET, long=(max(ys) - min(ys) + 1) * CELL_FEET
    )


def _about(option: Option) -> list[str]:
    lines = [formatting.offer(option.quote), _area_covered(option)]
    if rule := rulebook().get(option.quote.rule):
        lines.append(t("plain.why.rule", title=rule.title))
    return lines


def key_of(option: Option) -> str:
    return repr(option.command)


def option_item(game: PlainGame, option: Option, already_said: Collection[Word] = ()) -> ListItem:
    text = with_price(game, label(game, option), option, already_said)
    return ListItem(text, partial(carry_out, game, option), partial(_about, option), key_of(option))


def carry_out(game: PlainGame, option: Option) -> None:
    """It first asks who pays for a bargain, and whether something that cannot be undone is meant."""
    if payers := choices.by_payer(game.session, option):
        items = [
            ListItem(about, partial(carry_out, game, theirs), partial(_about, theirs))
            for about, theirs in payers
        ]
        game.console.offer(choices.payer_question(option), items)
    elif option.quote.lasting_price:
        not_yet = ListItem(t("price.not_yet"), partial(_decline, game), key="no")
        go_ahead = ListItem(
            t("price.go_ahead", label=label(game, option)), partial(game.send, option.command), key="yes"
        )
        title = " ".join([t("price.cannot_be_undone"), *choices.price_lines(option)])
        game.console.offer(title, [not_yet, go_ahead])
    elif option.command["do"] == "retire":
        _confirm_retiring(game, option)
    else:
        game.send(option.command)


def _decline(game: PlainGame) -> None:
    game.console.back_to_main_list()
    game.console.read_list()


def _confirm_retiring(game: PlainGame, option: Option) -> None:
    stay = ListItem(t("home.stay"), game.console.go_back)
    retire = ListItem(label(game, option), partial(game.send, option.command))
    game.console.offer(t("home.sure"), [stay, retire])


# What a long list can be grouped by. Each gives nothing for an option that it does not apply to.


def owner_of(game: PlainGame, option: Option) -> str:
    if item := creatures.item_of(game.session, option):
        return item.owner
    who = creatures.named_by(game.session, option, "who")
    return who.name if who else ""


def reaction_or_job_of(game: PlainGame, option: Option) -> str:
    command = option.command
    if "reaction" in command:
        return party.reaction_name(game.session, command["reaction"])
    return capital(t(f"job.{command['job']}")) if "job" in command else ""


def _topic_of(game: PlainGame, option: Option) -> str:
    return sentence(option.quote.topic)


def _item_of(game: PlainGame, option: Option) -> str:
    item = creatures.item_of(game.session, option)
    return t("plain.pack.owned", who=item.owner, name=item.name, slot=item.slot) if item else ""


def _target_of(game: PlainGame, option: Option) -> str:
    target = creatures.named_by(game.session, option, "target")
    return capital(game.name_of(target)) if target else ""


Grouping = Callable[[PlainGame, Option], str]
_GROUPINGS: list[Grouping] = [owner_of, reaction_or_job_of, _topic_of, _item_of, _target_of]


def _grouped(game: PlainGame, options: list[Option]) -> dict[str, list[Option]]:
    """By the first grouping that shortens the list. Empty if none does."""
    is_long = len(options) > vocabulary().page
    for grouping in _GROUPINGS if is_long else [_topic_of]:
        groups: dict[str, list[Option]] = {}
        for option in options:
            groups.setdefault(grouping(game, option), []).append(option)
        if 1 < len(groups) < len(options) and "" not in groups:
            return groups
    return {}


# Lists


def group_item(game: PlainGame, name: str, options: list[Option]) -> ListItem:
    """One line that stands for all of these options, and opens a list of them."""
    if len(options) == 1:
        return option_item(game, options[0])
    text = t("plain.choices", name=name, n=len(options))
    return ListItem(text, partial(offer, game, f"{name}:", options), partial(_about, options[0]), key=name)


def verb_item(game: PlainGame, verb: str) -> ListItem | None:
    """One line for all that a verb offers now, if it offers anything."""
    options = game.options(verb)
    return group_item(game, verb_heading(verb), options) if options else None


def offer(game: PlainGame, title: str, options: list[Option]) -> None:
    if groups := _grouped(game, options):
        game.console.offer(title, [group_item(game, name, group) for name, group in groups.items()])
        return
    options = option_rows.distinct(game.session, options)
    in_common = _text_in_common(options)
    heading = [title, *in_common]
    if options[0].quote.aim and "at" in options[0].command:
        heading.append(t("plain.aim_anywhere"))
    has_many_owners = len({owner_of(game, option) for option in options if "item" in option.command}) > 1
    items = []
    for option in options:
        item = option_item(game, option, in_common)
        if has_many_owners and owner_of(game, option) not in item.text:
            item = item._replace(text=t("plain.pair", name=owner_of(game, option), text=item.text))
        items.append(item)
    game.console.offer(" ".join(heading), items)


def _text_in_common(options: list[Option]) -> list[str]:
    """Prose that several options all carry, such as a spell's description."""
    if len(options) == 1:
        return []
    prose = [detail for detail in options[0].quote.detail if isinstance(detail, str)]
    return [text for text in prose if all(text in option.quote.detail for option in options)]
