"""Plays a game of Ayo against the computer, always from the fullest house."""

import json
import os
from subprocess import PIPE, Popen
from typing import Any

program = os.environ.get("AYOCPC", "ayocpc")
with Popen([program, "--control"], stdin=PIPE, stdout=PIPE, text=True) as cpc:

    def ask(step: str, value: object) -> dict[str, Any]:
        assert cpc.stdin and cpc.stdout
        print(json.dumps({step: value}), file=cpc.stdin, flush=True)
        reply: dict[str, Any] = json.loads(cpc.stdout.readline())
        assert reply["ok"], reply["error"]
        return reply

    # Line 1450 of the listing waits for a key, and line 470 ends the game.
    while True:
        ask("until-true", "line == 1450 || line == 470")
        if ask("evaluate", "line")["value"] == 470:
            break
        seeds = [ask("evaluate", f"h({house})")["value"] for house in range(6)]
        ask("type", str(1 + seeds.index(max(seeds))))
        ask("wait", 0.5)
    print(ask("evaluate", "say$")["value"])
