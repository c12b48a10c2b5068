"""Changing how the game is run: its modes, its options, and the dice that are set in advance."""

from typing import Annotated, ClassVar

from msgspec import Meta

from crawler.core.dice import MOST_SIDES, parse_dice
from crawler.core.phrase import Phrase, listed, say
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.referee_state import SetDie, TableDice
from crawler.engine.referee.base_commands import SettingChange


class SetMode(SettingChange, tag="ref.mode"):
    stepping: bool | None = None
    puppets: bool | None = None
    table_dice: TableDice | None = None

    def _changes(self) -> dict[str, bool | str]:
        given = {name: getattr(self, name) for name in self.__struct_fields__}
        return {name: value for name, value in given.items() if value is not None}

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if not self._changes():
            raise Refused("no_such_choice")
        # The answers given so far belong to the rolls that the present setting asks for.
        if self.table_dice not in (None, "off") and ctx.decision and ctx.decision.mode() == "dice":
            raise Refused("answer_first")

    def describe(self, ctx: Context) -> Phrase:
        changes = (say(f"deed.{name}.{str(value).lower()}") for name, value in self._changes().items())
        return say("deed.mode", what=listed(changes))

    def act(self, ctx: Context) -> None:
        for name, value in self._changes().items():
            setattr(ctx.state.referee, name, value)


class SetDice(SettingChange, tag="ref.dice"):
    """The faces of the next dice, in place of any set before for the same `purpose`.

    With no faces, the dice for that purpose are free again, and with no purpose either, all of them are.
    """

    is_private: ClassVar[bool] = True
    faces: Annotated[list[Annotated[int, Meta(ge=1, le=MOST_SIDES)]], Meta(max_length=100)] = []
    sides: Annotated[int, Meta(ge=0, le=MOST_SIDES)] = 0
    secret: bool = False
    purpose: str = ""

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        if ctx.decision and ctx.decision.mode() == "dice":
            raise Refused("answer_first")
        purposes = ctx.rules.tables.die_purposes
        if self.purpose and self.purpose not in purposes:
            raise Refused("no_such_purpose", name=self.purpose, purposes=listed(purposes))
        sides = self.sides
        if self.purpose and purposes[self.purpose].dice:
            sides = parse_dice(purposes[self.purpose].dice).sides
            if self.sides not in (0, sides):
                raise Refused("other_die", sides=sides)
        if sides and any(face > sides for face in self.faces):
            raise Refused("faces", n=len(self.faces), sides=sides)

    def describe(self, ctx: Context) -> Phrase:
        faces = listed(map(str, self.faces))
        if self.purpose:
            name = ctx.rules.tables.die_purposes[self.purpose].name
            return say("deed.purpose" if faces else "deed.purpose_freed", name=name, faces=faces)
        key = "deed.secret_dice" if self.secret else "deed.dice"
        if not self.faces:
            key = "deed.dice_freed"
        die = f"d{self.sides}" if self.sides else say("deed.any_die")
        return say(key, die=die, faces=faces)

    def act(self, ctx: Context) -> None:
        referee = ctx.state.referee
        kept = []
        if self.faces or self.purpose:
            kept = [die for die in referee.set_dice if die.purpose != self.purpose]
        referee.set_dice = kept + [SetDie(face, self.sides, self.secret, self.purpose) for face in self.faces]


class SetOption(SettingChange, tag="ref.option"):
    name: str
    value: str

    def check(self, ctx: Context) -> None:
        super().check(ctx)
        option = (ctx.tuning.options | ctx.rules.tables.options).get(self.name)
        if not option or self.value not in option.values or self.name == "ironman":
            raise Refused("no_such_option", name=self.name, value=self.value)
        if ctx.decision and ctx.decision.mode() == "dice":
            raise Refused("answer_first")

    def describe(self, ctx: Context) -> Phrase:
        return say("deed.option", name=self.name, value=self.value)

    def act(self, ctx: Context) -> None:
        ctx.state.options[self.name] = self.value
