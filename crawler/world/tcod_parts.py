"""The two parts of tcod that the game uses: field of view and path finding.

Importing any part of tcod runs its `__init__`, which loads its windows, events and fonts. That takes a fifth
as long as starting Textual, so the package is entered here without being run. `tcod.cffi` takes half as
long again, to load a C parser for a check that it makes only on Windows, so elsewhere it is passed over too.
"""

import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec, module_from_spec

if "tcod" not in sys.modules and (spec := find_spec("tcod")):
    sys.modules["tcod"] = module_from_spec(spec)
    if sys.platform != "win32":
        # All that the two parts want from it, `ffi` and `lib`, it takes from the compiled library.
        with suppress(ImportError):
            sys.modules["tcod.cffi"] = import_module("tcod._libtcod")

from tcod.constants import FOV_SYMMETRIC_SHADOWCAST
from tcod.map import compute_fov
from tcod.path import CustomGraph, Pathfinder, dijkstra2d

__all__ = ["FOV_SYMMETRIC_SHADOWCAST", "CustomGraph", "Pathfinder", "compute_fov", "dijkstra2d"]
