"""Plays a written answer to a vault, such as "choose l 0; take h", through the game's commands."""

from collections import deque

from crawler.content.effects import Lot
from crawler.core.geometry import DIRECTIONS, sides
from crawler.engine.game import Accepted
from crawler.engine.items import inventory
from crawler.session.session import Session
from crawler.text import formatting
from crawler.world import grid, terrain

MOST_COMMANDS = 400
WAYS = {step: name for name, step in DIRECTIONS.items()}


class Stuck(Exception):
    """The answer did not work, perhaps for want of luck."""


class VaultWalker:
    """It knows the true map. It walks to whatever a step names, and opens plain doors on the way."""

    def __init__(self, adventure, answer, rules, seed):
        self.steps = [step.split() for step in answer.split("; ")]
        self.prefix = adventure.levels[0].id
        self.session = Session.start(adventure, rules, seed, {"wandering": "off"}, level=8)
        self.avoided = set()
        self.heard = ""
        self.sent = 0
        self.with_("torch", 2)
        self.health = self._health()

    @property
    def ctx(self):
        return self.session.ctx

    def play(self):
        """Takes every step, and then walks out. Only a step of `fight` may meet a fight."""
        for verb, *words in self.steps:
            if verb in ("open", "spike", "dig"):
                self.work_at(verb, *words)
            elif verb in ("climb", "swim"):
                self.cross(verb, *words)
            else:
                getattr(self, "with_" if verb == "with" else verb)(*words)
        self.walk_to([self.ctx.site.start])
        if self._wealth() <= self.wealth:
            raise Stuck("came out no richer")

    def with_(self, kind, count=1):
        for item in inventory.create_loot(self.ctx, [Lot(kind, int(count))]):
            inventory.give(self.ctx.rules, self.ctx.leader, item)
        self.wealth = self._wealth()

    def avoid(self, mark):
        """From now on, keeps off those cells, and away from any monsters there."""
        for at in self.cells(mark):
            self.avoided.add(at)
            if self.ctx.site.place(at).monsters:
                self.avoided.update((at[0] + x, at[1] + y) for x, y in WAYS)

    def go(self, mark):
        self.walk_to(self.cells(mark), until_met=True)

    def take(self, mark):
        (at,) = self.cells(mark)
        if not self.ctx.site.place(at).chest:
            self.walk_to([at])
        self.send("take", at=at, all=True)

    def choose(self, mark, number):
        (at,) = self.cells(mark)
        self.walk_to([at])
        self.send("choose", at=at, choice=int(number))

    def work_at(self, verb, mark):
        self.send(verb, at=self.stand_beside(mark))

    def force(self, mark):
        """A door is not known to be stuck until it has been tried."""
        at = self.stand_beside(mark)
        self.session.send({"do": "open", "at": at})
        self.send("force", at=at)

    def search(self, mark):
        """Finds a secret door, and then its catch."""
        at = self.stand_beside(mark)
        self.send("search", at=at)
        self.session.send({"do": "catch", "at": at})

    def cross(self, verb, mark):
        """A climb is tried until a rope is fixed, and a swim goes on in a straight line to the far bank."""
        at = self.stand_beside(mark)
        start = self.ctx.leader.at
        while self.ctx.leader.at == start and self._glyph(at) != terrain.ROPE:
            self.send(verb, at=at)
        while self.ctx.leader.at in self.cells(mark):
            self.send("move", dir=WAYS[at[0] - start[0], at[1] - start[1]])

    def say(self, *words):
        self.send("say", word=" ".join(words))

    def answer(self, number):
        self.send("answer", answer=int(number))

    def wait(self, turns):
        until = self.ctx.state.clock + int(turns) * 600
        while self.ctx.state.clock < until:
            self.send("wait")

    def hurry(self):
        self.send("pace", hurry=True)

    def douse(self):
        self.send("douse")

    def light(self, kind):
        self.send("light", item=inventory.find_kind(self.ctx.state.party, kind)[1].id)

    def fight(self):
        if self._is_exploring():
            raise Stuck("there is nothing to fight")
        while not self._is_exploring():
            offered = {option.command["do"] for option in self.session.options()}
            self.send("fight" if "fight" in offered else "auto")

    def told(self, *words):
        if " ".join(words) not in self.heard.lower():
            raise Stuck(f"was never told {words}")

    def unharmed(self):
        if self._health() < self.health:
            raise Stuck("was hurt")

    def cells(self, mark):
        return self.ctx.site.marks[f"{self.prefix}-{mark}"]

    def stand_beside(self, mark):
        cells = self.cells(mark)
        self.walk_to([near for at in cells for near in sides(at) if near not in cells])
        return next(at for at in sides(self.ctx.leader.at) if at in cells)

    def walk_to(self, goals, *, until_met=False):
        while (here := self.ctx.leader.at) not in goals:
            if not self._is_exploring():
                if until_met:
                    return
                raise Stuck(f"was stopped at {here}")
            x, y = self._first_step(here, goals)
            self.send("move", dir=WAYS[x - here[0], y - here[1]])

    def send(self, verb, **params):
        self.sent += 1
        reply = self.session.send({"do": verb, **params})
        if not isinstance(reply, Accepted) or self.sent > MOST_COMMANDS:
            raise Stuck(f"{verb} {params}: {reply}")
        self.heard += "\n".join(map(formatting.log_line, reply.events)) + "\n"

    def _first_step(self, here, goals):
        first = {here: here}
        queue = deque([here])
        while queue:
            at = queue.popleft()
            if at in goals:
                return first[at]
            for near in self._steps_from(at):
                if near not in first:
                    first[near] = near if at == here else first[at]
                    queue.append(near)
        raise Stuck(f"no way from {here} to {goals}")

    def _steps_from(self, at):
        """Diagonals are taken only between two cells of open floor."""
        site = self.ctx.site
        for step in sorted(WAYS, key=all):
            near = at[0] + step[0], at[1] + step[1]
            square = [at, near, (at[0], near[1]), (near[0], at[1])]
            if all(step) and any(self._glyph(cell) not in terrain.CLEAR_GROUND for cell in square):
                continue
            glyph = self._glyph(near)
            door = site.place(near).door
            is_easy = not door or not (door.locked or door.stuck or door.secret)
            opens = glyph == terrain.DOOR and is_easy and site.one_way_doors.get(near, step) == step
            if (
                near not in self.avoided
                and (opens or glyph in terrain.WALKABLE + terrain.ROPE)
                and glyph != terrain.DEEP_WATER
            ):
                yield near

    def _glyph(self, at):
        return grid.cell(self.ctx.here.cells, at)

    def _is_exploring(self):
        return type(self.ctx.decision).__name__ == "Exploring"

    def _health(self):
        return sum(who.hp for who in self.ctx.state.party)

    def _wealth(self):
        kinds = self.ctx.rules.things.items
        held = [item for who in self.ctx.state.party for item in who.items]
        return sum(kinds[item.kind].price * item.count for item in held if kinds[item.kind].treasure)
