"""Triggers, effects and a question, as an adventure writes them."""


def says(text):
    return {"do": "message", "text": text}


def flag(name):
    return {"do": "flag", "flag": name}


def trigger(on, *effects, **terms):
    return {"triggers": [{"on": on, "effects": list(effects), **terms}]}


TOLL = {
    "do": "ask",
    "text": "A hand reaches out.",
    "answers": [
        {"label": "Pay", "needs": "sp", "spends": 5, "effects": [flag("paid")]},
        {"label": "Give the word", "flag": "word"},
        {"label": "Refuse", "effects": [{"do": "damage", "dice": 2}]},
    ],
}
