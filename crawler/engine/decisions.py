"""The decisions that the game comes back to when nothing else is being asked."""

from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.combat import order_commands, reactions
from crawler.engine.dungeon import (
    door_commands,
    door_handling_commands,
    obstacle_commands,
    search_commands,
    set_piece_commands,
    shop_commands,
    stash_commands,
    study_commands,
    trap_commands,
)
from crawler.engine.encounters import approach_commands
from crawler.engine.items import (
    collect_commands,
    hauling_commands,
    inventory_commands,
    load_shedding_commands,
    loot_commands,
    magic_item_commands,
    relic_commands,
)
from crawler.engine.magic import casting_commands
from crawler.engine.map import (
    auto_walk_commands,
    darkness_commands,
    lighting_commands,
    mapping_commands,
    walking_commands,
)
from crawler.engine.model.command import Command
from crawler.engine.model.context import Context
from crawler.engine.model.steps import Decision
from crawler.engine.party import camp_commands, formation_commands, scout_commands, sealed_in_commands
from crawler.engine.town import (
    dealers,
    market_commands,
    readiness_commands,
    rearming_commands,
    service_commands,
    stable_commands,
    strongbox_commands,
    town_commands,
)
from crawler.engine.wilderness import travel_commands

# In the order that menus list them: what is at hand first, then the wider choices.
EXPLORING: list[type[Command]] = [
    inventory_commands.DropToMove,
    loot_commands.Take,
    hauling_commands.HoldSack,
    hauling_commands.LoadHaul,
    stash_commands.Stash,
    set_piece_commands.Choose,
    shop_commands.Trade,
    study_commands.Read,
    casting_commands.Rouse,
    magic_item_commands.Decipher,
    relic_commands.TryRelic,
    approach_commands.Approach,
    approach_commands.Ambush,
    approach_commands.PickPocket,
    approach_commands.LieLow,
    darkness_commands.ShieldFlame,
    darkness_commands.WaitToDry,
    darkness_commands.GoDark,
    formation_commands.Carry,
    trap_commands.Probe,
    trap_commands.Wedge,
    trap_commands.Disarm,
    trap_commands.SwapWeight,
    obstacle_commands.Climb,
    obstacle_commands.Swim,
    obstacle_commands.Dig,
    door_commands.Open,
    door_commands.Force,
    door_commands.Pick,
    door_commands.Break,
    door_commands.FindCatch,
    door_handling_commands.Listen,
    search_commands.Search,
    auto_walk_commands.Explore,
    auto_walk_commands.Travel,
    collect_commands.Collect,
    auto_walk_commands.GoHome,
    walking_commands.TakeStairs,
    door_handling_commands.Close,
    door_handling_commands.Spike,
    study_commands.Study,
    scout_commands.Rejoin,
    magic_item_commands.Invoke,
    magic_item_commands.Drink,
    load_shedding_commands.Lighten,
    camp_commands.Camp,
    camp_commands.FillSkins,
    walking_commands.Wait,
    walking_commands.Move,
    walking_commands.Pace,
    lighting_commands.Light,
    lighting_commands.DouseLights,
    mapping_commands.ResumeMapping,
    formation_commands.SetDown,
    scout_commands.Scout,
    obstacle_commands.PourOil,
    trap_commands.SetSnare,
    formation_commands.Reorder,
    mapping_commands.NameMapper,
    scout_commands.SendScout,
    reactions.SetPolicy,
    order_commands.SetRole,
    order_commands.SetDrill,
    loot_commands.TakeOne,
    inventory_commands.Use,
    inventory_commands.Stow,
    inventory_commands.GiveToMember,
    inventory_commands.DropItem,
    stable_commands.LoadAnimals,
    strongbox_commands.Fetch,
    sealed_in_commands.GiveUpForLost,
]

AT_HOME: list[type[Command]] = [
    town_commands.Rest,
    town_commands.Restock,
    readiness_commands.MakeReady,
    load_shedding_commands.Lighten,
    town_commands.Delve,
    market_commands.SellSpoils,
    stable_commands.Provision,
    town_commands.Roam,
    service_commands.Recruit,
    service_commands.BuyDrinks,
    town_commands.Lodge,
    magic_item_commands.Decipher,
    relic_commands.TryRelic,
    magic_item_commands.Invoke,
    magic_item_commands.Drink,
    town_commands.Retire,
    market_commands.Buy,
    rearming_commands.Rearm,
    market_commands.Sell,
    strongbox_commands.Store,
    strongbox_commands.Fetch,
    strongbox_commands.WithdrawSilver,
    stable_commands.BuyAnimal,
    stable_commands.SellAnimal,
    stable_commands.LoadAnimals,
    service_commands.Hire,
    service_commands.Dismiss,
    service_commands.BuyCure,
    service_commands.ConsultSage,
    formation_commands.Reorder,
    reactions.SetPolicy,
    order_commands.SetRole,
    order_commands.SetDrill,
    inventory_commands.Stow,
    inventory_commands.GiveToMember,
]
ABROAD: list[type[Command]] = [
    travel_commands.AbandonToMove,
    travel_commands.GoIn,
    travel_commands.RegionTravel,
    travel_commands.ReturnToTown,
    travel_commands.Forage,
    travel_commands.CampOutdoors,
    magic_item_commands.Decipher,
    relic_commands.TryRelic,
    magic_item_commands.Invoke,
    magic_item_commands.Drink,
    load_shedding_commands.Lighten,
    travel_commands.RegionStep,
    formation_commands.Carry,
    formation_commands.Reorder,
    reactions.SetPolicy,
    order_commands.SetRole,
    order_commands.SetDrill,
    strongbox_commands.Fetch,
    stable_commands.LoadAnimals,
    inventory_commands.Use,
    inventory_commands.Stow,
    inventory_commands.GiveToMember,
    travel_commands.AbandonItem,
]
_UNDERGROUND_ONLY = (
    collect_commands.Collect,
    auto_walk_commands.GoHome,
    auto_walk_commands.Explore,
    study_commands.Study,
    camp_commands.Camp,
    lighting_commands.Light,
    darkness_commands.WaitToDry,
    darkness_commands.GoDark,
    mapping_commands.ResumeMapping,
    sealed_in_commands.GiveUpForLost,
)
OUTDOORS = [
    travel_commands.LeaveEncounter,
    travel_commands.Dismount,
    *(kind for kind in EXPLORING if kind not in _UNDERGROUND_ONLY),
]


class Exploring(Tagged, Decision, tag="exploring"):
    """What to do next on a level, outside a fight."""

    def commands(self, ctx: Context) -> list[type[Command]]:
        trading = shop_commands.AT_A_SHOP if dealers.shop_in_reach(ctx) else []
        return [*(OUTDOORS if ctx.site.outdoors else EXPLORING), *trading, *ctx.rules.explore_commands()]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.exploring")

    def mode(self) -> str:
        return "explore"


class AtHome(Tagged, Decision, tag="at-home"):
    """What to do next in town."""

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [*ctx.rules.home_commands(), *AT_HOME]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.home")

    def mode(self) -> str:
        return "home"


class Abroad(Tagged, Decision, tag="abroad"):
    """What to do next on the region map."""

    def commands(self, ctx: Context) -> list[type[Command]]:
        return [*ABROAD, *ctx.rules.camp_commands()]

    def prompt(self, ctx: Context) -> Phrase:
        return say("prompt.abroad")

    def mode(self) -> str:
        return "region"
