"""What it costs to load and check a map, against one with ten times the cells.

python benchmarks/map_size.py
"""

import gc
import tempfile
import time
from pathlib import Path

from crawler.authoring import report

ROOM = ("##########", "#........#", "#..r.....#", "+........+", "#......$.#", "#........#", "####+#####")
SIZES = ((5, 4), (20, 10), (50, 40))
"""In rooms across and down, each ten times the last."""
TRIES = 3


def adventure(across: int, down: int) -> str:
    """Every room is keyed, and has rats and a coin."""
    rows = [line * across for _ in range(down) for line in ROOM[1:]]
    rows = [f"#{row[1:-1].replace('++', '+.')}#" for row in rows[:-1]]
    rows[0] = f"#<{rows[0][2:]}"
    keys = (
        f'R{x}-{y} = {{ at = [[{x * 10 + 5}, {y * 6 + 2}]], room = {{ name = "Cell {x}, {y}" }} }}'
        for x in range(across)
        for y in range(down)
    )
    legend = "\n".join(['r.monsters = ["rat"]', '"$".items = [{ kind = "sp", count = 20 }]', *keys])
    grid = "\n".join(rows)
    return f"title = 'Hive'\ngrid = '''\n{grid}'''\n[legend]\n{legend}\n"


def seconds_to_check(path: Path) -> float:
    gc.collect()
    began = time.process_time()
    found = report.check(path)
    if found.errors:
        raise SystemExit(str(found.errors[0]))
    return time.process_time() - began


def main() -> None:
    last = 0.0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "hive.toml"
        for across, down in SIZES:
            path.write_text(adventure(across, down), encoding="utf-8")
            seconds = min(seconds_to_check(path) for _ in range(TRIES))
            ratio = f", {seconds / last:.1f} times the last" if last else ""
            print(f"{across * down * 60:>7} cells: {seconds:.2f} s{ratio}")
            last = seconds


if __name__ == "__main__":
    main()
