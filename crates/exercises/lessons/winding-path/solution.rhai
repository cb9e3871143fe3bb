for way in ["N", "E", "S", "W"] {
    let there = step(view.me.at, way);
    if !view.is_wall(there) && there != memory.last {
        memory.last = view.me.at;
        return way;
    }
}
