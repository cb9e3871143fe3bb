// Remembers where it is going, and not where it has been.
for way in ["N", "E", "S", "W"] {
    let there = step(view.me.at, way);
    if !view.is_wall(there) && there != memory.last {
        memory.last = there;
        return way;
    }
}
