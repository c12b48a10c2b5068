"""Maps to look at or print: a `Plan` says what to show, and `terminal` and `svg` show it."""
