"""Why a text is not TOML, in words that say what to do about it."""

import re

from crawler.loading import positions

BACKSLASH = 'a backslash between " or """ quotes is an escape, not a character: use \'\'\' quotes instead'
NEVER_CLOSED = "the quotes opened here are never closed"
BRACE_NEVER_CLOSED = "the { opened here is never closed"
COMMA_MISSING = "inside a { table }, a line must end with a comma if another key follows"
PREFIX = "not valid TOML: "

_RUNAWAY_GRID = re.compile(
    r"^[ \t]*grid[ \t]*=[ \t]*('''|\"{3})(?:(?!\1).)*?^[ \t]*grid[ \t]*=", re.MULTILINE | re.DOTALL
)
_BY_LINE = (
    ("[\u2018\u2019\u201c\u201d]", "curly quotes cannot enclose a value: use straight ones"),
    (r"^\s*```", "this line is a Markdown fence: remove it, and the one that closes it"),
    ("\u00a0", "this line has a no-break space: use an ordinary one"),
    (r"=\s*(True|False|TRUE|FALSE)\b", "write true and false in lower case"),
    (r"=\s*\d*[dD]\d", 'dice need "quotes" round them'),
)
_BY_FAULT = (
    ("Cannot declare ('levels',)", "each level begins with [[levels]], in double brackets"),
    ("Cannot declare", "this [heading] has been given already: keep its keys in one place"),
    ("Cannot overwrite", "this key has been given already"),
    ("Duplicate inline table key", "this key has been given already"),
    (
        "Unclosed inline table",
        "expected a comma or } here. Text with \"quotes\" inside it goes in 'single' ones",
    ),
    ("Invalid value", 'invalid value: text and dice need "quotes" round them'),
)
_AFTER_OPEN_BRACE = ("Unclosed inline table", "Invalid initial character", "Duplicate inline table key")


def runaway_grid(text: str) -> int:
    """The line of a grid that the next grid's opening quotes close, which TOML cannot see is wrong."""
    found = _RUNAWAY_GRID.search(text)
    return text.count("\n", 0, found.start()) + 1 if found else 0


def explain(text: str, fault: str) -> tuple[int, str]:
    """The line and the cause of one of tomli's complaints."""
    lines = text.split("\n")
    place = re.search(r" \(at line (\d+), column (\d+)\)", fault)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    line, fault = lines[number - 1], re.sub(r" [(]at (line|end) .*", "", fault)
    before = line[: int(place[2])] if place else ""
    if not place and ("Unterminated" in fault or "Expected \"'" in fault):
        opening = [n for n, each in enumerate(lines, 1) if "'''" in each or '"""' in each]
        return (opening or [number])[-1], NEVER_CLOSED
    if "Unescaped" in fault or "hex value" in fault or "Escaped" in fault:
        return number, BACKSLASH
    # A { table } may run over several lines, so its faults are noticed below the line that has them.
    brace = positions.unclosed_brace(text)
    if brace and (brace < number or not place) and fault.startswith(_AFTER_OPEN_BRACE):
        return brace, BRACE_NEVER_CLOSED
    if place and fault.startswith("Unclosed inline table") and not before[:-1].strip():
        written = [n for n, each in enumerate(lines[: number - 1], 1) if each.strip()[:1] not in ("", "#")]
        return written[-1], COMMA_MISSING
    causes = [cause for pattern, cause in _BY_LINE if re.search(pattern, line)]
    if not before.isascii() and not re.search("[\"']", before):
        causes.append('a key or text in another script needs "quotes" round it')
    if fault.startswith("Illegal character '\\n'"):
        causes.append(NEVER_CLOSED)
    causes += [cause for start, cause in _BY_FAULT if fault.startswith(start)]
    return number, (causes or [fault])[0]
