"""What it costs in a fight to handle things: doors, items, a crossbow, the contents of a pack."""

from crawler.core.phrase import Phrase, say
from crawler.core.records import Tagged
from crawler.engine.items import inventory
from crawler.engine.model.command import Refused
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step
from crawler.rules.lotfp.characters import sheets
from crawler.rules.lotfp.combat import attack_plans, wrestling_holds


def price(ctx: Context, who: Creature, action: str) -> Phrase:
    """A door costs one step, and any other of the engine's actions the whole round."""
    wrestling_holds.check_not_held(who)
    if action != "door":
        return say("detail.takes_round")
    if not attack_plans.steps_left(ctx, who):
        raise Refused("no_move_left", who=who.name)
    return say("detail.takes_step")


def pay(ctx: Context, who: Creature, action: str) -> None:
    wrestling_holds.let_go(ctx, who)
    if action == "door":
        sheets.spend_step(who)
    else:
        sheets.spend_round(who)
    if action == "cast":
        # Rule `magic.round`: even the hasted cast only once.
        sheets.round_state(who).fumbled = True


def reload(ctx: Context, who: Creature) -> None:
    """Rule `gear.tables`: spends one of the rounds that a crossbow needs."""
    sheets.round_state(who).reloading -= 1
    sheets.spend_round(who)
    ctx.emit("fight.reloads", rule="gear.tables", tone="quiet", who=who.name)


def rummage(ctx: Context, who: Creature) -> None:
    """Rule `fight.item`: spends one round of the search, and takes the item in hand after the last."""
    state = sheets.round_state(who)
    state.acted = True
    state.aiming = 0
    state.rummaging -= 1
    if state.rummaging:
        return
    if found := inventory.find_item([who], state.seeking):
        _, item = found
        taken = inventory.take_in_hand(ctx, who, who.items, item)
        ctx.emit("fight.finds", rule="fight.item", who=who.name, item=inventory.name_of(ctx, taken))


class EndTurn(Tagged, Step, tag="lotfp.end-turn"):
    """Uses up the round of someone whom the game has played, even if they only walked."""

    who: int

    def run(self, ctx: Context) -> None:
        sheets.round_state(ctx.creature(self.who)).acted = True
