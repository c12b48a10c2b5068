"""What a game in progress could take from a newer edition of its adventure, worked out before it does."""

from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property

from crawler.authoring import checking
from crawler.authoring.updating import sources
from crawler.authoring.updating.merging import Merged, Merger, levels_by_id
from crawler.content.adventure import Adventure
from crawler.core.errors import InputError, PhraseError
from crawler.core.records import copy_of
from crawler.engine import game
from crawler.engine.model.context import Context
from crawler.files.locations import without_folders
from crawler.session import luggage, save_checks
from crawler.session.session import BAD_STATE_ERRORS, Session
from crawler.text.catalogue import t

MOST_TRIED_SINGLY = 12
"""Each try checks the whole adventure. More changed levels are taken together or not at all."""


@dataclass
class Proposal:
    source: str
    version: str
    adventure: Adventure
    taken: list[str]
    left: list[str]

    def lines(self, *, done: bool) -> list[str]:
        """The whole of it in words, before or after it is taken."""
        source = (
            t("update.with_version", path=self.source, version=self.version) if self.version else self.source
        )
        if not self.taken and not self.left:
            return [t("update.same", source=source)]
        lines = [t("update.nothing", source=source)]
        if self.taken:
            lines = [t("update.took" if done else "update.can_take", source=source)]
        lines += [t("update.point", text=line) for line in self.taken]
        if self.left:
            lines += [t("update.stays"), *(t("update.point", text=line) for line in self.left)]
        return lines


def propose(session: Session, asked: str = "") -> Proposal:
    """Changes nothing. Raises `InputError` if there is no sound edition to compare the game with."""
    if session.over:
        raise InputError(t("update.over"))
    if session.ctx.state.course:
        raise InputError(t("update.lesson"))
    path, new = sources.find(session, asked)
    merged = _Trial(session, new).most_that_fits()
    return Proposal(without_folders(str(path)), new.version, merged.adventure, merged.taken, merged.left)


def _fault_keys(adventure: Adventure) -> set[tuple[object, ...]]:
    """What `check` finds, with each level known by its id, since its place in the list may differ."""
    levels = list(levels_by_id(adventure))
    faults: set[tuple[object, ...]] = set()
    for finding in checking.examine(adventure):
        match finding.key:
            case ("levels", int(index), *rest):
                faults.add((finding.code, levels[index], *rest))
            case key:
                faults.add((finding.code, *key))
    return faults


class _Trial:
    """Tries merged adventures against a copy of the game."""

    def __init__(self, session: Session, new: Adventure) -> None:
        self.session = session
        self.merger = Merger(session.ctx, new)

    def most_that_fits(self) -> Merged:
        merger = self.merger
        everything = merger.merge(merger.replaceable)
        if self._fits(everything.adventure):
            return everything
        best = merger.merge([])
        if not self._fits(best.adventure):
            best = merger.merge([], with_content=False)
            return best if self._fits(best.adventure) else Merged(merger.old, left=[t("update.left.all")])
        replacing: list[str] = []
        if len(merger.replaceable) <= MOST_TRIED_SINGLY:
            for name in merger.replaceable:
                more = merger.merge([*replacing, name])
                if self._fits(more.adventure):
                    replacing.append(name)
                    best = more
        return best

    @cached_property
    def _known_faults(self) -> set[tuple[object, ...]]:
        return _fault_keys(self.merger.old) | _fault_keys(self.merger.new)

    def _fits(self, adventure: Adventure) -> bool:
        """Whether a save of it would open, and the joining has made no fault that neither edition has."""
        ctx = self.session.ctx
        if adventure == ctx.adventure:
            return True
        # The check of a save takes out any id that is not defined, so it is given a copy.
        copy = deepcopy(adventure)
        try:
            trial = game.resume(
                copy_of(ctx.state), luggage.rule_set(ctx.rules.id, copy, ctx.state.luggage), copy
            )
            save_checks.check(replace(self.session, ctx=trial))
        except (InputError, PhraseError, *BAD_STATE_ERRORS):
            return False
        if not _known_ground_stays(ctx, trial):
            return False
        return adventure == self.merger.new or _fault_keys(adventure) <= self._known_faults


def _known_ground_stays(old: Context, new: Context) -> bool:
    """Whether the way in, the visited levels, and the stairs that join those or lead out are unchanged."""
    if next(iter(old.sites)) != next(iter(new.sites)):
        return False
    for name in old.state.sites:
        was = old.sites[name]
        now = new.sites[name]
        if was.cells != now.cells or was.start != now.start:
            return False
        for at, landing in was.stairs.items():
            is_known = landing[0] in old.state.sites if landing else at == was.start
            if is_known and now.stairs.get(at) != landing:
                return False
    return True
