"""Random legal play, for the tests that check whole games."""

import random

# Without a bias, random play mostly shuffles the pack and never gets anywhere.
WEIGHTS = {
    "explore": 14,
    "auto": 6,
    "attack": 4,
    "travel": 4,
    "force": 4,
    "take": 4,
    "delve": 9,
    "retire": 0.01,
}
WEIGHTS |= dict.fromkeys(("stow", "give", "drop", "douse", "order", "policy"), 0.2)


def random_command(session, rng: random.Random):
    verbs = session.verbs()
    while True:
        verb = rng.choices(verbs, [WEIGHTS.get(verb, 1) for verb in verbs])[0]
        if options := session.options(verbs=[verb]):
            return rng.choice(options).command
        verbs.remove(verb)
