"""The party as a whole.

Start at `expedition.py`, for setting out, changing level and coming home. `formation.py` is the marching
order, `followers.py` the hired, charmed and conjured, and `survival.py` food, water, sleep and disease.
`looming_deaths.py` warns of anyone who would not outlive a wait. Camping, scouting and languages are
here too.
"""
