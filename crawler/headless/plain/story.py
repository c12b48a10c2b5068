"""An ending and the company's career, read out as the screen's pages tell them."""

from crawler.frontend.career import career
from crawler.headless.plain.game import PlainGame
from crawler.text.catalogue import t
from crawler.text.story import Ending


def say_ending(game: PlainGame, ending: Ending) -> None:
    console = game.console
    console.say(t("story.ending", title=ending.title), *ending.paragraphs)
    if ending.consequences:
        console.say(t("story.consequences") + ":", *(line.text for line in ending.consequences))
    say_career(game)
    console.say(t("ending.play_on"), t("career.plain_export"))


def say_career(game: PlainGame) -> None:
    summary = career(game.session)
    game.console.say(t("career.title") + ":", *summary.deeds)
    for fate in summary.fates:
        # Their warning was told when they died.
        game.console.say(" ".join(fate.lines[:-1] if fate.is_dead else fate.lines))
    game.console.say(t("career.plain_records"))
