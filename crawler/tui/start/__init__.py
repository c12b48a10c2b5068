"""What comes before a game: the title, saved games, settings, and making a party.

Start at `title.py`. `new_game.py` asks the questions that lead to `roster.py` and `character_creation.py`.
"""
