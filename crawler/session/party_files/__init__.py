"""A company as a file that a person can read and write.

Start at `format.py`, which is the file's keys. `reading.py` checks a file and makes a `Company` of it, by way
of `members.py` for each character, and `writing.py` goes the other way.
"""
