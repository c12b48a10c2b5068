"""Every shipped vault can be answered in more than one way, and left again with its prize."""

from pathlib import Path

import pytest
import tomli

from crawler.authoring.vaults import trial
from crawler.authoring.vaults.picture import ORIENTATIONS
from crawler.authoring.vaults.tables import drawn, tables
from crawler.content.pack import Pack
from tests.support.vault_walker import Stuck, VaultWalker

ANSWERS = tomli.loads(Path(__file__).with_name("answers.toml").read_text())
CASES = [(name, answer) for name, answers in ANSWERS.items() for answer in answers]
SEEDS = range(12)
"""Some answers hang on a roll, so each gets several tries."""


def play(name, answer, rules="lotfp", way=ORIENTATIONS[0], seeds=SEEDS):
    adventure = trial.trial([trial.as_dealt(name, tables().vaults[name], way=way)], Pack())
    reasons = []
    for seed in seeds:
        try:
            return VaultWalker(adventure, answer, rules, seed).play()
        except Stuck as reason:
            reasons.append(str(reason))
    raise Stuck(reasons[0])


def test_every_vault_has_two_answers():
    assert {name for name, answers in ANSWERS.items() if len(set(answers)) >= 2} == set(
        drawn(tables().vaults)
    )


@pytest.mark.parametrize(("name", "answer"), CASES)
def test_an_answer_brings_the_party_out_richer(name, answer):
    """The cases take turns at the rule sets and the orientations."""
    number = CASES.index((name, answer))
    play(name, answer, ("lotfp", "d12")[number % 2], ORIENTATIONS[number // 2 % len(ORIENTATIONS)])


@pytest.mark.parametrize(
    ("name", "mistake", "outcome"),
    [
        ("firedamp", "take h; unharmed", "was hurt"),
        ("moth-loft", "take h", "was stopped"),
        ("homesick-idol", "take h", "was stopped"),
        ("customs-house", "take h", "was stopped"),
        ("staff-only", "take h", "was stopped"),
        ("night-shift", "choose 1 0; choose 2 0; choose 3 0", "was stopped"),
        ("weak-bridge", "take h; go c; unharmed", "was hurt"),
        ("powder-store", "take k; choose p 0; wait 2; unharmed", "was hurt"),
        ("family-bells", "choose 2 0; choose 1 0; choose 3 0; take h", "no way"),
        ("two-keyholders", "choose a 0; wait 1; choose b 0; take h", "no way"),
        ("time-lock", "choose w 0; wait 9; choose w 1", "choose"),
        ("vestal-flame", "choose f 0; take f; choose a 0", "choose"),
    ],
)
def test_ignoring_the_clue_has_its_price(name, mistake, outcome):
    failures = []
    for seed in range(4):
        try:
            play(name, mistake, seeds=[seed])
        except Stuck as reason:
            failures.append(str(reason))
    assert any(failure.startswith(outcome) for failure in failures), failures
