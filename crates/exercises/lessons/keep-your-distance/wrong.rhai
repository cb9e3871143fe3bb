// Expects a killer to go straight on, as a star does.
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
    for killer in view.killers {
        if there == killer.at || there == step(killer.at, killer.dir) {
            cost += 100;
        }
    }
    if cost < lowest {
        lowest = cost;
        best = way;
    }
}
return best;
