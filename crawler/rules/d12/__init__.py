"""A classless homebrew: one d12 for everything, six actions a round, and no damage dice.

Start at `ruleset.py`, which answers each of the engine's questions from the module that holds the rule.
`tables.py` has the models of the numbers in `assets/rules/d12/`. Code that enforces a rule names its id,
so searching for `d12.counter` finds it, and `crawler rules d12.counter` explains it with today's numbers.
"""
