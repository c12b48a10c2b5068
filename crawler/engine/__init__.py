"""The game's state, and the systems that both rule sets share, in one folder for each feature.

Start at `game.py`, which checks a command and runs it. `pump.py` then runs steps until the next decision,
`decisions.py` lists the commands that each standing decision offers, and `after_action.py` is what happens
after every action outside a fight. `view.py` and `scene.py` are what players are shown. In a feature's
folder the commands are in the modules named `*_commands.py`, beside the rules that they use;
`base_commands.py` has what many of them share. A question that a rule asks, such as a reaction, is kept
with its answers.
"""
