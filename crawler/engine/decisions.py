"""The decisions that the game comes back to when nothing else is being asked."""

from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.actions import (
    camping,
    disarming,
    doors,
    features,
    home,
    looting,
    marching,
    obstacles,
    packing,
    parley,
    scouting,
    searching,
    studying,
    walking,
)
from crawler.engine.command import Command
from crawler.engine.context import Context
from crawler.engine.state import Decision

# In the order that menus list them: what is at hand first, then the wider choices.
EXPLORING: list[type[Command]] = [
    packing.Shed,
    looting.Take,
    features.Choose,
    studying.Read,
    parley.Approach,
    parley.Ambush,
    parley.PickPocket,
    parley.LieLow,
    marching.Carry,
    disarming.Probe,
    disarming.Wedge,
    disarming.Disarm,
    disarming.SwapWeight,
    obstacles.Climb,
    obstacles.Swim,
    obstacles.Dig,
    doors.Open,
    doors.Force,
    doors.Pick,
    doors.Break,
    doors.FindCatch,
    doors.Listen,
    searching.Search,
    walking.Explore,
    walking.Travel,
    walking.GoHome,
    walking.Stairs,
    doors.Close,
    doors.Spike,
    studying.Study,
    scouting.Rejoin,
    camping.Camp,
    camping.Fill,
    walking.Wait,
    walking.Move,
    walking.Pace,
    packing.Light,
    packing.Douse,
    marching.ResumeMapping,
    marching.SetDown,
    scouting.Scout,
    obstacles.PourOil,
    disarming.SetSnare,
    marching.Reorder,
    marching.NameMapper,
    scouting.SendScout,
    marching.SetPolicy,
    looting.TakeOne,
    packing.Use,
    packing.Stow,
    packing.Give,
    packing.Drop,
]

AT_HOME: list[type[Command]] = [
    home.Rest,
    home.Restock,
    home.Delve,
    home.Retire,
    marching.Reorder,
    marching.SetPolicy,
    packing.Stow,
    packing.Give,
]


class Exploring(Tagged, Decision, tag="exploring"):
    def commands(self, ctx: Context) -> list[type[Command]]:
        return [*EXPLORING, *ctx.rules.explore_commands()]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.exploring")

    def mode(self) -> str:
        return "explore"


class AtHome(Tagged, Decision, tag="at-home"):
    def commands(self, ctx: Context) -> list[type[Command]]:
        return [*ctx.rules.home_commands(), *AT_HOME]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.home")

    def mode(self) -> str:
        return "home"
