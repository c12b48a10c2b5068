"""The mechanics of Lamentations of the Flame Princess.

Start at `ruleset.py`, which answers each of the engine's questions from the module that holds the rule.
`tables.py` has the models of the numbers in `assets/rules/lotfp/`.
"""
