"""The models of what assets and adventures say, the same under every rule set."""
