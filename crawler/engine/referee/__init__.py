"""What a referee may do that a player may not.

Start at `referee_commands.py`, which lists the commands. Each is an `Intervention`, in the file for its
subject. `true_map.py` shows the level's secrets, `forecast.py` what is about to happen, `manual_monsters.py`
plays monsters by hand, and `stepping.py` pauses a fight. Set and real dice are in `model/table_dice.py`.
"""
