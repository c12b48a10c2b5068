"""Writing small adventures to disk, and reading them back."""

from crawler.loading import loader

CELLAR = """\
title = "Cellar"
grid = '''
#########
#<.A.+.g#
#....#..#
#########'''

[legend.A]
room = { name = "Hall", text = "Damp." }

[legend.g]
monsters = [{ kind = "goblin", count = "1d6+1" }]
items = ["pearl"]

[monsters.goblin]
name = "goblin"
glyph = "g"
armour = "light"
attacks = [{ name = "knife", damage = "d4", effects = [{ do = "condition", condition = "sickened" }] }]
"""


def written(folder, text, name="cellar.toml"):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def faults(folder, text):
    """Each as its line and message."""
    return [(fault.line, fault.message) for fault in loader.read(written(folder, text)).faults]


def changed(old, new):
    assert old in CELLAR
    return CELLAR.replace(old, new, 1)
