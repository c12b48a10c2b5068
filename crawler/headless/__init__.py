"""Front ends with no screen."""
