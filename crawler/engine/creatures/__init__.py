"""What is true of heroes and monsters alike.

Start at `damage.py`, for wounds, which leads on to `conditions.py` and `death.py`. `traits.py` adds up what
a creature's conditions and kind give it, `resistances.py` is what each sort of harm does to a monster, and
`creation.py` is the frame of character creation that each rule set fills in.
"""
