// Keeps clear of hunters: it weighs how likely each is to cross its path, and waits if need be.
let here = view.me.at;

// Only a hunter within two steps can meet us in this round, and none can while the shield lasts.
let near = [];
if view.me.shield == 0 {
    for hunter in view.stars + view.killers {
        if distance(hunter.at, here) <= 2 {
            near.push(hunter);
        }
    }
}

let best = "stop";
let lowest = 1000000;
for way in ["N", "E", "S", "W", "stop"] {
    let there = if way == "stop" { here } else { view.through(step(here, way)) };
    if view.is_wall(there) {
        continue;
    }
    let cost = view.steps_left(there);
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
