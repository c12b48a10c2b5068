"""`crawler generate`, as a user runs it."""

import argparse
import re

import pytest

from crawler.cli import generate
from crawler.core.errors import InputError
from crawler.loading import adventures


def run(*words):
    parser = argparse.ArgumentParser()
    generate.add_arguments(parser)
    generate.run(parser.parse_args(["--levels", "1", *map(str, words)]))


def test_with_no_seed_it_prints_one_that_makes_the_same_file(tmp_path, capsys):
    run("-o", first := tmp_path / "first.toml")
    seed = re.search(r"from seed (\d+)", capsys.readouterr().out)[1]
    run("--seed", seed, "-o", second := tmp_path / "new folder" / "second.toml")
    assert first.read_bytes() == second.read_bytes()
    assert len(adventures.load(str(first)).levels) == 1


@pytest.mark.parametrize("seed", [2**31 - 1, 2**40])
def test_a_dungeon_from_a_large_seed_can_be_loaded(tmp_path, seed):
    run("--seed", seed, "-o", out := tmp_path / "dungeon.toml")
    assert adventures.load(str(out)).generated.seed == str(seed)


def test_a_different_file_is_replaced_only_by_force(tmp_path):
    (out := tmp_path / "mine.toml").write_text("# my work")
    with pytest.raises(InputError, match="--force"):
        run("--seed", 1, "-o", out)
    assert out.read_text() == "# my work"
    run("--seed", 1, "-o", out, "--force")
    run("--seed", 1, "-o", out)
    assert "\n# Made by: crawler generate --seed 1 " in out.read_text(encoding="utf-8")


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(InputError, match="cannot write"):
        run("--seed", 1, "-o", tmp_path)


def test_a_pack_goes_into_the_file(tmp_path):
    pack, out = tmp_path / "pack.toml", tmp_path / "out.toml"
    pack.write_text('[monsters.imp]\nname = "imp"\nglyph = "i"\nattacks = [{ name = "fork" }]')
    run("--seed", 1, "--pack", pack, "-o", out)
    assert "imp" in adventures.load(str(out)).monsters


def test_the_size_and_the_partys_level_are_noted_so_that_it_can_be_made_again(tmp_path):
    run("--seed", 1, "--levels", 1, "--size", "small", "--level", 4, "-o", out := tmp_path / "small.toml")
    assert "--seed 1 --levels 1 --party-level 4 --size small\n" in out.read_text(encoding="utf-8")
