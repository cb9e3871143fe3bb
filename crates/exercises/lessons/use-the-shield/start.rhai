let best = "stop";
let lowest = 1000000;
for way in ["N", "E", "S", "W", "stop"] {
    let there = view.me.at;
    if way != "stop" {
        there = step(there, way);
    }
    if view.is_wall(there) {
        continue;
    }
    let cost = view.steps_left(there);
    // Your turn: be careful, but only once the shield has run out.
    if cost < lowest {
        lowest = cost;
        best = way;
    }
}
return best;
