"""The command line. Each subcommand is a module here, with `add_arguments` and `run`.

Start at `main`, below. A subcommand imports the engine only inside `run`, so that the title screen and
`--help` open without it. `flags.py` has the shared flags, and `starting.py` turns them into a game.
"""

import argparse
import errno
import gc
import io
import keyword
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from crawler import __version__
from crawler.cli import flags, output, play, starting
from crawler.core.errors import InputError

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
SUBCOMMANDS = (
    "play",
    "demo",
    "pipe",
    "replay",
    "watch",
    "export",
    "company",
    "records",
    "serve",
    "rules",
    "show",
    "keys",
    "character",
    "new",
    "check",
    "preview",
    "bundle",
    "install",
    "import",
    "generate",
    "schema",
    "sim",
)
"""In the order that `--help` lists them."""


def _subcommands_needed(words: Sequence[str]) -> Sequence[str]:
    """Loading them all takes time, and is needed only to list them or to find one after a flag."""
    if not words:
        return ()
    return words[:1] if words[0] in SUBCOMMANDS else SUBCOMMANDS


def build_parser(subcommands: Sequence[str] = SUBCOMMANDS) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="crawler",
        description="Torch & Ink: old-school dungeon rules, played solo. Alone, opens the title screen.",
    )
    parser.add_argument("--version", action="version", version=f"Torch & Ink {__version__}")
    flags.add_looks(parser)
    parser.add_argument(
        "--plain", action="store_true", dest="plain_first", help="play line by line, as for a screen reader"
    )
    parser.set_defaults(run=play.title, plain=False)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name in subcommands:
        module = import_module(f"crawler.cli.{name}_" if keyword.iskeyword(name) else f"crawler.cli.{name}")
        summary = (module.__doc__ or "").strip()
        command = commands.add_parser(name, help=summary, description=summary)
        module.add_arguments(command)
        command.set_defaults(run=module.run, parser=command)
    return parser


def _is_broken_pipe(fault: OSError) -> bool:
    """Whether the reader of our output has gone. Windows reports that as an invalid argument."""
    invalid = fault.errno == errno.EINVAL and not fault.filename
    return isinstance(fault, BrokenPipeError) or (sys.platform == "win32" and invalid)


def _set_encodings() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows gives a pipe or a file its legacy code page, which most names do not fit.
            keeps_own = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if keeps_own else "utf-8", errors="replace")


def main(argv: Sequence[str] | None = None) -> int:
    _set_encodings()
    # Starting makes a great many objects that last, and no arithmetic here is worth NumPy's pool of threads.
    gc.set_threshold(500_000)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    words = sys.argv[1:] if argv is None else argv
    args = build_parser(_subcommands_needed(words)).parse_args(words)
    args.plain |= args.plain_first
    try:
        if getattr(args, "adventure", None):
            starting.warn_of_name_clashes(args.adventure)
        args.run(args)
        sys.stdout.flush()
    except InputError as fault:
        output.warn(str(fault))
        return 1
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as fault:
        if not _is_broken_pipe(fault):
            raise
        # The reader has gone. Without this, Python complains again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
