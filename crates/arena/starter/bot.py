#!/usr/bin/env python3
"""An Escape! bot: it fetches the nearest keys, makes for the X, and sidesteps hunters.

Try it:  escape run --bot "python3 bot.py"
Standard output is for moves alone. To debug, use print(..., file=sys.stderr).
"""

from __future__ import annotations

import json
import sys
from collections import deque
from typing import Any

Cell = tuple[int, int]
MOVES = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def step(cell: Cell, move: str) -> Cell:
    return (cell[0] + MOVES[move][0], cell[1] + MOVES[move][1])


class Board:
    """What the `start` message says."""

    def __init__(self, start: Any) -> None:
        self.rows: list[str] = start["board"]
        self.goal: Cell = tuple(start["goal"])
        self.keys: list[Cell] = [tuple(key) for key in start.get("keys", [])]
        self.keys_needed: int = start.get("keys_needed", 0)
        self.portals: dict[Cell, Cell] = {}
        for one, other in start.get("portals", []):
            self.portals[tuple(one)] = tuple(other)
            self.portals[tuple(other)] = tuple(one)

    def is_floor(self, cell: Cell) -> bool:
        row, col = cell
        inside = 0 <= row < len(self.rows) and 0 <= col < len(self.rows[row])
        return inside and self.rows[row][col] != "#"

    def through(self, cell: Cell) -> Cell:
        """Where a player who steps onto this cell comes to stand."""
        return self.portals.get(cell, cell)

    def targets(self, held: list[int]) -> list[Cell]:
        """The keys that are left to take, or the X once it is open."""
        if len(held) >= self.keys_needed:
            return [self.goal]
        return [key for number, key in enumerate(self.keys) if number not in held]

    def steps_to(self, targets: list[Cell]) -> dict[Cell, int]:
        """How far every cell is from the nearest target, by breadth-first search."""
        steps = dict.fromkeys(targets, 0)
        queue = deque(targets)
        while queue:
            here = queue.popleft()
            for move in MOVES:
                there = step(self.through(here), move)
                if self.is_floor(there) and there not in steps:
                    steps[there] = steps[here] + 1
                    queue.append(there)
        return steps


def choose(board: Board, me: Cell, hunters: list[Any], steps: dict[Cell, int]) -> str | None:
    """Your turn: hunters do not always go straight on, and killers aim at you."""
    danger = {tuple(hunter["at"]) for hunter in hunters}
    danger |= {step(hunter["at"], hunter["dir"]) for hunter in hunters}
    ends = {move: board.through(step(me, move)) for move in MOVES}
    moves = [move for move in MOVES if ends[move] in steps]
    moves.sort(key=lambda move: (ends[move] in danger, steps[ends[move]]))
    return moves[0] if moves else None


def main() -> None:
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            board = Board(message)
            you = message["you"]
            targets: list[Cell] = []
        elif message["type"] == "round":
            me = message["players"][you]
            wanted = board.targets(me.get("keys", []))
            if wanted != targets:
                targets = wanted
                steps = board.steps_to(targets)
            move = choose(board, tuple(me["at"]), message["stars"] + message["killers"], steps)
            print(json.dumps({"round": message["round"], "move": move}), flush=True)


if __name__ == "__main__":
    main()
