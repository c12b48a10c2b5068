"""Finding lessons, and the adventures that they are played on."""

import re
from contextlib import suppress
from pathlib import Path

from crawler.core.errors import InputError
from crawler.files.locations import ASSETS, user_folder
from crawler.loading.pack_files import is_toml
from crawler.loading.text_files import read_text
from crawler.loading.validation import did_you_mean
from crawler.text.catalogue import t

DEFAULT = "quarter-hour"

_LESSON_KEYS = re.compile(r"^[ \t]*(\[\[[ \t]*beats[ \t]*\]\]|(beats|adventure)[ \t]*=)", re.MULTILINE)


def is_lesson(path: Path) -> bool:
    """Goes by its text, so that a lesson that will not parse is still taken for one."""
    try:
        return is_toml(path) and bool(_LESSON_KEYS.search(read_text(path)))
    except (InputError, OSError):
        return False


def installed() -> dict[str, Path]:
    """By name: the shipped lessons, then those in the user's maps folder."""
    found: dict[str, Path] = {}
    for folder in (ASSETS / "lessons", user_folder() / "maps"):
        with suppress(OSError):
            for path in filter(is_lesson, sorted(folder.iterdir())):
                found.setdefault(path.stem, path)
    return dict(sorted(found.items(), key=lambda entry: entry[0] != DEFAULT))


def locate(name: str) -> Path:
    known = installed()
    path = known.get(name, Path(name))
    with suppress(OSError, ValueError):
        if path.exists():
            return path
    hint = did_you_mean(name, known)
    raise InputError(t("loading.no_lesson", name=name, hint=hint, known=list(known)))


def adventure_of(lesson: Path, name: str) -> str:
    """A file or folder beside the lesson if there is one, and else an installed adventure's name."""
    for beside in (lesson.parent / name, lesson.parent / f"{name}.toml"):
        with suppress(OSError, ValueError):
            if name and beside.exists() and not is_lesson(beside):
                return str(beside)
    return name
