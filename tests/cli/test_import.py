import argparse
import random

import pytest

from crawler.cli import import_
from crawler.core.errors import InputError
from crawler.engine.game import Accepted
from crawler.loading import adventures
from crawler.rules.registry import RULE_SETS
from crawler.session.session import Session
from tests.support.foreign_maps import ASCII, TSV, donjon_with_prose, errors, saved, watabou
from tests.support.random_play import random_command


def run(source, out, *flags):
    parser = argparse.ArgumentParser()
    import_.add_arguments(parser)
    import_.run(parser.parse_args([str(source), "-o", str(out), *flags]))
    return adventures.load(str(out))


def test_it_says_what_it_made_and_keeps_the_referees_key_as_comments(tmp_path, capsys):
    out = tmp_path / "new" / "pit.toml"
    run(saved(tmp_path, donjon_with_prose()), out, "--scale", "1")
    said = capsys.readouterr().out
    assert '"The Pit", from donjon JSON at scale 1' in said
    assert "9 by 7 cells, with 2 keyed rooms, 2 doors (1 secret) and 1 flight of stairs" in said
    assert "- The wandering monsters are kept as comments." in said
    assert "\n# - Room 1, monster: Two ogres" in out.read_text("utf-8")


def test_the_legend_flag_repeats_and_takes_any_character(tmp_path):
    flags = ["--legend", "==water", "--legend", " =floor", "--legend=-=door"]
    adventure = run(saved(tmp_path, "#######\n#.= -.#\n#######"), tmp_path / "out.toml", *flags)
    assert "#<~.+.#" in adventure.levels[0].grid


def test_an_edited_file_is_replaced_only_by_force_but_a_rerun_succeeds(tmp_path):
    source, out = saved(tmp_path, watabou()), tmp_path / "out.toml"
    first = run(source, out, "--stock", "1")
    assert run(source, out, "--stock", "1") == first
    out.write_text("mine")
    with pytest.raises(InputError, match="--force"):
        run(source, out)
    assert out.read_text() == "mine"
    assert run(source, out, "--stock", "1", "--force") == first


def test_the_input_is_never_overwritten(tmp_path):
    source = saved(tmp_path, ASCII)
    with pytest.raises(InputError, match="the map being imported"):
        run(source, tmp_path / ".." / tmp_path.name / source.name, "--force")
    assert source.read_text() == ASCII


def test_an_output_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(InputError, match=tmp_path.name):
        run(saved(tmp_path, ASCII), tmp_path)


def test_stocking_follows_the_level_and_the_seed(tmp_path):
    source = saved(tmp_path, watabou())
    one, two = (run(source, tmp_path / f"{seed}.toml", "--stock", "3", "--seed", seed) for seed in "12")
    assert one.party_level == 3
    assert one != two
    assert any(place.monsters for place in one.levels[0].legend.values())


@pytest.mark.parametrize("flags", [(), ("--stock", "1")], ids=["bare", "stocked"])
@pytest.mark.parametrize(
    "source", [watabou(), donjon_with_prose(), TSV, ASCII], ids=["watabou", "donjon", "tsv", "ascii"]
)
def test_every_format_checks_and_plays(source, flags, tmp_path):
    adventure = run(saved(tmp_path, source), tmp_path / "out.toml", *flags)
    assert errors(adventure) == []
    for rules in RULE_SETS:
        session, rng = Session.start(adventure, rules, 1), random.Random(1)
        for _ in range(10):
            assert session.over or isinstance(session.send(random_command(session, rng)), Accepted)
