"""A word that the player must type: a password, a name or the answer to a riddle."""

from crawler.content import effects as fx
from crawler.content import passwords
from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.effects.applying import Apply
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Decision, Step


def ask(ctx: Context, effect: fx.Password, who: Creature, step: Apply) -> None:
    def branch(effects: list[fx.Effect]) -> list[Step]:
        return [Apply(effects, who.id, step.at, step.cause, step.origin, step.source)] if effects else []

    if ctx.walkers:
        ctx.emit("prose", tone="prose", alert=True, text=effect.text)
        words = passwords.each_of(effect.word)
        ctx.ask(WordWanted(words, branch(effect.passed), branch(effect.failed), effect.text))


class WordWanted(Tagged, Decision, tag="word-wanted"):
    """Waits for a word. Nothing that it shows depends on which word is right."""

    words: list[str]
    passed: list[Step]
    failed: list[Step]
    text: str = ""

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [Say]

    def prompt(self, ctx: Context) -> Phrase:
        return say("event.prose", text=self.text) if self.text else say("prompt.word")


class Say(Command, tag="say"):
    """Says a `word` aloud. With none, the party keeps silent and nothing comes of it."""

    word: str = ""

    def check(self, ctx: Context) -> None:
        if len(self.word) > passwords.LONGEST:
            raise Refused("long_word", most=passwords.LONGEST)

    def quote(self, ctx: Context) -> Quote:
        label = say("option.say", word=self.word) if self.word.strip() else say("option.say_nothing")
        return Quote(label, rule="puzzle.word", typed_field="word")

    def run(self, ctx: Context) -> None:
        asked = ctx.decision
        assert isinstance(asked, WordWanted)
        word = self.word.strip()
        if not word:
            ctx.emit("word.silence", rule="puzzle.word", tone="quiet")
            return
        steps = asked.passed if passwords.matches(word, asked.words) else asked.failed
        ctx.emit("word.said" if steps else "word.in_vain", rule="puzzle.word", who=ctx.leader.name, word=word)
        ctx.push(*steps)
