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
    for hunter in view.stars + view.killers {
        if there == step(hunter.at, hunter.dir) {
            cost += 100;
        } else if distance(there, hunter.at) <= 1 {
            cost += 50;
        }
    }
    if cost < lowest {
        lowest = cost;
        best = way;
    }
}
return best;
