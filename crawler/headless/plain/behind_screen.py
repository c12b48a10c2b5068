"""`ref key`, `ref coming` and `ref players`: the referee's own pages, read out."""

from crawler.frontend import behind_screen
from crawler.frontend.behind_screen import RefereePage
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import t


def _lines(page: RefereePage) -> list[str]:
    told = [t("behind.aloud", text=line.text) if line.is_read_aloud else line.text for line in page.lines]
    return [f"{page.title}:", *told]


def _read(game: PlainGame, *names: str) -> None:
    game.live.mark_assisted()
    pages = game.live.behind_screen.pages(game.session)
    lines = [line for name in names if name in pages for line in _lines(pages[name])]
    game.console.say_in_pages(lines or [t("behind.nothing_keyed")])


def read_key(game: PlainGame, _: str) -> None:
    _read(game, "journey", "room", "monsters", "level")


def read_what_is_coming(game: PlainGame, _: str) -> None:
    _read(game, "journey", "coming")


def tell_of_players_screen(game: PlainGame, _: str) -> None:
    game.console.say_verbatim(*_lines(behind_screen.players_screen(game.live.autosaver.path)))
