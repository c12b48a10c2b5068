"""What a level holds: doors and chests, traps, secrets, obstacles and set pieces.

Start at `door_commands.py`, where a stuck door is forced and a lock picked. `door_handling_commands.py`
shuts doors, spikes them and listens at them, and `doors.py` keeps their true state. `traps.py` sets traps
off, `searching.py` rolls for what `secrets.py` says is hidden, `triggers.py` fires set pieces, and
`restocking.py` refills a level while the party is away.
"""
