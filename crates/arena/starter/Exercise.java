import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

public final class Exercise {
    static final List<String> WAYS = List.of("N", "E", "S", "W");

    /** Gives one round's move. A static field serves as `memory`. To debug, write to System.err. */
    static String choose(View view) {
        return "stop";
    }

    // You need change nothing below. These are the names that a pilot has.

    static Cell step(Cell cell, String way) {
        return cell.step(way);
    }

    static int distance(Cell one, Cell other) {
        return Math.abs(one.row - other.row) + Math.abs(one.col - other.col);
    }

    static void print(Cell cell) {
        System.err.println("[" + cell.row + ", " + cell.col + "]");
    }

    /** A player or a hunter. */
    static final class Figure {
        final Cell at;
        final String dir;
        final List<Integer> keys = new ArrayList<>();
        final int shield;
        final boolean hasDecoy;

        Figure(Json told) {
            at = told.get("at").cell();
            dir = told.get("dir").text;
            told.get("keys").items.forEach(key -> keys.add(key.number()));
            shield = told.get("shield").number();
            hasDecoy = told.get("has_decoy").text.equals("true");
        }
    }

    static final class View {
        final int round;
        final List<String> board = new ArrayList<>();
        final Cell goal;
        final List<Cell> keys = new ArrayList<>();
        final int keysNeeded;
        final Map<Cell, Cell> portals = new HashMap<>();
        final List<Figure> players = new ArrayList<>();
        final List<Figure> stars = new ArrayList<>();
        final List<Figure> killers = new ArrayList<>();
        final Figure me;

        View(Json start, Json now) {
            round = now.get("round").number();
            goal = start.get("goal").cell();
            keysNeeded = start.get("keys_needed").number();
            start.get("board").items.forEach(row -> board.add(row.text));
            start.get("keys").items.forEach(key -> keys.add(key.cell()));
            start.get("portals").items.forEach(pair -> List.of(0, 1).forEach(
                    end -> portals.put(pair.items.get(end).cell(), pair.items.get(1 - end).cell())));
            now.get("players").items.forEach(player -> players.add(new Figure(player)));
            now.get("stars").items.forEach(star -> stars.add(new Figure(star)));
            now.get("killers").items.forEach(killer -> killers.add(new Figure(killer)));
            me = players.get(start.get("you").number());
        }

        boolean isWall(Cell cell) {
            String row = cell.row >= 0 && cell.row < board.size() ? board.get(cell.row) : "";
            return cell.col < 0 || cell.col >= row.length() || row.charAt(cell.col) == '#';
        }

        Cell through(Cell cell) {
            return portals.getOrDefault(cell, cell);
        }
        // begin steps_between

        /** The fewest steps round the walls. It is -1 where there is no way. */
        int stepsBetween(Cell one, Cell other) {
            Map<Cell, Integer> steps = new HashMap<>(Map.of(one, 0));
            List<Cell> queue = new ArrayList<>(List.of(one));
            for (int next = 0; next < queue.size() && !isWall(one); next++) {
                Cell cell = queue.get(next);
                if (cell.equals(other)) {
                    return steps.get(cell);
                }
                for (String way : WAYS) {
                    Cell there = through(cell.step(way));
                    if (!isWall(there) && steps.putIfAbsent(there, steps.get(cell) + 1) == null) {
                        queue.add(there);
                    }
                }
            }
            return -1;
        }
        // end
        // begin way_to

        /** The first move of a shortest way to the cell. */
        String wayTo(Cell cell) {
            int steps = stepsBetween(me.at, cell);
            return WAYS.stream()
                    .filter(way -> steps > 0 && stepsBetween(through(me.at.step(way)), cell) == steps - 1)
                    .findFirst()
                    .orElse("stop");
        }
        // end
        // begin steps_left

        /** The fewest steps to a finish, by way of the keys that you lack. It is -1 where there is no way. */
        int stepsLeft(Cell cell) {
            return stepsLeft(cell, me.keys);
        }

        int stepsLeft(Cell cell, List<Integer> held) {
            if (held.size() >= keysNeeded) {
                int steps = stepsBetween(cell, goal);
                return steps > 0 ? steps - 1 : steps;
            }
            int fewest = -1;
            for (int key = 0; key < keys.size(); key++) {
                int first = held.contains(key) ? -1 : stepsBetween(cell, keys.get(key));
                if (first >= 0) {
                    List<Integer> more = new ArrayList<>(held);
                    more.add(key);
                    int steps = first + stepsLeft(keys.get(key), more);
                    fewest = fewest < 0 ? steps : Math.min(fewest, steps);
                }
            }
            return fewest;
        }
        // end
    }

    public static void main(String[] arguments) {
        Scanner input = new Scanner(System.in, StandardCharsets.UTF_8);
        Json start = new Json();
        while (input.hasNextLine()) {
            Json told = new JsonReader(input.nextLine()).value();
            if (told.get("type").text.equals("start")) {
                start = told;
            } else if (told.get("type").text.equals("round")) {
                View view = new View(start, told);
                System.out.println("{\"round\":" + view.round + ",\"move\":\"" + choose(view) + "\"}");
                System.out.flush();
            }
        }
    }

    // Cell.java

    // Json.java

    // JsonReader.java
}
