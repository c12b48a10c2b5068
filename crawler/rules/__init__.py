"""The rule sets. Everything else reaches them through the registry."""
