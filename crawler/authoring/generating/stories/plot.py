"""The thread of a story: the person at the entrance, the clues, and the choice at the bottom."""

from msgspec.structs import replace

from crawler.authoring.generating.stories.fighters import monster_kind
from crawler.authoring.generating.stories.tables import phrase, tables
from crawler.authoring.generating.stories.telling import Telling
from crawler.authoring.stocking.furnishing import Furnisher
from crawler.authoring.stocking.tables import DangerLevel
from crawler.authoring.stocking.tables import tables as stocking_tables
from crawler.content import effects as fx
from crawler.content.adventure import Choice, Feature, Place, Trigger
from crawler.content.monsters import MonsterKind
from crawler.content.notebook import NamedClue, Task
from crawler.content.story import Story, StoryEnding

BEGUN = "story-begun"
ENDED = "story-ended"
JUSTLY_ENDED = "story-ended-justly"


def clue_flag(number: int) -> str:
    """Clues are counted from 1."""
    return f"story-clue-{number}"


def guard_id(telling: Telling) -> str:
    return f"{telling.id}-guard"


def goal(story: Story) -> Task:
    return Task(name=story.goal, text=story.summary, flag=BEGUN, done=[ENDED])


def conclusions(story: Story) -> dict[str, NamedClue]:
    """What the notebook makes of each clue, and of them all."""
    found = {
        clue_flag(number): NamedClue(name=clue.name, text=clue.text, flag=clue_flag(number))
        for number, clue in enumerate(story.clues, 1)
    }
    verdict = NamedClue(name=story.verdict.name, text=story.verdict.text, all_of=[*found])
    return found | {"story-verdict": verdict}


def greeter_place(story: Story) -> Place:
    greeter = story.greeter
    choices = [Choice(phrase("ask_treasure"), [fx.Message(greeter.treasure)])]
    for topic in greeter.topics:
        flag = clue_flag(topic.after_clue) if topic.after_clue else ""
        choices.append(Choice(topic.label, [fx.Message(topic.reply)], flag=flag))
    return Place(
        feature=Feature(greeter.name, greeter.text, "person", choices, person=True),
        triggers=[Trigger("enter", [fx.SetFlag(BEGUN)])],
    )


def clue_place(story: Story, number: int) -> Place:
    clue = story.clues[number - 1]
    verb = "read" if clue.look == "writing" else "examine"
    choice = Choice(phrase(verb), [fx.Message(clue.found), fx.SetFlag(clue_flag(number))])
    after = {clue_flag(number): f"{clue.hint} {clue.found}"}
    # The room's text has just given the hint, so the thing itself does not repeat it.
    return Place(feature=Feature(clue.thing, phrase(f"worth_{verb}"), clue.look, [choice], after=after))


def _guard_budget(danger: DangerLevel) -> float:
    return danger.band * stocking_tables().bands.boss_share


def _guard_threat(danger: DangerLevel) -> int:
    return max(1, int(min(danger.strongest, _guard_budget(danger) / (tables().most_guards - 1))))


def guard_kind(story: Story, danger: DangerLevel) -> MonsterKind:
    kind = monster_kind(story.climax.guard, _guard_threat(danger), [])
    return replace(kind, temper="hostile", morale=tables().guard_morale, behaviour=["guard"])


def guard_band(telling: Telling, danger: DangerLevel) -> list[str | fx.Lot]:
    affordable = int(_guard_budget(danger) / _guard_threat(danger))
    return [fx.Lot(guard_id(telling), max(1, min(affordable, tables().most_guards)))]


def climax_place(story: Story, furnisher: Furnisher, epilogues: dict[str, str]) -> Place:
    """`epilogues` are by flag: a last paragraph for the ending, if that flag is set."""
    climax = story.climax
    # The order on the menu must not tell which is the just one.
    endings = furnisher.resources.rng.shuffled(story.endings)
    choices = [_ending_choice(ending, furnisher, epilogues) for ending in endings]
    figure = Feature(
        climax.figure.name,
        climax.figure.text,
        "person",
        choices,
        person=True,
        after={ENDED: phrase("all_over"), JUSTLY_ENDED: climax.afterwards},
    )
    return Place(feature=figure, light=15)


def _ending_choice(ending: StoryEnding, furnisher: Furnisher, epilogues: dict[str, str]) -> Choice:
    rewards = tables().rewards
    silver = furnisher.danger.silver
    fillers = furnisher.fillers(int(silver * rewards.climax))
    effects: list[fx.Effect] = [fx.SetFlag(ENDED), fx.Message(ending.message), *ending.effects]
    if ending.hoard != "none":
        items = fillers["$great-hoard" if ending.hoard == "great" else "$hoard"]()
        effects.append(fx.Give([*items, *fillers["$magic"]()] if ending.just else items))
    if ending.just:
        effects.append(fx.SetFlag(JUSTLY_ENDED))
        effects.append(fx.AwardExperience(int(silver * rewards.just_xp), phrase("cause_justice")))
    page: fx.Effect = fx.Ending(ending.title, ending.text)
    for flag, epilogue in epilogues.items():
        longer = fx.Ending(ending.title, f"{ending.text}\n\n{epilogue}")
        page = fx.If(flag=flag, then=[longer], otherwise=[page])
    return Choice(ending.label, [*effects, page], unless=ENDED)
