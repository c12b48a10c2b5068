"""The tests. A folder named like a package of `crawler` tests that package.

`whole_game/` plays long games, `shipped/` checks the content that comes with the game, and `project/` checks
the source itself. `support/` holds every shared helper, and `released/` the files that releases have written.
"""
