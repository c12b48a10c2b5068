"""What a scroll, potion, wand or book holds, and what it is called."""

from crawler.content.items import ItemKind, Relic
from crawler.content.pack import Pack
from crawler.core.dice import Streams
from crawler.core.phrase import Phrase, Word, listed, say
from crawler.engine.model.item import Item, ItemMagic


def charge(dice: Streams, kind: ItemKind, item: Item, *, known: bool = False) -> Item:
    """Fill a new item with the spells and charges that its kind holds."""
    if kind.magic and kind.magic.spells:
        charges = dice.total(kind.magic.charges, "spells")
        item.charm = ItemMagic(list(kind.magic.spells), kind.magic.level, charges, known=known)
    return charge_relic(kind, item, known=known)


def charge_relic(kind: ItemKind, item: Item, *, known: bool) -> Item:
    """Give a new relic its spell and charges, which takes no dice. Any other item is left as it is."""
    if relic := kind.relic:
        spells = [relic.spell] if relic.spell else []
        item.charm = ItemMagic(spells, relic.level, relic.charges, known=known)
    return item


def _relic_facts(things: Pack, relic: Relic, charm: ItemMagic) -> list[Word]:
    if not charm.known:
        return [say("fact.unknown_relic")]
    facts: list[Word] = [relic.text, say(f"fact.relic_{relic.works}")]
    if relic.charges:
        key = "fact.relic_daily" if relic.daily else "fact.relic_charges"
        facts.append(say(key, n=charm.charges, of=relic.charges))
    if relic.condition and things.conditions[relic.condition].sort == "curse":
        facts.append(say("fact.relic_clings" if charm.bound else "fact.relic_cursed"))
    return facts


def label(things: Pack, item: Item) -> Phrase:
    """The name of a magic item, which says what it holds once that is known."""
    kind = things.items[item.kind]
    charm = item.charm
    if kind.relic:
        return say("name.item", name=kind.relic.name if charm and charm.known else kind.name)
    assert charm and kind.magic
    if not charm.known or not charm.spells:
        return say("name.item", name=kind.name)
    if charm.about:
        return say("name.ward_scroll", name=kind.name, what=things.monsters[charm.about].plural)
    spells = listed(things.spells[name].name for name in charm.spells)
    return say(f"name.known_{kind.magic.form}", name=kind.name, spells=spells, n=charm.charges)


def facts(things: Pack, item: Item) -> list[Word]:
    """What the party knows of an item's magic, as lines for its description."""
    charm = item.charm
    magic = things.items[item.kind].magic
    if charm and (relic := things.items[item.kind].relic):
        return _relic_facts(things, relic, charm)
    if not charm or not magic:
        return []
    if not charm.known:
        return [say(f"fact.unknown_{magic.form}")]
    return [
        say("fact.spell", name=things.spells[name].name, text=things.spells[name].text)
        for name in charm.spells
    ]
