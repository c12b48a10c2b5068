"""Refusing the paths that it would not be safe to write to."""

import os
import re
from pathlib import Path

from crawler.core.errors import InputError
from crawler.text.catalogue import t

_DEVICES = re.compile(r"(con|conin\$|conout\$|prn|aux|nul|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)


def check_not_reserved(name: str) -> None:
    """Refuses a name that Windows keeps for a device. It does so everywhere, so that files can be shared."""
    if _DEVICES.fullmatch(name):
        raise InputError(t("session.device_name", name=name.partition(".")[0]))


def check_not_link(path: Path) -> None:
    """Refuses a symbolic link, which in a folder that came from someone else could lead anywhere."""
    if os.path.islink(path):  # noqa: PTH114  Unlike the method, it never raises.
        raise InputError(t("session.link", path=str(path)))
