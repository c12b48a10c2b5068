"""Types what line-by-line play has said can be typed, and sees that it does what was said."""

import random
import re
from collections import Counter
from typing import NamedTuple

from crawler.headless.plain import option_lists, parsing
from crawler.headless.plain.vocabulary import word_for
from crawler.text import formatting
from crawler.text.catalogue import clean, t
from tests.support.plain import Listener
from tests.support.screen_hints import WrongHint
from tests.support.soak import games
from tests.support.soak.playing import Game, whereabouts

NUMBERED = re.compile(r"^(\d+)\. (.*)", re.M)
TOLD_TO_TYPE = re.compile(r"\b[Tt]ype (?!(?:a|its?|these|the|what)\b)([a-z]+)")
REWORDED = ("attack", "wait", "auto", "end")
"""In a fight these have shorter labels than the engine's."""
LEAD_IN = 80
"""The most commands of the engine's soak that are played first, to get somewhere."""


class Sent(NamedTuple):
    command: dict
    words: list[str]
    """Its label and its price, as they would have been read out just before it was sent."""


class Follower:
    """Notes every command that is sent, with the words that were true of it then, and every complaint."""

    def __init__(self, session):
        self.listener = Listener(session)
        self.game = self.listener.game
        self.heard = self.listener.opening
        self.sent = []
        self.complaints = []
        send, complain = self.game.send, self.game.console.complain

        def noting_command(request):
            option = self.game.require(request)
            label = "" if option.command["do"] in REWORDED else option_lists.label(self.game, option)
            words = [parsing.spoken(clean(part)) for part in (label, formatting.price(option.quote))]
            self.sent.append(Sent(option.command, words))
            return send(request)

        def noting_complaint(fault):
            self.complaints.append(str(fault))
            complain(fault)

        self.game.send = noting_command
        self.game.console.complain = noting_complaint

    def type(self, line):
        self.sent, self.complaints = [], []
        self.heard = self.listener(line)

    def follow_number(self, number, text):
        """An option's number sends the command that was read out beside it."""
        item = self.game.console.current_list.items.get(int(number))
        self.type(number)
        if not item:
            raise WrongHint(f"'{number}. {text}' is no longer listed")
        if not str(item.key).startswith("{'do'") or "'retire'" in item.key:
            return
        is_sent = bool(self.sent) and repr(self.sent[0].command) == item.key
        if not is_sent or any(words.lower() not in text.lower() for words in self.sent[0].words):
            raise WrongHint(f"'{number}. {text}' sent {self.sent}")

    def follow_verb(self, verb):
        """A word that `more` lists does that verb, offers its forms, or says what else to type."""
        lists = list(self.game.console.lists)
        self.type(word_for(verb))
        is_offered = (
            self.game.console.current_list is not lists[-1] or f"type {word_for(verb)}," in self.heard
        )
        if not (self.sent[0].command["do"] == verb if self.sent else is_offered and not self.complaints):
            raise WrongHint(f"'{word_for(verb)}' sent {self.sent}, and said: {self.heard}")

    def follow_word(self, word):
        """A word after "type" is one that the game knows."""
        self.type(word)
        guess = t("plain.did_you_mean", words="").rstrip("?. ")
        if t("plain.unknown", word=word) in self.heard or self.heard.startswith(guess):
            raise WrongHint(f"told to type '{word}', and it said: {self.heard}")

    def follow_any(self, rng):
        """Returns which kind of hint was followed, or a blank if it only asked for some."""
        words, numbered = TOLD_TO_TYPE.findall(self.heard), NUMBERED.findall(self.heard)
        if words and rng.random() < 0.3:
            self.follow_word(rng.choice(words))
            return "word"
        if rng.random() < 0.25 and self.game.mode != "dice":
            session = self.game.session
            verbs = [verb for verb in session.verbs() if verb != "retire"]
            rng.shuffle(verbs)
            self.follow_verb(next(verb for verb in verbs if any(session.each_option(verb))))
            return "verb"
        if numbered and self.game.mode != "dice":
            self.follow_number(*rng.choice(numbered))
            return "number"
        self.type("roll" if self.game.mode == "dice" else rng.choice(["list", "list", "more"]))
        return ""


def soak(rules, seed, total, length=60):
    """Follows about so many hints. Returns how many of each kind, and the failures."""
    maps = games.maps(seed)
    followed, failures = Counter(), []
    for number in range(-(-total // length)):
        rng = random.Random(f"plain {rules} {seed} {number}")
        game = Game(maps, rules, seed, number, hard=["on the road"] if number % 3 == 2 else ())
        game.play(rng.randrange(LEAD_IN), saves=False)
        follower = Follower(game.soak.session)
        try:
            for _ in range(length):
                where = whereabouts(follower.game.session.ctx)
                if not follower.game.session.over and (kind := follower.follow_any(rng)):
                    followed[f"{kind} {where}"] += 1
        except WrongHint as fault:
            failures.append(f"--plain, {rules} game {number}: {fault}")
        finally:
            follower.game.live.autosaver.close()
    return followed, failures
