"""Setting traps off."""

from crawler.core.clock import TURN
from crawler.core.geometry import Pos
from crawler.core.phrase import say
from crawler.core.records import Tagged
from crawler.engine.creatures import traits
from crawler.engine.dungeon import secrets
from crawler.engine.effects.applying import Apply
from crawler.engine.map import mapping
from crawler.engine.model.condition import FOREVER
from crawler.engine.model.consequences import Origin
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.steps import Step


def is_armed(ctx: Context, at: Pos) -> bool:
    return bool(secrets.trap_at(ctx, at)) and ctx.here.safe_until.get(at, 0) <= ctx.state.clock


def discharge(ctx: Context, at: Pos) -> None:
    """The trap has gone off. One that resets is harmless for a while, so the file can follow."""
    trap = secrets.trap_at(ctx, at)
    assert trap
    known = mapping.annotate(ctx, at)
    known.trap = "armed" if trap.resets else "safe"
    known.trap_text = trap.name
    known.firm = trap.trigger != "step"
    reset = ctx.state.clock + ctx.tuning.trap_reset_turns * TURN
    ctx.here.safe_until[at] = reset if trap.resets else FOREVER


def make_safe(ctx: Context, at: Pos) -> None:
    """Put a trap out of action for good."""
    ctx.here.safe_until[at] = FOREVER
    mapping.annotate(ctx, at).trap = "safe"


def disturb(ctx: Context, at: Pos, trigger: str, who: Creature) -> bool:
    """Someone steps on, opens or takes from a cell. True if that sets a trap off."""
    if trigger == "step":
        movers = [who] if ctx.state.fight else ctx.walkers
        if all(traits.has(ctx, mover, "hovers") for mover in movers):
            return False
    trap = secrets.trap_at(ctx, at)
    if not trap or trap.trigger != trigger or not is_armed(ctx, at):
        _note_that_nothing_happened(ctx, at, trigger)
        return False
    discharge(ctx, at)
    for member in ctx.company:
        member.last_clue = ctx.site.place(at).clue or trap.clue
    ctx.emit("trap.springs", rule="trap.trigger", tone="danger", alert=True, who=who.name, text=trap.text)
    cause = say("name.one", name=trap.name)
    ctx.push(Apply(trap.effects, who.id, at, cause, Origin.TRAP), ForgetClue())
    return True


def _note_that_nothing_happened(ctx: Context, at: Pos, trigger: str) -> None:
    known = mapping.note(ctx, at)
    if not known.clue or known.trap:
        return
    if trigger == "step":
        known.firm = True
    # Lifting something off a suspect flagstone says nothing of the flagstone.
    if trigger == _natural_trigger(ctx, at) and (known.firm or trigger == "open"):
        known.tested = True


def _natural_trigger(ctx: Context, at: Pos) -> str:
    """The action that puts a clue here to the test."""
    known = mapping.note(ctx, at)
    if known.chest or known.feature or ctx.site.place(at).door:
        return "open"
    return "take" if known.pile else "step"


class ForgetClue(Tagged, Step, tag="forget-clue"):
    """Clears a trap's clue from those who survived it. The fallen keep it, for their epitaph."""

    def run(self, ctx: Context) -> None:
        doomed = {entry.target for entry in ctx.state.ledger}
        for who in ctx.walkers:
            if who.id not in doomed:
                who.last_clue = ""
