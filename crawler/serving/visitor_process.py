"""Starting a process that works for one visitor, in their folder and with none of the host's tastes."""

import asyncio
import os
import sys
from collections.abc import Mapping
from pathlib import Path

import crawler

HOSTS_TERMINAL = ("NO_COLOR", "STY", "TMUX")
"""These describe the terminal that the server was started in, and not the visitor's browser."""
BROWSERS_TERMINAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor"}


async def start(folder: Path, environment: Mapping[str, str], *module: str) -> asyncio.subprocess.Process:
    """Runs a module of this same copy of the game, with its arguments. All three streams are pipes."""
    own = {name: value for name, value in environment.items() if name not in HOSTS_TERMINAL}
    own |= BROWSERS_TERMINAL
    # With a relative home, every path that the game makes or mentions is within the visitor's folder.
    own["CRAWLER_HOME"] = "."
    ours = str(Path(crawler.__file__).resolve().parent.parent)
    own["PYTHONPATH"] = os.pathsep.join(filter(None, [ours, own.get("PYTHONPATH")]))
    folder.mkdir(mode=0o700, exist_ok=True)
    pipe = asyncio.subprocess.PIPE
    return await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", *module, stdin=pipe, stdout=pipe, stderr=pipe, env=own, cwd=folder
    )
