"""Telling visitors apart. A browser holds a random token, and its folder is named by the token's hash."""

import hashlib
import re
import secrets
from pathlib import Path

COOKIE = "torch_and_ink"
UNSAVED_STATUS = 3
"""How a visitor's game tells the server that it ended with moves that it could not save."""
REFUSED_STATUS = 4
"""How the process that tries an uploaded save says that it has printed what is wrong with it."""
UPLOAD_NAME = "upload.toml"
FOLDER = "visitors"

_TOKEN = re.compile(r"[0-9a-f]{64}")


def new_token() -> str:
    return secrets.token_hex(32)


def is_token(text: str) -> bool:
    return bool(_TOKEN.fullmatch(text))


def folder_of(root: Path, token: str) -> Path:
    """Nothing that a browser sends is part of the path, and the folders' names give no token away."""
    return root / hashlib.sha256(token.encode()).hexdigest()[:32]
