"""What monsters do, under either rule set.

Start at `monsters.py`, which brings them into play. `behaviour.py` picks a monster's target and goal in a
fight, and `wandering.py` rolls for wandering monsters and moves them. `special_abilities.py` is what one
does when struck or killed, `disguises.py` those that pass for furniture, and `dormancy.py` those that
start no fight. `band_tactics.py` is how a band fights as one, and `routines.py` puts several attacks a round
into words.
"""
