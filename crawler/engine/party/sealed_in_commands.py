"""Giving up a party that has no way out, so that the company can go on without it."""

from crawler.core.phrase import say
from crawler.engine.creatures import death
from crawler.engine.map import mapping, routes
from crawler.engine.model.command import Command, Quote, Refused
from crawler.engine.model.context import Context
from crawler.engine.town import succession
from crawler.world import terrain


class GiveUpForLost(Command, tag="retire"):
    """Rule `town.company`. It goes by what the party knows, so that the offer gives no secret door away."""

    def check(self, ctx: Context) -> None:
        if not routes.routes_home(ctx):
            return
        # A drop counts as a way home, though it may be too wide to climb.
        way = routes.way_home(ctx)
        if not way or mapping.known(ctx, way[0]) != terrain.DROP:
            raise Refused("not_sealed_in")

    def quote(self, ctx: Context) -> Quote:
        is_ironman = ctx.state.options["ironman"] == "on"
        return Quote(
            say("option.give_up_for_lost"),
            detail=[say("detail.game_ends" if is_ironman else "detail.company_goes_on")],
            rule="town.company",
            lasting_price=[say("detail.never_seen_again")],
        )

    def run(self, ctx: Context) -> None:
        for who in ctx.state.party:
            death.kill(ctx, who, say("name.sealed_in"), "town.company")
        succession.wipe(ctx)
