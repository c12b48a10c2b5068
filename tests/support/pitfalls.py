"""Ways in which games of this kind go wrong, each with what holds here instead.

A test of one is marked `pitfall("its-name")`, and `pytest -m pitfall` runs them all.
"""

PITFALLS = {
    "grabby-explore": "Exploring takes, opens and forces nothing that looks suspect.",
    "buried-trap": "A known trap shows on the map and in its description, whatever lies on it.",
    "meddling-walk": "Walking, at any pace and to any goal, does nothing but move.",
    "careless-followers": "No member treads on a known trap.",
    "jammed-party": "Six get through every sort of door, and down stairs into the smallest room.",
    "silent-stop": "A walk ends when any new creature shows, and always says why it ended.",
    "leaked-secret": "Until a secret is found, no view, option, refusal or path depends on it.",
    "runaway-keys": "Keys pressed before an interruption do nothing after it.",
    "fragile-replay": "A save loads from its snapshot alone, and looking or backing out rolls no dice.",
    "cheating-explore": "Exploring leaves the game just as the same steps by hand would.",
    "lost-save": "Being killed while saving loses nothing, and a damaged save is listed as damaged.",
    "load-thresholds": "Each limit of load is right on both of its sides, and each burden counts once.",
    "fatal-data-file": "A slip in a data file is placed, a cure suggested, and other files still load.",
    "unfinishable-level": "A generated dungeon can be finished with every trap sprung and every lock shut.",
    "unreadable-screen": "Creatures stand out from any ground, and too small a terminal is told so legibly.",
}
