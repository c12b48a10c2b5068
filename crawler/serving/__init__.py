"""The game in a browser: a web server that runs one game for each visitor."""
