"""The mechanics of Lamentations of the Flame Princess."""
