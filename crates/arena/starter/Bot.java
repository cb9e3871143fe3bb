// An Escape! bot: it fetches the nearest keys, makes for the X, and sidesteps hunters.
//
// Build it:  javac Bot.java
// Try it:    escape run --bot "java -cp . Bot"
// Standard output is for moves alone. To debug, write to System.err.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;

public final class Bot {
    static final List<String> MOVES = List.of("N", "E", "S", "W");

    private Bot() {}

    /** Your turn: hunters do not always go straight on, and killers aim at you. */
    static String choose(Board board, Cell me, Json round, Map<Cell, Integer> steps) {
        Set<Cell> danger = new HashSet<>();
        for (String kind : List.of("stars", "killers")) {
            for (Json hunter : round.get(kind).items) {
                Cell at = hunter.get("at").cell();
                danger.add(at);
                danger.add(at.step(hunter.get("dir").text));
            }
        }
        String best = "stop";
        int lowest = Integer.MAX_VALUE;
        for (String move : MOVES) {
            Cell there = board.through(me.step(move));
            if (!steps.containsKey(there)) {
                continue;
            }
            int cost = steps.get(there) + (danger.contains(there) ? 1_000_000 : 0);
            if (cost < lowest) {
                best = move;
                lowest = cost;
            }
        }
        return best;
    }

    public static void main(String[] arguments) throws IOException {
        var input = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        Board board = null;
        int you = 0;
        Set<Cell> targets = Set.of();
        Map<Cell, Integer> steps = Map.of();
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            Json message = new JsonReader(line).value();
            if (message.get("type").text.equals("start")) {
                board = new Board(message);
                you = message.get("you").number();
                targets = Set.of();
            } else if (message.get("type").text.equals("round")) {
                Json me = message.get("players").items.get(you);
                if (!board.targets(me.get("keys")).equals(targets)) {
                    targets = board.targets(me.get("keys"));
                    steps = board.stepsTo(targets);
                }
                String move = choose(board, me.get("at").cell(), message, steps);
                int round = message.get("round").number();
                System.out.println("{\"round\":" + round + ",\"move\":\"" + move + "\"}");
                System.out.flush();
            }
        }
    }

    // Cell.java

    /** What the `start` message says. */
    static final class Board {
        final List<int[]> rows = new ArrayList<>();
        final Cell goal;
        final List<Cell> keys = new ArrayList<>();
        final int keysNeeded;
        final Map<Cell, Cell> portals = new HashMap<>();

        Board(Json start) {
            goal = start.get("goal").cell();
            keysNeeded = start.get("keys_needed").number();
            for (Json row : start.get("board").items) {
                rows.add(row.text.codePoints().toArray());
            }
            for (Json key : start.get("keys").items) {
                keys.add(key.cell());
            }
            for (Json ends : start.get("portals").items) {
                portals.put(ends.items.get(0).cell(), ends.items.get(1).cell());
                portals.put(ends.items.get(1).cell(), ends.items.get(0).cell());
            }
        }

        boolean isFloor(Cell cell) {
            if (cell.row < 0 || cell.row >= rows.size()) {
                return false;
            }
            int[] row = rows.get(cell.row);
            return cell.col >= 0 && cell.col < row.length && row[cell.col] != '#';
        }

        /** Where a player who steps onto this cell comes to stand. */
        Cell through(Cell cell) {
            return portals.getOrDefault(cell, cell);
        }

        /** The keys that are left to take, or the X once it is open. */
        Set<Cell> targets(Json held) {
            if (held.items.size() >= keysNeeded) {
                return Set.of(goal);
            }
            Set<Cell> left = new HashSet<>(keys);
            for (Json key : held.items) {
                left.remove(keys.get(key.number()));
            }
            return left;
        }

        /** How far every cell is from the nearest target, by breadth-first search. */
        Map<Cell, Integer> stepsTo(Set<Cell> targets) {
            Map<Cell, Integer> steps = new HashMap<>();
            for (Cell target : targets) {
                steps.put(target, 0);
            }
            Queue<Cell> queue = new ArrayDeque<>(targets);
            while (!queue.isEmpty()) {
                Cell here = queue.remove();
                for (String move : MOVES) {
                    Cell there = through(here).step(move);
                    if (isFloor(there) && !steps.containsKey(there)) {
                        steps.put(there, steps.get(here) + 1);
                        queue.add(there);
                    }
                }
            }
            return steps;
        }
    }

    // Json.java

    // JsonReader.java
}
