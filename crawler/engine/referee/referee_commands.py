"""The referee's commands, by verb. They are accepted beside any decision."""

from crawler.engine.model.command import Command
from crawler.engine.referee import (
    creature_commands,
    ruling_commands,
    setting_commands,
    sheet_commands,
    story_commands,
    world_commands,
)

PREFIX = "ref."

VERBS: dict[str, type[Command]] = {
    str(kind.__struct_config__.tag): kind
    for kind in (
        setting_commands.SetMode,
        setting_commands.SetDice,
        setting_commands.SetOption,
        world_commands.SpawnMonsters,
        world_commands.Teleport,
        world_commands.AdvanceClock,
        creature_commands.GiveItem,
        creature_commands.WoundCreature,
        creature_commands.HealCreature,
        creature_commands.SetCondition,
        ruling_commands.CallForRoll,
        ruling_commands.RollDice,
        ruling_commands.GiveBonus,
        ruling_commands.Narrate,
        ruling_commands.PriceDeed,
        sheet_commands.Award,
        sheet_commands.EditSheet,
        story_commands.SetDoor,
        story_commands.SetFlag,
        story_commands.SetStanding,
    )
}
