"""A story's two factions, and the errand on which each would send the party against the other.

An errand is agreed to, done in the other side's camp, and reported. Until it is done, the party may sell it
to the other side instead.
"""

from msgspec.structs import replace

from crawler.authoring.generating.rumours import in_a_sentence
from crawler.authoring.generating.stories.fighters import monster_kind
from crawler.authoring.generating.stories.plot import ENDED, guard_id
from crawler.authoring.generating.stories.tables import phrase, tables
from crawler.authoring.generating.stories.telling import Telling
from crawler.authoring.stocking.tables import DangerLevel, RoomText
from crawler.content import effects as fx
from crawler.content.adventure import Choice, Feature
from crawler.content.factions import Faction
from crawler.content.monsters import MonsterKind
from crawler.content.notebook import Task
from crawler.content.pack import Pack
from crawler.content.requirements import Requirement
from crawler.loading import assets
from crawler.text.catalogue import capital


class StorySide:
    """One side, with the ids and flags that it has in the adventure."""

    rival: "StorySide"

    def __init__(self, telling: Telling, name: str, danger: DangerLevel) -> None:
        self.written = telling.story.sides[name]
        self.camp = RoomText(self.written.camp.name, self.written.camp.text)
        self._guard = guard_id(telling)
        self._favour = phrase(f"favour_{self.written.errand.favour}")
        self._danger = danger
        self._leader_threat = max(1, int(danger.strongest))
        self._member_threat = max(1, int(danger.strongest / 2))
        self.id = f"{telling.id}-{name}"
        self.leader_id = f"{self.id}-leader"
        self.member_id = f"{self.id}-member"
        self.agreed = f"{self.id}-agreed"
        self.done = f"{self.id}-done"
        self.rewarded = f"{self.id}-rewarded"
        self.betrayed = f"{self.id}-betrayed"

    def content(self) -> Pack:
        return Pack(
            factions={self.id: Faction(self.written.name, self.written.wants)},
            monsters={self.leader_id: self._leader(), self.member_id: self._member()},
        )

    def camp_band(self) -> list[str | fx.Lot]:
        followers = int((self._danger.band - self._leader_threat) / self._member_threat)
        return [fx.Lot(self.leader_id, leader=True), fx.Lot(self.member_id, max(1, followers))]

    def patrol_size(self) -> int:
        return max(1, int(self._danger.band / 2 / self._member_threat))

    def task(self) -> Task:
        errand = self.written.errand
        return Task(
            name=errand.name,
            text=phrase(
                "task", leader=self.written.leader.name, rival=self.rival.written.name, favour=self._favour
            ),
            flag=self.agreed,
            done=[self.rewarded, *self._too_late()],
            kept=[self.rewarded],
            giver=self.leader_id,
        )

    def target(self) -> Feature:
        """What this side wants harmed."""
        errand = self.written.errand
        cause = phrase("cause_deed", target=errand.target.name)
        deed = Choice(
            label=errand.name,
            flag=self.agreed,
            negated=Requirement(any_of=[*self._too_late()]),
            effects=[
                fx.Message(errand.done),
                fx.SetFlag(self.done),
                fx.ChangeStanding(self.rival.id, tables().standing.deed, cause),
            ],
        )
        after = {self.done: phrase("target_afterwards")}
        return Feature(errand.target.name, errand.target.text, choices=[deed], after=after)

    def _too_late(self) -> list[str]:
        """The flags after which the errand is off."""
        return [self.betrayed, self.rival.rewarded, ENDED]

    def _person(self, kind: MonsterKind) -> MonsterKind:
        return replace(kind, hands=True, speaks="local", temper="mild")

    def _member(self) -> MonsterKind:
        kind = self._person(monster_kind(self.written.people, self._member_threat, [self.id]))
        reply = phrase("who_leads", leader=self.written.leader.name, camp=in_a_sentence(self.camp.name))
        topics = [
            fx.Answer(phrase("ask_news"), [fx.Message(phrase("speech", words=self.written.gossip))]),
            fx.Answer(phrase("ask_who_leads"), [fx.Message(reply)]),
        ]
        return replace(kind, topics=topics, carries=[fx.Lot("sp", f"{self._member_threat}d10")])

    def _leader(self) -> MonsterKind:
        kind = self._person(monster_kind(self.written.leader, self._leader_threat, [self.id]))
        view = fx.Answer(phrase("ask_view", leader=self.written.leader.name), [fx.Message(self.written.view)])
        return replace(
            kind,
            glyph=kind.glyph.upper()[0],
            proper=True,
            behaviour=["guard"],
            topics=[view, self._offer(), self._report(), self._warning()],
        )

    def _offer(self) -> fx.Answer:
        answers = [
            fx.Answer(phrase("agree", favour=self._favour), [fx.SetFlag(self.agreed)]),
            fx.Answer(phrase("decline")),
        ]
        return fx.Answer(
            phrase("ask_errand", leader=self.written.leader.name),
            [fx.Ask(self.written.errand.request, answers)],
            negated=Requirement(any_of=[self.agreed, self.rival.rewarded, ENDED]),
        )

    def _report(self) -> fx.Answer:
        errand = self.written.errand
        cause = phrase("cause_siding", side=self.written.name)
        effects: list[fx.Effect] = [
            fx.Message(errand.thanks),
            fx.SetFlag(self.rewarded),
            self._payment(tables().rewards.errand),
            fx.Stance(self.id, "helpful", phrase("cause_errand")),
            fx.Stance(self.rival.id, "hostile", cause),
        ]
        if errand.favour == "guards":
            effects.append(fx.Stance(self._guard, "indifferent"))
        return fx.Answer(
            phrase("report", rival=self.rival.written.name),
            effects,
            flag=self.done,
            negated=Requirement(any_of=[self.rewarded, *self._too_late()]),
        )

    def _warning(self) -> fx.Answer:
        """Telling this side's leader of the rival's errand."""
        rival = self.rival
        standing = tables().standing
        return fx.Answer(
            phrase("warn", leader=rival.written.leader.name),
            [
                fx.Message(rival.written.errand.warned),
                fx.SetFlag(rival.betrayed),
                self._payment(tables().rewards.warning),
                fx.ChangeStanding(self.id, standing.warned, phrase("cause_warning")),
                fx.ChangeStanding(rival.id, standing.betrayed, phrase("cause_betrayal")),
            ],
            flag=rival.agreed,
            negated=Requirement(any_of=[rival.done, rival.betrayed, self.rewarded, ENDED]),
        )

    def _payment(self, rooms: float) -> fx.Give:
        pieces = self._danger.silver * rooms / assets.things().items["gp"].price
        return fx.Give([fx.Lot("gp", max(1, round(pieces)))])

    def doors_opened(self, rooms: list[str]) -> fx.Message:
        first, second = map(in_a_sentence, rooms)
        return fx.Message(capital(phrase("doors", side=self.written.name, first=first, second=second)))


def both_sides(telling: Telling, danger: DangerLevel) -> list[StorySide]:
    one, other = (StorySide(telling, name, danger) for name in telling.story.sides)
    one.rival = other
    other.rival = one
    return [one, other]
