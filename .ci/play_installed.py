"""Play the installed game through its pipe: into the dungeon, home with experience, saved and replayed."""

import json
import subprocess
import sys

from crawler.files.locations import ASSETS, saves_folder, user_folder
from crawler.rules.registry import RULE_SETS

OUTWARD = ("auto", "fight", "take", "explore", "force")
HOMEWARD = ("auto", "pass", "home", "stairs")


def play(crawler, rules):
    flags = ["--rules", rules, "--seed", "3", "--option", "wandering=off"]
    with subprocess.Popen(
        [crawler, "pipe", *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:

        def send(command):
            print(json.dumps(command), file=game.stdin, flush=True)
            reply = json.loads(game.stdout.readline())
            assert reply["ok"], reply
            return reply

        reply = json.loads(game.stdout.readline())
        for _ in range(300):
            if reply["view"]["mode"] == "home":
                break
            commands = [option["command"] for option in reply["options"]]
            wanted = HOMEWARD if reply["view"]["haul"] >= 100 else OUTWARD
            reply = send(next((c for verb in wanted for c in commands if c["do"] == verb), commands[0]))
        send({"do": "save", "path": f"trip-{rules}.toml"})
    banked = reply["view"]["party"][0]["xp"]
    assert banked > 0, reply["view"]
    subprocess.run([crawler, "replay", f"trip-{rules}.toml", "--verify"], check=True)
    print(f"{rules}: came home with {banked} XP each")


assert "site-packages" in ASSETS.parts, ASSETS
assert saves_folder().is_relative_to(user_folder()), saves_folder()
for rule_set in RULE_SETS:
    play(sys.argv[1], rule_set)
