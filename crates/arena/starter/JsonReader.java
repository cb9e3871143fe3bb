/** Reads one of the game's messages, which have no blanks between their parts. */
final class JsonReader {
    private final String line;
    private int next;

    JsonReader(String line) {
        this.line = line;
    }

    Json value() {
        Json json = new Json();
        if (takes('"')) {
            json.text = restOfString();
        } else if (takes('[')) {
            while (!takes(']')) {
                json.items.add(value());
                takes(',');
            }
        } else if (takes('{')) {
            while (!takes('}')) {
                String name = value().text;
                takes(':');
                json.fields.put(name, value());
                takes(',');
            }
        } else {
            int start = next;
            while (",]}".indexOf(line.charAt(next)) < 0) {
                next++;
            }
            json.text = line.substring(start, next);
        }
        return json;
    }

    private String restOfString() {
        StringBuilder text = new StringBuilder();
        while (!takes('"')) {
            takes('\\');
            text.append(line.charAt(next++));
        }
        return text.toString();
    }

    private boolean takes(char wanted) {
        boolean isNext = line.charAt(next) == wanted;
        if (isNext) {
            next++;
        }
        return isNext;
    }
}
