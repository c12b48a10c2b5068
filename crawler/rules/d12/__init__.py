"""A classless homebrew: one d12 for everything, six actions a round, and no damage dice."""
