from __future__ import annotations

import json
import sys
from contextlib import redirect_stdout
from typing import Any

Cell = tuple[int, int]  # Row, column.
WAYS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}


def choose(view: View, memory: Any) -> str:
    """Gives one round's move. What you print is shown with the round that fails."""
    return "stop"


# You need change nothing below. These are the names that a pilot has.


def step(cell: Cell, way: str) -> Cell:
    return (cell[0] + WAYS[way][0], cell[1] + WAYS[way][1])


def distance(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


class Memory:
    """Is kept from round to round. A name that has not been set reads as None."""

    def __getattr__(self, name: str) -> None:
        return None


class Figure:
    """A player or a hunter."""

    def __init__(self, told: Any) -> None:
        self.at: Cell = tuple(told["at"])
        self.dir: str = told["dir"]
        self.keys: list[int] = told.get("keys", [])
        self.shield: int = told.get("shield", 0)
        self.has_decoy: bool = told.get("has_decoy", False)


class View:
    def __init__(self, start: Any, now: Any) -> None:
        self.round: int = now["round"]
        self.board: list[str] = start["board"]
        self.goal: Cell = tuple(start["goal"])
        self.keys: list[Cell] = [tuple(key) for key in start["keys"]]
        self.keys_needed: int = start["keys_needed"]
        self.portals: list[list[Cell]] = [[tuple(end) for end in ends] for ends in start["portals"]]
        self.players = [Figure(player) for player in now["players"]]
        self.me: Figure = self.players[start["you"]]
        self.stars = [Figure(star) for star in now["stars"]]
        self.killers = [Figure(killer) for killer in now["killers"]]

    def is_wall(self, cell: Cell) -> bool:
        rows, cols = len(self.board), len(self.board[0])
        return not (0 <= cell[0] < rows and 0 <= cell[1] < cols) or self.board[cell[0]][cell[1]] == "#"

    def through(self, cell: Cell) -> Cell:
        for ends in self.portals:
            if cell in ends:
                return ends[1 - ends.index(cell)]
        return cell
    # begin steps_between

    def steps_between(self, one: Cell, other: Cell) -> int | None:
        """The fewest steps round the walls. It is None where there is no way."""
        steps = {} if self.is_wall(one) else {one: 0}
        queue = list(steps)
        for cell in queue:
            if cell == other:
                return steps[cell]
            for there in (self.through(step(cell, way)) for way in WAYS):
                if there not in steps and not self.is_wall(there):
                    steps[there] = steps[cell] + 1
                    queue.append(there)
        return None
    # end
    # begin way_to

    def way_to(self, cell: Cell) -> str:
        """The first move of a shortest way to the cell."""
        nearer = (self.steps_between(self.me.at, cell) or 0) - 1
        ways = (way for way in WAYS if self.steps_between(self.through(step(self.me.at, way)), cell) == nearer)
        return next(ways, "stop")
    # end
    # begin steps_left

    def steps_left(self, cell: Cell, held: list[int] | None = None) -> int | None:
        """The fewest steps to a finish, by way of the keys that you lack."""
        held = self.me.keys if held is None else held
        if len(held) >= self.keys_needed:
            steps = self.steps_between(cell, self.goal)
            return None if steps is None else max(steps - 1, 0)
        lacking = (number for number in range(len(self.keys)) if number not in held)
        legs = ((self.steps_between(cell, self.keys[it]), self.steps_left(self.keys[it], [*held, it])) for it in lacking)
        return min((first + rest for first, rest in legs if first is not None and rest is not None), default=None)
    # end


def main() -> None:
    memory = Memory()
    for message in map(json.loads, sys.stdin):
        if message["type"] == "start":
            start = message
        elif message["type"] == "round":
            with redirect_stdout(sys.stderr):
                move = choose(View(start, message), memory)
            print(json.dumps({"round": message["round"], "move": move}), flush=True)


if __name__ == "__main__":
    main()
