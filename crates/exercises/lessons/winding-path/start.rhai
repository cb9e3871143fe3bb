// Try each direction in turn.
for way in ["N", "E", "S", "W"] {
    let there = step(view.me.at, way);
    if !view.is_wall(there) {
        return way;
    }
}
