"""The parts of a fight that both rule sets share. Rounds and attacks are in `rules/*/combat/`.

Start at `fights.py`, which begins and ends a fight. `movement.py` moves one creature at a time,
`reactions.py` offers a chance to act out of turn, `morale.py` makes monsters give up, and `retreat.py` gets
the party away. A monster picks its target in `monsters/behaviour.py`.

`orders.py` decides where members go when the game plays them, from the party's orders and from `roles.py`.
`battle_lines.py` finds the ground that they can hold, and `danger_zones.py` the ground to keep off.
"""
