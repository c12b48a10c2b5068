"""Saying how things stand only when it differs from what was last said: health, light, foes and the like."""

from collections.abc import Iterator

from crawler.core.clock import DAY, TURN
from crawler.core.phrase import listed
from crawler.engine.view import Foe
from crawler.frontend import town
from crawler.headless.plain import fighting, party, surroundings
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import t, words

Subject = tuple[str, int]
"""A kind of fact, and the id of the creature that it is about, or else 0."""

_UNREMARKABLE = ("healthy", "pace", "haul")
"""These are not said when a game begins."""
_LASTING = ("pace", "haul", "light")
"""These are not on show in a fight or in town, but have not changed for that."""


def _states_of(foe: Foe) -> str:
    return words(listed([words(foe.health), *foe.conditions]))


class StatusChanges:
    def __init__(self, game: PlainGame) -> None:
        self.game = game
        self._foe_states: dict[int, str] = {}
        self._said = {subject: text for subject, text in self._facts().items() if subject[0] in _UNREMARKABLE}

    def lines(self, *, after_alarm: bool) -> Iterator[str]:
        """A line for each foe that is newly in sight, and one for everything else that has changed."""
        foes = self.game.now.view.foes
        facts = self._facts()
        new_foes = {("foe", foe.id): foe for foe in foes if ("foe", foe.id) not in self._said}
        # An alarm has already said where a lone foe is.
        if not (after_alarm and len(foes) == 1):
            yield from (fighting.foe_line(self.game, foe) for foe in new_foes.values())
        # A foe gains a number when its like comes into sight, which is no change in the foe.
        as_before = {("foe", foe.id) for foe in foes if self._foe_states.get(foe.id) == _states_of(foe)}
        self._foe_states = {foe.id: _states_of(foe) for foe in foes}
        changed = [
            text
            for subject, text in facts.items()
            if text != self._said.get(subject) and subject not in new_foes and subject not in as_before
        ]
        yield " ".join(filter(None, changed))
        lasting = {subject: text for subject, text in self._said.items() if subject[0] in _LASTING}
        self._said = lasting | facts

    def _facts(self) -> dict[Subject, str]:
        game = self.game
        view = game.now.view
        facts = {}
        for who in view.party:
            if not who.dead:
                is_healthy = who.hp >= who.max_hp and not who.conditions
                facts["healthy" if is_healthy else "hurt", who.id] = f"{party.health(who)}."
        day = t("plain.status.day", n=view.clock // DAY + 1)
        if game.now.situation.in_town:
            facts["day", 0] = day
            facts["money", 0] = t("plain.status.money", money=town.affairs(game.session).bank)
        elif view.trip:
            facts["day", 0] = day
            facts["food", 0] = t("plain.status.trip", food=view.trip.food, water=view.trip.water)
        elif game.now.situation.anyone_standing and not view.fight:
            facts["light", 0] = self._light_warning()
            facts["pace", 0] = party.pace(view)
            facts["haul", 0] = t("plain.status.haul", xp=view.haul)
        for foe in view.foes:
            facts["foe", foe.id] = t("plain.fight.changed", name=game.name_of(foe), states=_states_of(foe))
        if view.fight and view.fight.round:
            facts["round", 0] = t("plain.fight.round", n=view.fight.round)
        return facts

    def _light_warning(self) -> str:
        """Nothing while there is light enough to get out by."""
        view = self.game.now.view
        if not view.light:
            return surroundings.light(self.game)
        will_run_out = not view.spare_lights and view.light.seconds < (view.exit_seconds or 0) + TURN
        return t("plain.status.short") if will_run_out else ""
