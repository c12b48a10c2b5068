"""The decisions that the game comes back to when nothing else is being asked."""

from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.actions import (
    camping,
    casting,
    disarming,
    doors,
    features,
    home,
    journeying,
    looting,
    magic_items,
    marching,
    market,
    obstacles,
    packing,
    parley,
    scouting,
    searching,
    services,
    stable,
    strongbox,
    studying,
    trying,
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
    casting.Rouse,
    magic_items.Decipher,
    trying.TryOut,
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
    magic_items.Invoke,
    magic_items.Drink,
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
    market.SellSpoils,
    stable.Provision,
    home.Roam,
    services.Recruit,
    services.BuyDrinks,
    home.Lodge,
    magic_items.Decipher,
    trying.TryOut,
    magic_items.Invoke,
    magic_items.Drink,
    home.Retire,
    market.Buy,
    market.Sell,
    strongbox.Store,
    strongbox.Fetch,
    strongbox.Withdraw,
    stable.BuyAnimal,
    stable.SellAnimal,
    stable.LoadAnimals,
    services.Hire,
    services.Dismiss,
    services.BuyCure,
    services.Consult,
    marching.Reorder,
    marching.SetPolicy,
    packing.Stow,
    packing.Give,
]
ABROAD: list[type[Command]] = [
    journeying.Lighten,
    journeying.GoIn,
    journeying.Wayfare,
    journeying.ReturnToTown,
    journeying.Forage,
    journeying.Halt,
    magic_items.Decipher,
    trying.TryOut,
    magic_items.Invoke,
    magic_items.Drink,
    journeying.Stride,
    marching.Carry,
    marching.Reorder,
    marching.SetPolicy,
    strongbox.Fetch,
    stable.LoadAnimals,
    packing.Use,
    packing.Stow,
    packing.Give,
    journeying.Abandon,
]
_UNDERGROUND_ONLY = (
    walking.GoHome,
    walking.Explore,
    studying.Study,
    camping.Camp,
    packing.Light,
    marching.ResumeMapping,
)
OUTDOORS = [
    journeying.PressOn,
    journeying.Dismount,
    *(kind for kind in EXPLORING if kind not in _UNDERGROUND_ONLY),
]


class Exploring(Tagged, Decision, tag="exploring"):
    def commands(self, ctx: Context) -> list[type[Command]]:
        return [*(OUTDOORS if ctx.site.outdoors else EXPLORING), *ctx.rules.explore_commands()]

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


class Abroad(Tagged, Decision, tag="abroad"):
    def commands(self, ctx: Context) -> list[type[Command]]:
        return [*ABROAD, *ctx.rules.camp_commands()]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.abroad")

    def mode(self) -> str:
        return "region"
