"""A trigger that asks for a toll, with answers that a new party cannot afford."""

ANSWERS = [
    {"label": "Pay", "needs": "sp", "spends": 20},
    {"label": "Show the seal", "needs": "seal", "spends": 1},
    {"label": "Push through"},
    {"label": "Step back", "steps_back": True},
]
ASKING = {"on": "step", "once": False, "effects": [{"do": "ask", "text": "Toll!", "answers": ANSWERS}]}
