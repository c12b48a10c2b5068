"""A spell taking effect, and what those who saw it make of that."""

from crawler.core.phrase import say
from crawler.core.records import Tagged
from crawler.engine.combat import fights
from crawler.engine.creatures import conditions, traits
from crawler.engine.effects.applying import Apply
from crawler.engine.magic import aiming
from crawler.engine.magic.aiming import AimedSpell
from crawler.engine.map import lighting
from crawler.engine.model.band import BandMemory
from crawler.engine.model.consequences import Origin
from crawler.engine.model.context import Context
from crawler.engine.model.creature import Creature
from crawler.engine.model.fight_state import Fight
from crawler.engine.model.steps import Step
from crawler.engine.monsters import monsters


def take_effect(ctx: Context, aimed: AimedSpell) -> None:
    """Queue an aimed spell's effects. Those whom it attacks turn hostile."""
    caster = aimed.caster
    way = aimed.way
    source = aimed.source
    if aimed.target and not ctx.find(aimed.target.id):
        # A wanderer can leave the level while the words are being said.
        aimed = aimed._replace(target=None)
    name = ctx.things.spells[source.spell].name
    cause = (
        name if caster.is_hero else say("name.spell_of", who=fights.name_of_killer(ctx, caster), spell=name)
    )
    if ctx.state.fight:
        source.grace = ctx.rules.spell_grace
    victims = aiming.choose_victims(ctx, aimed) if way.effects else []
    steps: list[Step] = [Apply(way.effects, who.id, who.at, cause, Origin.SPELL, source) for who in victims]
    steps.append(Apply(way.once, caster.id, aimed.at, cause, Origin.SPELL, source))
    if attacked := aiming.those_attacked(ctx, aimed):
        conditions.cure_all_with(ctx, caster, "peaceful")
        bands = [ctx.band(band) for band in dict.fromkeys(who.band for who in attacked if not who.is_hero)]
        for band in bands:
            fights.note_first_blow(ctx, band)
            band.attitude = "hostile"
        if ctx.state.fight:
            fights.reveal_attacker(ctx, caster)
        else:
            steps += [Provoke(band.id) for band in bands]
    if ctx.on_a_map and caster.is_hero and not way.covert:
        _be_seen(ctx, caster)
    ctx.push(*steps)


def _be_seen(ctx: Context, caster: Creature) -> None:
    """Casting is obvious, so the caster comes out of hiding and unaware bands in sight notice."""
    caster.hidden = False
    in_line = lighting.line_of_sight(ctx, caster.at)
    for band in monsters.bands_here(ctx):
        watchers = (one for one in ctx.members(band) if not traits.is_hidden_from(ctx, caster, one))
        if band.unaware and any(in_line.covers(one.at) for one in watchers):
            band.unaware = band.met = False
            band.remember(BandMemory.NOTICED_PARTY)
            ctx.emit("magic.obvious", rule="magic.hands", tone="warning", who=caster.name)


class Provoke(Tagged, Step, tag="provoke"):
    """A spell cast on a band outside a fight starts one, if any of them are left to mind."""

    band: int

    def run(self, ctx: Context) -> None:
        band = next((band for band in monsters.bands_here(ctx) if band.id == self.band), None)
        if not band or not ctx.walkers:
            monsters.dismiss(ctx, [one for one in ctx.state.monsters if one.death])
        elif any(map(ctx.is_able, ctx.members(band))):
            fights.begin(ctx, band, "party")
        else:
            ctx.state.fight = Fight([band.id])
            fights.end(ctx)
