"""Why a text is not TOML, in words that say what to do about it."""

import re

from crawler.loading import key_positions
from crawler.text.catalogue import t

_UNCLOSED_GRID = re.compile(
    r"^[ \t]*grid[ \t]*=[ \t]*('''|\"{3})(?:(?!\1).)*?^[ \t]*grid[ \t]*=", re.MULTILINE | re.DOTALL
)
# The causes are keys under `bad_toml` in assets/text/loading.toml. The first that fits is given.
_CAUSES_BY_LINE = {
    "[\u2018\u2019\u201c\u201d]": "curly_quotes",
    r"^\s*```": "markdown_fence",
    "\u00a0": "no_break_space",
    r"=\s*(True|False|TRUE|FALSE)\b": "capital_boolean",
    r"=\s*\d*[dD]\d": "bare_dice",
}
_CAUSES_BY_ERROR = {
    "Illegal character '\\n'": "unclosed_quotes",
    "Cannot declare ('levels',)": "single_brackets",
    "Cannot declare": "repeated_heading",
    "Cannot overwrite": "repeated_key",
    "Duplicate inline table key": "repeated_key",
    "Unclosed inline table": "inner_quotes",
    "Invalid value": "bare_text",
}
_ERRORS_AFTER_OPEN_BRACE = (
    "Unclosed inline table",
    "Invalid initial character",
    "Duplicate inline table key",
)


def message(cause: str) -> str:
    return t("bad_toml.fault", cause=cause)


def is_syntax_message(text: str) -> bool:
    return text.startswith(message(""))


def unclosed_grid(text: str) -> int:
    """The line of a grid that the next grid's opening quotes close, or 0. TOML cannot see this is wrong."""
    found = _UNCLOSED_GRID.search(text)
    return text.count("\n", 0, found.start()) + 1 if found else 0


def explain(text: str, error: str) -> tuple[int, str]:
    """The line and the cause of one of tomli's errors."""
    lines = text.split("\n")
    # An error with no position was noticed at the end of the text.
    position = re.search(r" \(at line (\d+), column (\d+)\)", error)
    error = re.sub(r" [(]at (line|end) .*", "", error)
    number = min(int(position[1]), len(lines)) if position else len(lines)
    line = lines[number - 1]
    up_to_error = line[: int(position[2])] if position else ""

    if not position and ("Unterminated" in error or "Expected \"'" in error):
        openings = [n for n, each in enumerate(lines, 1) if "'''" in each or '"""' in each]
        return max(openings, default=number), t("bad_toml.unclosed_quotes")
    if "Unescaped" in error or "hex value" in error or "Escaped" in error:
        return number, t("bad_toml.backslash")
    # A { table } may run over several lines, so its faults are noticed below the line that has them.
    brace = key_positions.unclosed_brace(text)
    if brace and (brace < number or not position) and error.startswith(_ERRORS_AFTER_OPEN_BRACE):
        return brace, t("bad_toml.unclosed_brace")
    is_at_start_of_line = position and not up_to_error[:-1].strip()
    if is_at_start_of_line and error.startswith("Unclosed inline table"):
        return _last_line_of_code(lines[: number - 1]), t("bad_toml.missing_comma")
    return number, _cause_on_line(line, up_to_error, error)


def _last_line_of_code(lines: list[str]) -> int:
    return max(n for n, line in enumerate(lines, 1) if line.strip() and not line.strip().startswith("#"))


def _cause_on_line(line: str, up_to_error: str, error: str) -> str:
    for pattern, cause in _CAUSES_BY_LINE.items():
        if re.search(pattern, line):
            return t(f"bad_toml.{cause}")
    if not up_to_error.isascii() and not re.search("[\"']", up_to_error):
        return t("bad_toml.bare_script")
    for beginning, cause in _CAUSES_BY_ERROR.items():
        if error.startswith(beginning):
            return t(f"bad_toml.{cause}")
    return error
