"""The rule sets, which know nothing of each other.

Everything else reaches them through `registry.py`. Each has a `ruleset.py` to start at, and folders for
characters, combat and magic.
"""
