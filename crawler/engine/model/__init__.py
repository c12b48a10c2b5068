"""The data that a save holds, and the types that every system is written against.

Start at `state.py`, which gathers the records of the other modules. `context.py` is what every engine
function is handed, `command.py` and `steps.py` are the units of play, and `ruleset.py` is what the engine
asks of a rule set, with its answers in `rule_answers.py`. `rule_tables.py` is what the engine reads of a
rule set's assets. Nothing here imports the rest of the engine.
"""
