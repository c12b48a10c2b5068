"""Meeting monsters, before any fight.

Start at `meetings.py`, which decides who notices whom and rolls the reaction. `negotiation.py` has the
choices that a meeting offers, `bargaining.py` their prices, `attitudes.py` the ladder from hostile to
helpful, and `stealth.py` hiding.
"""
