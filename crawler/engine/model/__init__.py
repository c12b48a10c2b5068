"""The data that a save holds, and the types that every system is written against.

Start at `state.py`, which gathers the records of the other modules. `context.py` is what every engine
function is handed, `command.py` and `steps.py` are the units of play, and `ruleset.py` is what the engine
asks of a rule set. `rule_tables.py` is what it reads of one's assets. Nothing here imports the rest of the
engine.
"""
