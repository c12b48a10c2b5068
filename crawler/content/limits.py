"""What an adventure or pack may not exceed. Each is far above real use, and the manual lists them."""

FILE_BYTES = 64 * 1024 * 1024
"""Of one file, and of all that are played together."""
FILES = 1000
BUNDLE_MEMBERS = 2000
"""Files and folders in a zip, whether or not the game reads them."""
NEEDED_PACKS = 100
NESTING = 100
NUMBER = 10**9
GRID_SIDE = 1000
LEVELS = 200
CELLS = 20_000_000
KEYED_CELLS = 1_000_000
STOCK = 200_000
"""Monsters and stacks of items, on all levels."""
MONSTERS_AN_ENTRY = 1000
THREAT = 30
TIMES_AN_ATTACK = 10
ATTACKS_A_ROUND = 20
MAGIC_ITEMS_AN_ENTRY = 1000
TABLE_ROLLS_AN_ENTRY = 10_000
TRIGGER_CHAIN = 100
FAULTS = 200
"""Reported at one time."""
ROOM_NUMBER = 8
"""Characters in a room's own number."""
