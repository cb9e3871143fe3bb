// Keeps clear of hunters, and remembers the cells that it has been on so as not to dither.
let here = view.me.at;
if memory.visits == () || view.me.state != "racing" {
    memory.visits = #{};
}
memory.visits[`${here}`] = (memory.visits[`${here}`] ?? 0) + 1;

let near = [];
for hunter in view.stars + view.killers {
    if distance(hunter.at, here) <= 4 {
        near.push(hunter);
    }
}

let best = "stop";
let lowest = 1000000;
for way in ["N", "E", "S", "W"] {
    let there = view.through(step(here, way));
    if view.is_wall(there) {
        continue;
    }
    let cost = view.steps_left(there) + (memory.visits[`${there}`] ?? 0);
    for hunter in near {
        if there == step(hunter.at, hunter.dir) || there == hunter.at {
            cost += 100;
        } else if distance(there, hunter.at) == 1 {
            cost += 10;
        }
    }
    if cost < lowest {
        lowest = cost;
        best = way;
    }
}
best
