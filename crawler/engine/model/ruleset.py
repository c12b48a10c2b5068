"""What the engine asks of a rule set. It speaks of intent, never of armour class or saving throws."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Literal

from msgspec import Struct

from crawler.content.effects import Ability, Amount, Difficulty, School
from crawler.content.items import ItemKind
from crawler.content.monsters import MonsterKind
from crawler.content.pack import Pack
from crawler.content.spells import SpellKind
from crawler.content.tuning import Tuning
from crawler.core.dice import Streams
from crawler.core.geometry import Pos
from crawler.core.phrase import Phrase, Word
from crawler.core.rolls import Check, Roll, Term
from crawler.engine.model.band import Band
from crawler.engine.model.consequences import Consequence
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.engine.model.paper_sheet import PaperSheet, SheetFault, SheetWords
from crawler.engine.model.rule_answers import (
    CombatProfile,
    LearnedSpell,
    Load,
    LoadSheet,
    Repertoire,
    RollToCall,
    RoundPart,
    Section,
    Status,
    Study,
)
from crawler.engine.model.rule_tables import RuleTables

if TYPE_CHECKING:
    from crawler.engine.creatures.creation import Draft
    from crawler.engine.model.command import Command
    from crawler.engine.model.context import Context
    from crawler.engine.model.steps import Step

ActionKind = Literal["door", "use", "grab", "light", "fire", "hide", "cast"]
"""The things that can be done in a fight under any rule set, each of which sets their costs."""


class Challenge(Struct, frozen=True):
    """Something that a character tries, for the rule set to turn into a roll.

    `kind` is a skill, a danger to save against, or one of: find_trap, sense_magic, catch, force, lock,
    disarm, listen, parley, swim, find_water.
    """

    kind: str
    who: Creature
    difficulty: Difficulty = "normal"
    helper: bool = False
    crowbar: bool = False
    aids: list[Term] = []
    """In sixths for a skill, and in points on a d20 for a save."""


class RuleSet(ABC):
    id: ClassVar[str]
    tables_model: ClassVar[type[RuleTables]]
    spell_grace: ClassVar[int] = 0
    """Seconds by which a spell cast in a fight outlasts its duration, so that it gets its full rounds."""
    deed_rule: ClassVar[str] = ""
    """The rule that leaves the price of other deeds to the referee."""

    def __init__(self, tables: RuleTables, things: Pack, tuning: Tuning) -> None:
        self.tables = tables
        self.things = things
        self.tuning = tuning
        self.options: Mapping[str, str] = {}
        """The table options of the game that it is running."""

    def kind_of(self, item: Item) -> ItemKind:
        return self.things.items[item.kind]

    # Characters

    @abstractmethod
    def draft(self, dice: Streams, name: str, level: int = 1) -> Draft:
        """A new character, for the player to shape."""

    @abstractmethod
    def callings(self) -> list[str]:
        """The classes or paths that `quick_character` accepts."""

    @abstractmethod
    def top_level(self) -> int: ...

    @abstractmethod
    def quick_character(self, dice: Streams, name: str, calling: str, level: int = 1) -> Creature:
        """A character with every choice made sensibly, and equipped."""

    @abstractmethod
    def ready_party(self, level: int = 1) -> list[Creature]:
        """The ready-made party, equipped for its level. It is the same every time."""

    @abstractmethod
    def scores(self, who: Creature) -> dict[str, int]:
        """A character's own table of scores, by these rules' names for them. A lesson may write to it."""

    @abstractmethod
    def sheet_words(self) -> SheetWords:
        """The entries that these rules' sheets have, beyond those that every sheet has."""

    @abstractmethod
    def read_sheet(self, sheet: PaperSheet) -> Creature:
        """The character on a sheet whose ids are all among `sheet_words`, with no gear."""

    @abstractmethod
    def write_sheet(self, who: Creature) -> PaperSheet: ...

    @abstractmethod
    def sheet_faults(self, who: Creature) -> list[SheetFault]:
        """Why creation and advancement could not have given this character, if they could not."""

    def spell_lists(self, who: Creature) -> list[list[str]]:
        """Every list of spell ids that a character holds. They are the lists themselves, and not copies."""
        return [who.spells]

    @abstractmethod
    def level_gains(self, before: Creature, who: Creature) -> list[Phrase]:
        """What `who` has, apart from hit points, that the same character had not at a lower level."""

    @abstractmethod
    def still_to_choose(self, who: Creature) -> list[Phrase]:
        """What their levels have brought that they have not yet spent."""

    @abstractmethod
    def usual_callings(self) -> list[str]:
        """Those of a sound new party, in marching order."""

    @abstractmethod
    def follower(self, dice: Streams, name: str, level: int) -> Creature:
        """Someone with no calling and no gear. Level 0 is an ordinary person."""

    def upgrade(self, ctx: Context, who: Creature) -> None:
        """Give a character from an older save whatever the rules have gained since."""
        return

    def tags(self, who: Creature) -> list[str]:
        """What a member is, to a spell that cares."""
        return []

    @abstractmethod
    def title(self, who: Creature) -> Word:
        """A few letters for the party list."""

    def introduce(self, ctx: Context) -> None:
        """Log how the party was made, as a new game begins."""
        return

    def reserve(self, who: Creature) -> Word:
        """Anything else that they can run out of, in a few letters."""
        return ""

    @abstractmethod
    def describe(self, who: Creature) -> list[Section]: ...

    @abstractmethod
    def export(self, who: Creature) -> dict[str, Any]:
        """The sheet as JSON, for scripts."""

    # Things

    @abstractmethod
    def load(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature] = ()) -> Load:
        """How they would move with these items, and these companions on their back."""

    @abstractmethod
    def load_sheet(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature]) -> LoadSheet:
        """The working of `load`."""

    @abstractmethod
    def speeds(self) -> list[int]:
        """The feet a turn that a load can allow, other than none."""

    @abstractmethod
    def room(self, who: Creature, items: Sequence[Item], bodies: Sequence[Creature], speed: int) -> int:
        """How many more ordinary items they could take and still explore at this speed."""

    @abstractmethod
    def hands_needed(self, who: Creature, kind: ItemKind) -> int:
        """0 if they cannot use it at all."""

    def sells(self, kind: ItemKind) -> bool:
        return bool(kind.shop)

    @abstractmethod
    def ammunition(self, kind: ItemKind) -> str | None:
        """The item that a weapon shoots. Blank if it is thrown, and None if it is no missile at all."""

    @abstractmethod
    def item_facts(self, kind: ItemKind) -> list[Word]: ...

    @abstractmethod
    def room_taken(self, kind: ItemKind) -> float:
        """How many ordinary items one of these weighs as much as."""

    @abstractmethod
    def vocabulary(self) -> dict[str, list[str]]:
        """What content may say for an item's `weapon` and `armour`, and in a monster's `stats`."""

    # Rolls and harm

    @abstractmethod
    def challenge(self, ctx: Context, challenge: Challenge) -> Check | None:
        """The roll that settles it, or None if this character cannot try."""

    @abstractmethod
    def rolls_to_call(self) -> dict[str, RollToCall]: ...

    @abstractmethod
    def called_check(self, ctx: Context, who: Creature, roll: str, modifiers: list[Term]) -> Check:
        """One of `rolls_to_call`. The modifiers are in points on its own die, and high ones help."""

    @abstractmethod
    def hit_points(self, ctx: Context, dice: Amount, rule: str) -> tuple[int, list[Roll]]:
        """Neutral dice of damage or healing, in this rule set's hit points."""

    @abstractmethod
    def scale(self, pips: int) -> int:
        """Neutral points of damage, in this rule set's hit points."""

    @abstractmethod
    def fall_dice(self, feet: int) -> Amount: ...

    @abstractmethod
    def settle_hit_points(self, ctx: Context, who: Creature, changes: list[Consequence]) -> None:
        """Apply wounds and healing that land together, and decide who falls or dies."""

    @abstractmethod
    def weaken(
        self, ctx: Context, who: Creature, ability: Ability, points: int, cause: Word, permanent: bool
    ) -> None: ...

    @abstractmethod
    def restore(self, ctx: Context, who: Creature, ability: Ability, points: int) -> None:
        """Give back lost points, as far as there are any."""

    @abstractmethod
    def ability(self, who: Creature, ability: Ability) -> int:
        """The score, on a scale where 10 is ordinary."""

    @abstractmethod
    def edge(self, who: Creature, ability: Ability) -> int:
        """What an ability adds to plain labour, marching or haggling: 0 for an ordinary person."""

    @abstractmethod
    def ability_name(self, ability: Ability) -> Word:
        """What these rules call the score that stands for this ability."""

    @abstractmethod
    def age(self, who: Creature) -> int:
        """A member's age in years."""

    @abstractmethod
    def feel_the_years(self, ctx: Context, who: Creature, years: int, cause: Word) -> None:
        """Apply the effects of having just grown older by so many years."""

    @abstractmethod
    def rest(self, ctx: Context, who: Creature, day: int, comfortable: bool) -> None:
        """Recover in safety. `day` counts full days of unbroken rest, and is 0 for a night's sleep."""

    @abstractmethod
    def days_to_heal(self, who: Creature, comfortable: bool, times: int) -> int:
        """The days of rest that they need with average luck, if rest heals so many times over."""

    def fluent(self, who: Creature, language: str) -> bool | None:
        """Whether they have a language without rolling. None leaves it to the dice."""
        return None

    def needs_rest(self, who: Creature) -> bool:
        return who.hp < who.max_hp

    def explore_commands(self) -> list[type[Command]]:
        """What it adds to the things that can be done while exploring."""
        return []

    def home_commands(self) -> list[type[Command]]:
        """What it adds to the things that can be done between expeditions."""
        return []

    def camp_commands(self) -> list[type[Command]]:
        """What it adds to the things that can be done on the region map."""
        return []

    def meeting_commands(self) -> list[type[Command]]:
        return []

    def warnings(self, ctx: Context) -> list[str | Phrase]:
        """What should be said before the party leaves town."""
        return []

    # Magic

    @abstractmethod
    def schools(self, who: Creature) -> list[School]:
        """The lists whose scrolls and wands they can use."""

    def reads_magic(self, who: Creature) -> bool:
        """Whether they make out any scroll with no spell to help."""
        return False

    def repertoire(self, ctx: Context, who: Creature) -> Repertoire | None:
        return None

    def prepare_command(self) -> Command | None:
        """What has every caster prepare their spells, if spells are prepared."""
        return None

    def study_after_rest(self, ctx: Context, until: int) -> Study | None:
        """What would be prepared on waking from a rest that lasts from now until then."""
        return None

    def waking_step(self) -> Step | None:
        """What carries that study out."""
        return None

    def learned_spells(self, who: Creature) -> list[LearnedSpell]:
        """The spells that they can cast without preparing them."""
        return []

    def learned_skills(self, who: Creature) -> list[LearnedSpell]:
        """The skills that they can use as a deed in a fight."""
        return []

    def fighting_weight(self, who: Creature, threat: float) -> float:
        """What they count for when two sides are compared. Only a member's wounds are allowed for."""
        return threat * who.hp / who.max_hp if who.is_hero else threat

    def wants_hands(self, who: Creature) -> int:
        """How many hands they would keep empty for their spells."""
        return 0

    def check_can_cast(self, ctx: Context, who: Creature) -> None:
        """Raise `Refused` if hands, load or wounds forbid it."""
        return

    def casting_check(self, ctx: Context, who: Creature, spell: SpellKind) -> Check | None:
        """The roll that a monster must make for its spell to work, if any."""
        return None

    # Monsters and fights

    @abstractmethod
    def monster(self, dice: Streams, kind: MonsterKind) -> Creature:
        """Its sheet and hit points. The engine gives it an id and a place."""

    @abstractmethod
    def foe_worth(self, kind: MonsterKind) -> int:
        """The experience for beating one."""

    @abstractmethod
    def printed_figures(self, kind: MonsterKind) -> Phrase:
        """The start of its stat line in a printed module."""

    def printed_attacks(self, kind: MonsterKind) -> list[str]:
        """The damage of each of its attacks, for the same line."""
        return [str(attack.damage) for attack in kind.attacks]

    def printed_hit_points(self, dice: Amount) -> Word:
        """What content's dice come to, for a referee at a table."""
        return dice

    @abstractmethod
    def printed_guide(self) -> list[Phrase]:
        """How to read these rules' figures in a printed module."""

    @abstractmethod
    def open_fight(self, ctx: Context, band: Band) -> None:
        """Set the fight's tracker and push its first step."""

    @abstractmethod
    def close_fight(self, ctx: Context) -> None:
        """Forget whatever lasts only as long as a fight."""

    @abstractmethod
    def combat_profile(self, who: Creature) -> CombatProfile: ...

    def has_acted(self, who: Creature) -> bool:
        """Whether their part in this round is over, where a round is taken in turns."""
        return True

    def is_held(self, who: Creature) -> bool:
        """Whether something stops them from running, though they can still act."""
        return False

    @abstractmethod
    def forfeit_round(self, ctx: Context) -> None:
        """Give up the rest of the party's round."""

    @abstractmethod
    def attack_damage(self, ctx: Context, monster: Creature) -> list[str]:
        """What each of a monster's attacks does, as a stat line would give it."""

    @abstractmethod
    def nerve(self, ctx: Context, morale: int) -> Check:
        """A morale check, passed by those who hold."""

    @abstractmethod
    def chase(self, ctx: Context, who: Creature, load: Load | None) -> Check:
        """One side's roll in a pursuit, where the higher total wins. Monsters have no load."""

    @abstractmethod
    def action_cost(self, ctx: Context, who: Creature, action: ActionKind) -> Phrase:
        """What it costs them in a fight. Raises `Refused` if they cannot pay."""

    @abstractmethod
    def pay_for_action(self, ctx: Context, who: Creature, action: ActionKind) -> None: ...

    @abstractmethod
    def deed_cost(self, who: Creature, actions: int) -> Phrase:
        """What a deed comes to that a referee prices at so many actions. Raises `Refused` if too dear."""

    @abstractmethod
    def pay_for_deed(self, who: Creature, actions: int) -> None: ...

    @abstractmethod
    def round_parts(self, ctx: Context) -> list[RoundPart]:
        """The parts of the present round, and who acts in each."""

    @abstractmethod
    def status(self, ctx: Context, who: Creature) -> Status: ...

    @abstractmethod
    def reach(self, ctx: Context, who: Creature, *, keeping: ActionKind | None = None) -> list[Pos]:
        """The cells they could still walk to this round, `keeping` enough for an action there."""

    @abstractmethod
    def award(self, ctx: Context, who: Creature, xp: int) -> None:
        """Bank experience, and gain any level it earns."""
