"""Reading a monster's numbers as a published module prints them.

Start at `reading.py`. It has `fields.py` cut the line up by its labels, and `figures.py` and `attacks.py`
read the parts. `monster_keys.py` turns the result into the keys that an author could have written by hand, so
nothing past loading knows of stat lines. What could mean two things is never guessed: it raises a
`QuestionError`. The words that modules use are in `assets/stat_lines.toml`.
"""
