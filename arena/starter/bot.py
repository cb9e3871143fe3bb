#!/usr/bin/env python3
"""An Escape! bot: it takes the shortest way to the X and sidesteps hunters.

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


def steps_to_goal(board: list[str], goal: Cell) -> dict[Cell, int]:
    """How far every floor cell is from the X, by breadth-first search."""
    steps = {goal: 0}
    queue = deque([goal])
    while queue:
        here = queue.popleft()
        for move in MOVES:
            row, col = there = step(here, move)
            inside = 0 <= row < len(board) and 0 <= col < len(board[row])
            if inside and board[row][col] != "#" and there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def choose(me: Cell, hunters: list[Any], steps: dict[Cell, int]) -> str | None:
    """Your turn: hunters do not always go straight on, and killers aim at you."""
    danger = {tuple(hunter["at"]) for hunter in hunters}
    danger |= {step(hunter["at"], hunter["dir"]) for hunter in hunters}
    moves = [move for move in MOVES if step(me, move) in steps]
    moves.sort(key=lambda move: (step(me, move) in danger, steps[step(me, move)]))
    return moves[0] if moves else None


def main() -> None:
    you = 0
    steps: dict[Cell, int] = {}
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            you = message["you"]
            steps = steps_to_goal(message["board"], tuple(message["goal"]))
        elif message["type"] == "round":
            me = tuple(message["players"][you]["at"])
            move = choose(me, message["stars"] + message["killers"], steps)
            print(json.dumps({"round": message["round"], "move": move}), flush=True)


if __name__ == "__main__":
    main()
