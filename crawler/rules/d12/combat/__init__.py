"""Fights under d12.

Start at `rounds.py`, the combat loop. A player's choices are in `hero_turn.py`; `monster_tactics.py` and
`hero_tactics.py` choose for everyone else. An attack is planned in `attack_plans.py`, gets its numbers from
`attack_odds.py` and is carried out by `attack_steps.py`.
"""
