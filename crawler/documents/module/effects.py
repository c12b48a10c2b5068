"""Effects in words. Each is told by its templates under `module.effect`, so a simple one needs no code."""

from collections.abc import Iterator, Sequence

from crawler.content import effects as fx
from crawler.content import passwords
from crawler.content.adventure import Choice
from crawler.core.phrase import Word
from crawler.documents.document import DocumentItem
from crawler.documents.module import dice, requirements
from crawler.documents.module.source import Source
from crawler.documents.module.stat_lines import stat_lines
from crawler.documents.module.wording import aloud, branch, is_plain, joined, sentences
from crawler.text.catalogue import t


def described(source: Source, effects: Sequence[fx.Effect]) -> list[DocumentItem]:
    """Plain sentences that follow each other share an item."""
    items: list[DocumentItem] = []
    for effect in effects:
        for item in _items(source, effect):
            if items and is_plain(items[-1]) and is_plain(item):
                items[-1] = DocumentItem(joined(items[-1].text, item.text))
            else:
                items.append(item)
    return items


def choice(source: Source, option: Choice | fx.Answer) -> DocumentItem:
    """A feature's choice, an answer to a question, or a topic."""
    needs = source.item(option.needs, max(1, option.spends)) if option.needs else ""
    password = _words_to_say(option.password) if isinstance(option, Choice) and option.password else ""
    terms = joined(
        requirements.only_if(source, option), sentences("choice", option, needs=needs, password=password)
    )
    outcome = described(source, option.effects)
    if isinstance(option, fx.Answer) and option.steps_back:
        outcome = [DocumentItem(t("module.steps_back")), *outcome]
    outcome = _or_nothing(outcome)
    return branch(t("module.label", label=option.label), terms, outcome)


def _items(source: Source, effect: fx.Effect) -> Iterator[DocumentItem]:
    sort = f"effect.{effect.__struct_config__.tag}"
    text = sentences(sort, effect, **_names(source, effect))
    match effect:
        case fx.Message():
            yield from aloud(effect.text)
        case fx.Ending():
            yield DocumentItem(text, children=aloud(effect.text))
        case fx.Spawn():
            yield DocumentItem(text, children=stat_lines(source, effect.monsters))
        case fx.Ask():
            answers = [choice(source, answer) for answer in effect.answers]
            yield DocumentItem(text, children=[*aloud(effect.text), *answers])
        case fx.Random():
            weights = [line.weight for line in effect.table]
            lines = [
                branch(face, "", _or_nothing(described(source, line.effects)))
                for face, line in zip(dice.faces(weights), effect.table, strict=True)
            ]
            yield DocumentItem(dice.roll(sum(weights)), children=lines)
        case fx.Area() | fx.Timer():
            yield branch("", text, described(source, effect.effects))
        case fx.If():
            yield branch("", text, _or_nothing(described(source, effect.then)))
            if effect.otherwise:
                yield branch(t("module.branch.else"), "", described(source, effect.otherwise))
        case _:
            outcomes = [
                branch(t(f"module.branch.{path[0]}"), "", described(source, inner))
                for path, inner in fx.branches(effect)
                if inner
            ]
            asked = aloud(effect.text) if isinstance(effect, fx.Password) else []
            yield DocumentItem(text, children=[*asked, *outcomes])


def _or_nothing(items: list[DocumentItem]) -> list[DocumentItem]:
    return items or [DocumentItem(t("module.nothing"))]


def _words_to_say(word: str | list[str]) -> str:
    return t("module.any", parts=[t("module.quoted", text=each) for each in passwords.each_of(word)])


def _names(source: Source, effect: fx.Effect) -> dict[str, Word]:
    """Words for the ids that an effect holds, and for what the rule set has its own figures or names for."""
    names: dict[str, Word] = {
        reference.field: _reference(source, effect, reference)
        for reference in effect.references
        if getattr(effect, reference.field)
    }
    if isinstance(effect, fx.Timed):
        names["lasting"] = _lasting(effect)
    if isinstance(effect, fx.Branching):
        names["difficulty"] = difficulty(effect.difficulty)
    match effect:
        case fx.Damage() | fx.Heal():
            names["dice"] = source.rules.printed_hit_points(effect.dice)
        case fx.Fall():
            names["dice"] = source.rules.printed_hit_points(source.rules.fall_dice(effect.feet))
        case fx.Weaken():
            names["ability"] = source.rules.ability_name(effect.ability)
        case fx.SetFlag() | fx.ClearFlag():
            names["flag"] = source.flag_set(effect.flag)
        case fx.If():
            names["test"] = _test(source, effect)
        case fx.Timer():
            test = requirements.in_words(source, effect)
            names["test"] = t("module.if_then", test=test) if test else ""
        case fx.Password():
            names["word"] = _words_to_say(effect.word)
        case fx.SkillCheck() if effect.ability:
            names["ability"] = source.rules.ability_name(effect.ability)
        case fx.ChangeCounter():
            names["change"] = _counter_change(source, effect)
        case fx.Wonder():
            names["name"] = t(f"module.wonder.{effect.name}", dice=effect.dice, kinds=names.get("kinds", ""))
        case fx.Spoil() if effect.count == 1:
            names["count"] = t("module.one")
        case fx.Zone():
            names["name"] = effect.name
        case fx.Save():
            names["bonus"] = f"{effect.bonus:+d}"
        case fx.Sway():
            names["steps"] = f"{effect.steps:+d}"
        case fx.ChangeStanding():
            names["change"] = f"{effect.change:+d}"
    return names


def difficulty(name: fx.Difficulty) -> str:
    """Such as " (hard)", or a blank."""
    return "" if name == "normal" else t("module.difficulty", name=t(f"module.word.any.{name}"))


def _reference(source: Source, effect: fx.Effect, reference: fx.Reference) -> Word:
    value = getattr(effect, reference.field)
    match reference.sort:
        case "condition":
            return source.condition(value)
        case "faction" | "monster or tag":
            return source.group(value)
        case "item":
            return source.item(value) if isinstance(value, str) else [*map(source.item, value)]
        case "item lot":
            return source.items(value)
        case "monster":
            return [*map(source.monster, value)]
        case "monster lot":
            return source.monsters(value)
        case "legend entry":
            return source.legend_entry(value, getattr(effect, "level", ""))


def _counter_change(source: Source, effect: fx.ChangeCounter) -> str:
    counter = source.flag_set(effect.counter)
    if effect.to is not None:
        return t("module.count.to", counter=counter, n=effect.to)
    if effect.in_order == 1:
        return t("module.count.to", counter=counter, n=1)
    if effect.in_order:
        return t("module.count.in_order", counter=counter, n=effect.in_order, before=effect.in_order - 1)
    return t(
        "module.count.up" if effect.added >= 0 else "module.count.down", counter=counter, n=abs(effect.added)
    )


def _lasting(effect: fx.Timed) -> str:
    spans = {"turns": effect.turns, "rounds": effect.rounds, "until_dawn": effect.until_dawn}
    return "".join(t(f"module.lasting.{unit}", n=n) for unit, n in spans.items() if n)


def _test(source: Source, effect: fx.If) -> str:
    about_victim: dict[str, Word] = {
        "tag": effect.tag,
        "threat_over": effect.threat_over,
        "hp_over": effect.hp_over,
    }
    clauses = requirements.clauses(source, effect)
    clauses += [t(f"module.test.{name}", value=value) for name, value in about_victim.items() if value]
    return t("module.all", parts=[*clauses]) or t("module.test.always")
