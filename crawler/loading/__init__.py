"""Finding and reading assets and adventures."""
