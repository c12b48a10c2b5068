"""The maps, parties and table options that a soak plays with."""

import random
import tempfile
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

from crawler.authoring import importing
from crawler.authoring.generating import generate
from crawler.authoring.stocking import stock
from crawler.content.adventure import Adventure
from crawler.core.dice import Streams
from crawler.engine.items import contents, inventory
from crawler.engine.model.creature import Creature
from crawler.engine.model.item import Item
from crawler.files.locations import MAPS
from crawler.loading import adventures, assets
from crawler.session.session import Session, table_options
from tests.support import foreign_maps

GENERATED = 12
SAMPLES = {
    "watabou": foreign_maps.watabou(),
    "donjon": foreign_maps.donjon_with_prose(),
    "tsv": foreign_maps.TSV,
    "ascii": foreign_maps.ASCII,
}
Maker = Callable[[], Adventure]


def _sample(name: str, level: int, seed: int) -> Adventure:
    with tempfile.TemporaryDirectory() as folder:
        return _from_file(foreign_maps.saved(Path(folder), SAMPLES[name]), level, seed, scale=3)


def _from_file(path: Path, level: int, seed: int, scale: int | None = None) -> Adventure:
    if path.is_dir() or path.suffix == ".toml":
        return adventures.load(str(path))
    return stock(importing.convert(path, scale).adventure, level, seed)


def maps(seed: int, paths: Sequence[Path] = ()) -> dict[str, dict[str, Maker]]:
    """By origin and name. Each is made when first played."""
    shipped = {name: path for name, path in adventures.installed().items() if MAPS in path.parents}
    makers = {
        "shipped": {name: partial(adventures.load, str(path)) for name, path in shipped.items()},
        "generated": {
            f"seed {seed * GENERATED + n}": partial(generate, seed * GENERATED + n, 2 + n % 3, 1 + n % 4 * 2)
            for n in range(GENERATED)
        },
        "imported": {name: partial(_sample, name, 1 + n * 2, seed) for n, name in enumerate(SAMPLES)}
        | {str(path): partial(_from_file, path, 1 + n % 6, seed) for n, path in enumerate(paths)},
    }
    return {origin: {name: cache(make) for name, make in some.items()} for origin, some in makers.items()}


def veterans(adventure: Adventure, rules_id: str, rng: random.Random) -> list[Creature]:
    """Strong and rich, with magic and tools that a first-level party would never live to own."""
    rules, dice = assets.rule_set(rules_id, adventure), Streams(rng.getrandbits(32))
    level, kinds = rng.randint(3, rules.top_level()), rules.things.items
    magic = [name for name, kind in kinds.items() if kind.magic]
    tools = [name for name, kind in kinds.items() if kind.tools or kind.use or kind.sustains]
    arms = {name: rules.ammunition(kind) for name, kind in kinds.items() if kind.weapon and kind.shop}
    callings = [*rules.usual_callings(), *rng.choices(rules.callings(), k=2)]
    party = []
    for number, calling in enumerate(rng.sample(callings, rng.randint(2, len(callings)))):
        who = rules.quick_character(dice, f"Veteran {number + 1}", calling, level)
        who.savings += rng.choice([0, 5_000, 200_000])
        for name in (*rng.sample(magic, 2), *rng.sample(tools, 2)):
            item = contents.charge(dice, kinds[name], Item(0, name), known=rng.random() < 0.5)
            inventory.give(rules, who, item)
        arm, ammo = rng.choice(list(arms.items()))
        for item in (Item(0, arm), *([Item(0, ammo, 10)] if ammo else [])):
            inventory.give(rules, who, item)
        inventory.give(rules, who, Item(0, "sp", rng.randint(1, 60)))
        party.append(who)
    return party


def start(adventure: Adventure, rules_id: str, rng: random.Random, refereed: bool = False) -> Session:
    known = table_options(rules_id)
    options = {name: rng.choice(list(option.values)) for name, option in known.items() if rng.random() < 0.25}
    if refereed:
        options.pop("ironman", None)
    party = veterans(adventure, rules_id, rng) if rng.random() < 0.7 else None
    session = Session.start(adventure, rules_id, rng.getrandbits(32), options, party)
    session.referee = True
    return session
