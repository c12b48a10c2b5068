"""Fights under lotfp.

Start at `rounds.py`, the combat loop, whose order comes from `initiative.py`. A hero's choices are in
`hero_turn.py`, and a monster picks its target in `monster_tactics.py`. An attack is planned in
`attack_plans.py`, gets its numbers from `attack_odds.py` and `armour_class.py`, and is carried out by
`attack_steps.py`. `wounds.py` decides who falls.
"""
