"""`map`: the level as text, with the names of the places on it."""

from crawler.frontend import maps
from crawler.frontend.places import places
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import t


def _draw(game: PlainGame, level_id: str = "") -> None:
    game.console.say_verbatim(*maps.text_map(game.session, level_id).rows)
    if signs := maps.text_legend(game.session, level_id):
        game.console.say_verbatim(t("plain.pair", name=t("notebook.legend"), text="; ".join(signs)))


def say_map(game: PlainGame) -> None:
    """In town it gives every level that has been visited."""
    session = game.session
    console = game.console
    now = game.now.situation
    levels = maps.visited_levels(session)
    if not now.in_town:
        _draw(game)
        levels = [level for level in levels if now.on_a_map and level.id == now.level_id]
    elif not levels:
        console.say(t("places.none"))
    for level in levels:
        if now.in_town:
            _draw(game, level.id)
        found = places(session, level)
        for heading, kinds in (
            (level.name, ("stairs", "room")),
            (t("places.notes"), ("note",)),
            (t("places.leads"), ("lead",)),
        ):
            if names := [place.name for place in found if place.kind in kinds]:
                console.say(t("plain.pair", name=heading, text="; ".join(names)))
