"""What a referee may do that a player may not."""
