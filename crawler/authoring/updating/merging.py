"""Joining a newer adventure to the one being played. What the party has met takes only the new words."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import asdict, replace

from crawler.authoring.updating.wording import passages_changed, reworded
from crawler.content.adventure import Adventure, Level, Place
from crawler.content.region import Region
from crawler.core.records import to_plain
from crawler.engine.model.context import Context
from crawler.text.catalogue import t
from crawler.world.level import Site
from crawler.world.region import lay_out

_TAKEN_WHOLE = ("format", "packs", "party_level", "title", "town")
"""A saved game holds nothing that was made from these."""
_MERGED_APART = ("levels", "region")


@dataclass
class Merged:
    adventure: Adventure
    taken: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)
    """Like `taken`, these are sentences for the player, and name nothing that the party has not found."""


def levels_by_id(adventure: Adventure) -> dict[str, Level]:
    return {level.id or str(number): level for number, level in enumerate(adventure.levels, 1)}


def _strings_in(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from value
        for inner in value.values():
            yield from _strings_in(inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _strings_in(inner)


class Merger:
    def __init__(self, ctx: Context, new: Adventure) -> None:
        self.ctx = ctx
        self.old = ctx.adventure
        self.new = new
        self.old_levels = levels_by_id(self.old)
        self.new_levels = levels_by_id(new)
        self.new_sites, self.new_land = lay_out(new)
        self.in_play = set(_strings_in(to_plain(ctx.state)))
        """Every id that the saved game mentions is among these."""
        self.replaceable = [
            name
            for name in self.new_levels | self.old_levels
            if name not in ctx.state.sites and self.old_levels.get(name) != self.new_levels.get(name)
        ]
        """The unvisited levels that have been changed, added or removed."""

    def merge(self, replacing: Collection[str], *, with_content: bool = True) -> Merged:
        """Takes these levels whole, and the others' words. The result may not hold together."""
        merged = Merged(self.old)
        fields = self._top_fields(merged, with_content=with_content)
        levels = self._levels(merged, replacing)
        region = self._region(merged, {level.id or str(n) for n, level in enumerate(levels, 1)})
        merged.adventure = replace(self.old, **fields, levels=levels, region=region)
        return merged

    def _top_fields(self, merged: Merged, *, with_content: bool) -> dict[str, Any]:
        bare = replace(self.old, levels=[], region=None)
        with_words = reworded(bare, self.new)
        if passages := passages_changed(bare, with_words):
            merged.taken.append(t("update.taken.words", n=passages))
        fields = {key: value for key, value in asdict(with_words).items() if key not in _MERGED_APART}
        for key, old in fields.items():
            new = getattr(self.new, key)
            what = key.replace("_", " ")
            if old == new:
                continue
            if key in _TAKEN_WHOLE and with_content:
                fields[key] = new
                merged.taken.append(t("update.taken.whole", what=what))
            elif isinstance(old, dict) and key != "rules" and with_content:
                fields[key] = self._table(merged, what, old, new)
            else:
                merged.left.append(t("update.left.whole", what=what))
        return fields

    def _table(self, merged: Merged, what: str, old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
        """Items, monsters or the like. One that the author has removed stays, as something may name it."""
        changed = [name for name in new if new[name] != old.get(name)]
        defined = {*old, *getattr(self.ctx.things, what, ())}
        met = {name for name in changed if name in self.in_play and name in defined}
        if len(changed) > len(met):
            merged.taken.append(t("update.taken.table", what=what, n=len(changed) - len(met)))
        if met:
            merged.left.append(t("update.left.table", what=what, n=len(met)))
        return old | {name: new[name] for name in changed if name not in met}

    def _levels(self, merged: Merged, replacing: Collection[str]) -> list[Level]:
        order = list(self.new_levels)
        for position, name in enumerate(self.old_levels):
            if name not in self.new_levels:
                order.insert(position, name)
        levels: list[Level] = []
        for name in order:
            level = self.new_levels.get(name) if name in replacing else self._kept_level(merged, name)
            if level:
                keeps_its_id = (level.id or str(len(levels) + 1)) == name
                levels.append(level if keeps_its_id else replace(level, id=name))
        added = sum(name not in self.old_levels for name in replacing)
        removed = sum(name not in self.new_levels for name in replacing)
        counts = {"redrawn": len(replacing) - added - removed, "added": added, "removed": removed}
        merged.taken += [t(f"update.taken.{key}", n=n) for key, n in counts.items() if n]
        if len(replacing) < len(self.replaceable):
            merged.left.append(t("update.left.misfits", n=len(self.replaceable) - len(replacing)))
        return levels

    def _kept_level(self, merged: Merged, name: str) -> Level | None:
        old = self.old_levels.get(name)
        new = self.new_levels.get(name)
        if not old:
            return None
        level = _reworded_level(self.ctx.sites[name], self.new_sites[name]) if new else old
        is_visited = name in self.ctx.state.sites
        called = (level.name or t("update.level", id=name)) if is_visited else t("update.unvisited")
        if passages := passages_changed(old, level):
            merged.taken.append(t("update.taken.level_words", level=called, n=passages))
        if is_visited and level != new:
            merged.left.append(t("update.left.visited", level=called))
        return level

    def _region(self, merged: Merged, level_ids: set[str]) -> Region | None:
        old = self.old.region
        new = self.new.region
        if old == new:
            return old
        if new and self._region_fits() and all(site.level in level_ids for site in new.sites.values()):
            merged.taken.append(t("update.taken.whole", what="region"))
            return new
        region = reworded(old, new)
        if passages := passages_changed(old, region):
            merged.taken.append(t("update.taken.words", n=passages))
        if region != new:
            merged.left.append(t("update.left.whole", what="region"))
        return region

    def _region_fits(self) -> bool:
        """Whether the new region can replace the old.

        The town and every old site must be where they were, and the party not out among them.
        """
        old = self.ctx.land
        new = self.new_land
        if not old or not new or self.ctx.state.abroad:
            return False
        is_same_size = list(map(len, old.rows)) == list(map(len, new.rows))
        sites_stay = all(new.door_of(site.level) == at for at, site in old.sites.items())
        return is_same_size and old.town == new.town and sites_stay


def _reworded_level(old: Site, new: Site) -> Level:
    """A level with no id is known by its number, which may have passed to another level altogether."""
    was = old.level
    now = new.level
    alike = [key for key, place in was.legend.items() if _same_name(place, now.legend.get(key))]
    if not (was.id or alike or old.cells == new.cells or (was.name and was.name == now.name)):
        return was
    # Likewise the author may have lettered the rooms afresh. An entry must have kept its cells or its name.
    legend = {
        key: place
        for key, place in now.legend.items()
        if key in alike or old.marks.get(key) == new.marks.get(key)
    }
    return reworded(was, replace(now, legend=legend))


def _same_name(old: Place, new: Place | None) -> bool:
    was = old.room or old.feature
    now = (new.room or new.feature) if new else None
    return bool(was and now and was.name == now.name)
