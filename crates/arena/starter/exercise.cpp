// Write your answer in `choose`, near the end. The rest gives you the names that a pilot has.

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "common.inc"

inline int distance(Cell one, Cell other) {
    return std::abs(one.first - other.first) + std::abs(one.second - other.second);
}

// A player or a hunter.
struct Figure {
    Cell at;
    char dir;
    std::vector<int> keys;
    int shield;
    bool has_decoy;

    explicit Figure(const Json& told)
        : at(cellOf(told["at"])),
          dir(told["dir"].text[0]),
          shield(told["shield"].number()),
          has_decoy(told["has_decoy"].text == "true") {
        for (const Json& key : told["keys"].items) {
            keys.push_back(key.number());
        }
    }
};

struct View {
    int round;
    std::vector<std::string> board;
    Cell goal;
    std::vector<Cell> keys;
    int keys_needed;
    std::map<Cell, Cell> portals;
    std::vector<Figure> players, stars, killers;
    Figure me;

    View(const Json& start, const Json& now)
        : round(now["round"].number()),
          goal(cellOf(start["goal"])),
          keys_needed(start["keys_needed"].number()),
          players(now["players"].items.begin(), now["players"].items.end()),
          stars(now["stars"].items.begin(), now["stars"].items.end()),
          killers(now["killers"].items.begin(), now["killers"].items.end()),
          me(players.at(static_cast<std::size_t>(start["you"].number()))) {
        for (const Json& line : start["board"].items) {
            board.push_back(line.text);
        }
        for (const Json& at : start["keys"].items) {
            keys.push_back(cellOf(at));
        }
        for (const Json& pair : start["portals"].items) {
            const Cell one = cellOf(pair.items[0]), other = cellOf(pair.items[1]);
            portals.insert({{one, other}, {other, one}});
        }
    }

    bool is_wall(Cell cell) const {
        const auto row = static_cast<std::size_t>(cell.first), col = static_cast<std::size_t>(cell.second);
        return row >= board.size() || col >= board[row].size() || board[row][col] == '#';
    }

    Cell through(Cell cell) const { return portals.count(cell) > 0 ? portals.at(cell) : cell; }
    // begin steps_between

    // The fewest steps round the walls. It is -1 where there is no way.
    int steps_between(Cell one, Cell other) const {
        std::map<Cell, int> steps{{one, 0}};
        std::vector<Cell> queue{one};
        for (std::size_t next = 0; next < queue.size() && !is_wall(one); ++next) {
            const Cell cell = queue[next];
            if (cell == other) {
                return steps[cell];
            }
            for (const char way : MOVES) {
                const Cell there = through(step(cell, way));
                if (!is_wall(there) && steps.insert({there, steps[cell] + 1}).second) {
                    queue.push_back(there);
                }
            }
        }
        return -1;
    }
    // end
    // begin way_to

    // The first move of a shortest way to the cell.
    std::string way_to(Cell cell) const {
        const int steps = steps_between(me.at, cell);
        for (const char way : MOVES) {
            if (steps > 0 && steps_between(through(step(me.at, way)), cell) == steps - 1) {
                return std::string(1, way);
            }
        }
        return "stop";
    }
    // end
    // begin steps_left

    // The fewest steps to a finish, by way of the keys that you lack. It is -1 where there is no way.
    int steps_left(Cell cell) const { return steps_left(cell, me.keys); }

    int steps_left(Cell cell, const std::vector<int>& held) const {
        if (static_cast<int>(held.size()) >= keys_needed) {
            const int steps = steps_between(cell, goal);
            return steps > 0 ? steps - 1 : steps;
        }
        int fewest = -1;
        for (std::size_t key = 0; key < keys.size(); ++key) {
            const int first = steps_between(cell, keys[key]);
            if (first >= 0 && std::count(held.begin(), held.end(), static_cast<int>(key)) == 0) {
                std::vector<int> more = held;
                more.push_back(static_cast<int>(key));
                const int steps = first + steps_left(keys[key], more);
                fewest = fewest < 0 ? steps : std::min(fewest, steps);
            }
        }
        return fewest;
    }
    // end
};

// Gives one round's move. A global variable serves as `memory`. To debug, write to std::cerr.
std::string choose([[maybe_unused]] const View& view) {
    return "stop";
}

int main() {
    Json start;
    std::string line;
    while (std::getline(std::cin, line)) {
        std::istringstream text(line);
        const Json told = readJson(text);
        if (told["type"].text == "start") {
            start = told;
        } else if (told["type"].text == "round") {
            const View view(start, told);
            const std::string move = choose(view);
            std::cout << R"({"round":)" << view.round << R"(,"move":")" << move << "\"}" << std::endl;
        }
    }
}
