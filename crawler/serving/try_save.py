"""Opens the save in the working folder, as a program of its own, and prints why it will not open, if so.

An uploaded save may be anything, so the server leaves this to a process that it can stop.
"""

import sys
from pathlib import Path

from crawler.core.errors import InputError
from crawler.serving.visitors import REFUSED_STATUS, UPLOAD_NAME
from crawler.session import restoring
from crawler.text import catalogue


def main() -> int:
    catalogue.speak_to_a_visitor()
    try:
        restoring.load(Path(UPLOAD_NAME))
    except InputError as fault:
        why = str(fault).removeprefix(f"{UPLOAD_NAME}:").strip()
        if why[:1].isdigit():
            # It is not even TOML, and a visitor has no use for the line at which it stops being so.
            why = catalogue.t("upload.not_a_save")
        sys.stdout.buffer.write(catalogue.clean(why).encode(errors="replace"))
        return REFUSED_STATUS
    return 0


if __name__ == "__main__":
    sys.exit(main())
