"""The checks of play: whether an adventure that loads can be finished, and is fair.

Start at `examine` below, which runs each check. Most of them ask `reachability.py` where the party can get
to, which `solver.py` works out from the rules in `scripts.py`.
"""

from crawler.authoring.checking import (
    balance,
    barriers,
    flags,
    mistakes,
    one_way_doors,
    placement,
    spending,
    stairs,
    traps,
    unreachable,
    walling,
)
from crawler.authoring.checking.aftermath import Aftermath
from crawler.authoring.checking.checked_adventure import CheckedAdventure
from crawler.authoring.checking.level_sizes import measure_levels
from crawler.authoring.checking.reachability import Reachability
from crawler.authoring.findings import Finding
from crawler.content.adventure import Adventure
from crawler.text.catalogue import reason
from crawler.world.level_reading import MapError

__all__ = ["examine", "measure_levels"]


def examine(adventure: Adventure) -> list[Finding]:
    """Runs every check, and lists errors before warnings. All the adventure's references must resolve."""
    try:
        checked = CheckedAdventure(adventure)
    except MapError as fault:
        return [Finding("error", "layout", reason(fault), fault.key)]
    reach = Reachability(checked)
    aftermath = Aftermath(reach)
    found = [
        *placement.check(reach),
        *unreachable.check(reach),
        *stairs.check(reach),
        *barriers.check(reach),
        *walling.check(reach, aftermath),
        *one_way_doors.check(reach, aftermath),
        *spending.check(reach, aftermath),
        *flags.check(reach),
        *traps.check(reach),
        *balance.check(checked),
        *mistakes.check(checked),
    ]
    return sorted(dict.fromkeys(found), key=lambda finding: finding.severity != "error")
