"""The game's state and the systems that every rule set shares."""
