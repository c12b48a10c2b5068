"""Rule `d12.first-aid`: pointing out who could tend the dying in a fight."""

from crawler.core.geometry import distance
from crawler.engine.combat import fights
from crawler.engine.creatures import conditions
from crawler.engine.items import inventory
from crawler.engine.model.context import Context
from crawler.engine.model.once_only import entry
from crawler.rules.d12.characters import sheets
from crawler.rules.d12.combat import phases, wounds
from crawler.rules.d12.tables import tables_of


def call_for_a_medic(ctx: Context) -> None:
    """Say once who could tend each of the dying, and give that member the party's first move."""
    fight = fights.current(ctx)
    combat = tables_of(ctx).combat
    for patient in ctx.state.party:
        name = entry("dying", patient.id)
        if not conditions.has_condition(patient, wounds.DYING):
            fight.stopped_for = [other for other in fight.stopped_for if other != name]
            continue
        medics = [
            who
            for who in ctx.walkers
            if ctx.takes_orders(who) and not sheets.round_state(who).done
            if all(
                inventory.find_kind([who, patient], needed) for needed in (combat.aid_tools, combat.aid_kit)
            )
        ]
        if medics and name not in fight.stopped_for and patient.site == ctx.state.site and not patient.death:
            fight.stopped_for.append(name)
            medic = min(medics, key=lambda who: distance(who.at, patient.at))
            phases.phases_of(ctx).chosen = medic.id
            ctx.emit(
                "d12.needs_aid",
                rule="d12.first-aid",
                tone="warning",
                alert=True,
                who=medic.name,
                patient=patient.name,
            )
