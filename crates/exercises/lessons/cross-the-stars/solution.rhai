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
    for star in view.stars {
        if there == star.at || there == step(star.at, star.dir) {
            cost += 100;
        }
    }
    if cost < lowest {
        lowest = cost;
        best = way;
    }
}
return best;
