import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Just enough JSON for the game's messages. You should not need to change it. */
final class Json {
    /** A string, or a number, true, false or null as it was written. */
    String text = "null";
    final List<Json> items = new ArrayList<>();
    final Map<String, Json> fields = new HashMap<>();

    /** A field that is not there is empty. */
    Json get(String name) {
        return fields.getOrDefault(name, new Json());
    }

    int number() {
        return text.equals("null") ? 0 : Integer.parseInt(text);
    }

    Cell cell() {
        return new Cell(items.get(0).number(), items.get(1).number());
    }
}
