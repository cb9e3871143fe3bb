// Just enough JSON for the game's messages. You should not need to change it.
struct Json {
    std::string text;                // A string, or a number, true, false or null as it was written.
    std::vector<std::string> names;  // The names of an object's fields.
    std::vector<Json> items;         // An array's items, or an object's values.

    // A field that is not there is empty.
    const Json& operator[](const std::string& name) const {
        static const Json none;
        for (std::size_t i = 0; i < names.size(); ++i) {
            if (names[i] == name) {
                return items[i];
            }
        }
        return none;
    }

    int number() const { return text.empty() || text == "null" ? 0 : std::stoi(text); }
};

// Keeps one char for each character, so that a board's columns stay in place.
std::string readString(std::istream& in) {
    std::string text;
    char c = 0;
    while (in.get(c) && c != '"') {
        if (c == '\\') {
            in.get(c);
        }
        const bool continuesCharacter = (static_cast<unsigned char>(c) & 0xC0U) == 0x80U;
        if (!continuesCharacter) {
            text += c;
        }
    }
    return text;
}

Json readJson(std::istream& in) {
    Json json;
    char first = 0;
    in >> first;
    if (first == '"') {
        json.text = readString(in);
    } else if (first == '[' || first == '{') {
        while (in >> std::ws && in.peek() != ']' && in.peek() != '}') {
            if (first == '{') {
                json.names.push_back(readJson(in).text);
                in.ignore();  // The colon.
            }
            json.items.push_back(readJson(in));
            if (in.peek() == ',') {
                in.ignore();
            }
        }
        in.ignore();  // The closing bracket.
    } else {
        json.text = first;
        while (in && in.peek() != ',' && in.peek() != ']' && in.peek() != '}') {
            json.text += static_cast<char>(in.get());
        }
    }
    return json;
}

using Cell = std::pair<int, int>;  // Row, column.
constexpr char MOVES[] = {'N', 'E', 'S', 'W'};

Cell cellOf(const Json& json) { return {json.items[0].number(), json.items[1].number()}; }

Cell step(Cell cell, char move) {
    switch (move) {
        case 'N': return {cell.first - 1, cell.second};
        case 'E': return {cell.first, cell.second + 1};
        case 'S': return {cell.first + 1, cell.second};
        default: return {cell.first, cell.second - 1};
    }
}
