// An Escape! bot: it fetches the nearest keys, makes for the X, and sidesteps hunters.
//
// Build it:  g++ -std=c++17 -O2 -o bot bot.cpp
// Try it:    escape run --bot ./bot
// Standard output is for moves alone. To debug, write to std::cerr.

#include <cstddef>
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace {

#include "common.inc"

// What the `start` message says.
struct Board {
    std::vector<std::string> rows;
    Cell goal;
    std::vector<Cell> keys;
    std::size_t keysNeeded = 0;
    std::map<Cell, Cell> portals;

    Board() = default;

    explicit Board(const Json& start)
        : goal(cellOf(start["goal"])),
          keysNeeded(static_cast<std::size_t>(start["keys_needed"].number())) {
        for (const Json& row : start["board"].items) {
            rows.push_back(row.text);
        }
        for (const Json& key : start["keys"].items) {
            keys.push_back(cellOf(key));
        }
        for (const Json& ends : start["portals"].items) {
            portals[cellOf(ends.items[0])] = cellOf(ends.items[1]);
            portals[cellOf(ends.items[1])] = cellOf(ends.items[0]);
        }
    }

    bool isFloor(Cell cell) const {
        // A negative number becomes a huge one, and so is outside too.
        const auto row = static_cast<std::size_t>(cell.first);
        const auto col = static_cast<std::size_t>(cell.second);
        return row < rows.size() && col < rows[row].size() && rows[row][col] != '#';
    }

    // Where a player who steps onto this cell comes to stand.
    Cell through(Cell cell) const { return portals.count(cell) > 0 ? portals.at(cell) : cell; }

    // The keys that are left to take, or the X once it is open.
    std::set<Cell> targets(const Json& held) const {
        if (held.items.size() >= keysNeeded) {
            return {goal};
        }
        std::set<Cell> left(keys.begin(), keys.end());
        for (const Json& key : held.items) {
            left.erase(keys[static_cast<std::size_t>(key.number())]);
        }
        return left;
    }

    // How far every cell is from the nearest target, by breadth-first search.
    std::map<Cell, int> stepsTo(const std::set<Cell>& cells) const {
        std::map<Cell, int> steps;
        std::queue<Cell> queue;
        for (const Cell& cell : cells) {
            steps[cell] = 0;
            queue.push(cell);
        }
        for (; !queue.empty(); queue.pop()) {
            const Cell here = queue.front();
            for (const char move : MOVES) {
                const Cell there = step(through(here), move);
                if (isFloor(there) && steps.count(there) == 0) {
                    steps[there] = steps.at(here) + 1;
                    queue.push(there);
                }
            }
        }
        return steps;
    }
};

// Your turn: hunters do not always go straight on, and killers aim at you.
std::string choose(const Board& board, Cell me, const Json& round,
                   const std::map<Cell, int>& steps) {
    std::set<Cell> danger;
    for (const char* kind : {"stars", "killers"}) {
        for (const Json& hunter : round[kind].items) {
            danger.insert(cellOf(hunter["at"]));
            danger.insert(step(cellOf(hunter["at"]), hunter["dir"].text[0]));
        }
    }
    std::string best = "stop";
    int lowest = 0;
    for (const char move : MOVES) {
        const Cell there = board.through(step(me, move));
        if (steps.count(there) == 0) {
            continue;
        }
        const int cost = steps.at(there) + (danger.count(there) > 0 ? 1000000 : 0);
        if (best == "stop" || cost < lowest) {
            best = move;
            lowest = cost;
        }
    }
    return best;
}

}  // namespace

int main() {
    Board board;
    std::size_t you = 0;
    std::set<Cell> targets;
    std::map<Cell, int> steps;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream in(line);
        const Json message = readJson(in);
        if (message["type"].text == "start") {
            board = Board(message);
            you = static_cast<std::size_t>(message["you"].number());
            targets.clear();
        } else if (message["type"].text == "round") {
            const Json& me = message["players"].items[you];
            if (board.targets(me["keys"]) != targets) {
                targets = board.targets(me["keys"]);
                steps = board.stepsTo(targets);
            }
            const std::string move = choose(board, cellOf(me["at"]), message, steps);
            std::cout << R"({"round":)" << message["round"].text << R"(,"move":")" << move << "\"}\n"
                      << std::flush;
        }
    }
}
