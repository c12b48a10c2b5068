"""What the tests share. Start with `table.py`, which sets up a tiny map, a party and loaded dice."""
