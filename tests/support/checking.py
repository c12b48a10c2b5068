"""Tiny adventures, and what the checks say of them."""

import msgspec
import tomli

from crawler.authoring import checking
from crawler.content.adventure import Adventure

KEYS = {"items": {name: {"name": f"{name} key"} for name in ("red", "blue")}}


def level(grid, legend="", **keys):
    return {"grid": grid, "legend": tomli.loads(legend), **keys}


def adventure(*levels, top=""):
    return msgspec.convert({"title": "Test", "levels": levels, **KEYS, **tomli.loads(top)}, Adventure)


def findings(*levels, top=""):
    return checking.examine(adventure(*levels, top=top))


def verdict(*levels, top=""):
    return [f"{finding.severity} {finding.code}" for finding in findings(*levels, top=top)]


def lever(name, *effects, choice=""):
    pull = f'{{ label = "Pull", {choice} effects = [{", ".join(effects)}] }}'
    return f'{name}.feature = {{ name = "lever", choices = [{pull}] }}\n'


def lock(name, key):
    return f'{name}.door = {{ locked = true, key = "{key}" }}\n'
