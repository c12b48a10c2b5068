"""Telling whether a generated dungeon is still as it was made."""

import zlib

import msgspec

from crawler.content.adventure import Adventure


def fingerprint(adventure: Adventure) -> str:
    """A checksum of its title and its levels, which is the same after they are written out and read back."""
    levels = [msgspec.structs.replace(level, grid=level.grid.strip("\n")) for level in adventure.levels]
    return f"{zlib.crc32(msgspec.json.encode([adventure.title, levels], order='sorted')):08x}"
