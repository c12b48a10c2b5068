"""The mechanics of Lamentations of the Flame Princess.

Start at `ruleset.py`, which answers each of the engine's questions from the module that holds the rule.
`tables.py` has the models of the numbers in `assets/rules/lotfp/`. Code that enforces a rule names its id,
so searching for `door.stuck` finds it, and `crawler rules door.stuck` explains it with today's numbers.
"""
