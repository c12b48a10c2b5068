"""The command line. Each subcommand is a module here, with `add_arguments` and `run`.

Start at `main`, below. A subcommand imports the engine only inside `run`, so that the title screen and
`--help` open without it. `flags.py` has the shared flags, and `starting.py` turns them into a game.
"""

import argparse
import errno
import gc
import io
import os
import sys
from collections.abc import Sequence

from crawler import __version__
from crawler.cli import (
    bundle,
    character,
    check,
    company,
    demo,
    export,
    flags,
    generate,
    import_,
    install,
    keys,
    new,
    output,
    pipe,
    play,
    preview,
    records,
    replay,
    rules,
    schema,
    serve,
    show,
    sim,
    starting,
    watch,
)
from crawler.core.errors import InputError

INTERRUPTED = 130
"""The exit status after Ctrl-C."""
SUBCOMMANDS = (
    play,
    demo,
    pipe,
    replay,
    watch,
    export,
    company,
    records,
    serve,
    rules,
    show,
    keys,
    character,
    new,
    check,
    preview,
    bundle,
    install,
    import_,
    generate,
    schema,
    sim,
)
"""In the order that `--help` lists them."""


def build_parser() -> argparse.ArgumentParser:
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
    for module in SUBCOMMANDS:
        summary = (module.__doc__ or "").strip()
        name = module.__name__.rpartition(".")[2].rstrip("_")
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
    args = build_parser().parse_args(argv)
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
