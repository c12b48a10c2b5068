"""Seeded play by casters who hold every spell."""

import random

import msgspec
import pytest
import tomli

from crawler.content.adventure import Adventure
from crawler.engine.game import Accepted
from crawler.engine.model.item import Item, ItemMagic
from crawler.session.session import Session
from crawler.text import formatting
from crawler.text.catalogue import templates, words
from tests.support.magic import SPELLS, adept, caster, layman
from tests.support.random_play import random_command
from tests.support.table import LIT, equip
from tests.support.warren import WARREN, phrases, reloaded

MAGIC = ["cast", "invoke", "drink", "decipher", "prepare", "rouse"]


def start(rules, seed):
    if rules == "lotfp":
        party = [
            caster(*[name for name, spell in SPELLS.items() if spell.school == school], level=17, name=school)
            for school in ("cleric", "magic-user")
        ]
    else:
        party = [adept(rules)]
        party[0].items.append(Item(0, "made-wand", slot="belt", charm=ItemMagic(list(SPELLS), 9, 99, True)))
    party.append(equip(layman(rules), rules, LIT))
    document = tomli.loads(WARREN)
    document["levels"][0]["wandering"] = {"table": ["hedge-wizard", "robber", "ghoul", "wolf"], "chance": 4}
    document["levels"][0]["legend"]["g"]["items"] += [
        "potion-of-heroism",
        "scroll-of-ways",
        "wand-of-missiles",
    ]
    session = Session.start(msgspec.convert(document, Adventure), rules, seed, None, party)
    session.referee = True
    return session


def casters(session):
    return [
        who
        for who in session.ctx.state.party
        if who.spells or any(item.kind == "made-wand" for item in who.items)
    ]


def play(rules, seed, commands):
    """Gives the names of the spells that were cast.

    A spell aimed at random often fells its caster. A new game then begins, so that casting goes on.
    """
    session = start(rules, seed)
    rng = random.Random(seed)
    used = set()
    for number in range(commands):
        if session.over or not any(map(session.ctx.is_able, casters(session))):
            session = start(rules, seed + number)
        options = session.options(verbs=MAGIC) if rng.random() < 0.4 else []
        command = rng.choice(options).command if options else random_command(session, rng)
        twin = reloaded(session) if number % 25 == 24 else None
        reply = session.send(command)
        assert isinstance(reply, Accepted), reply
        if twin:
            twin.send(command)
            assert twin.ctx.state == session.ctx.state
        used.add(command.get("name"))
        for phrase in phrases([reply.events, options, session.view()]):
            assert phrase.key in templates(), phrase
            assert "{" not in words(phrase), phrase
        for event in reply.events:
            assert formatting.log_line(event)
            assert all(map(formatting.working, event.rolls))
    return used & set(SPELLS)


@pytest.mark.parametrize(("rules", "seed"), [("lotfp", 1), ("lotfp", 2), ("d12", 1)])
def test_everything_that_magic_says_has_its_words(rules, seed):
    assert len(play(rules, seed, 90)) >= 10
