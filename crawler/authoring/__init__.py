"""Tools for those who make adventures: checking, importing, generating and drawing them."""
