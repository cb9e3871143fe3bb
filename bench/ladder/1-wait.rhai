// The starter, but it keeps off every cell beside a killer, and waits when that is best.
let me = view.me;
let killers = view.killers;

// Only a hunter within two steps can meet us in this round.
let danger = [];
let sharp = [];
for hunter in view.stars + killers {
    if distance(hunter.at, me.at) <= 2 {
        danger += [hunter.at, step(hunter.at, hunter.dir)];
    }
}
for killer in killers {
    if distance(killer.at, me.at) <= 2 {
        for way in ["N", "E", "S", "W"] {
            sharp.push(step(killer.at, way));
        }
    }
}

let best = "stop";
let lowest = 1000000;
for way in ["N", "E", "S", "W", "stop"] {
    let there = if way == "stop" { me.at } else { view.through(step(me.at, way)) };
    let cost = view.steps_left(there);
    if cost == () {
        continue;
    }
    if there in danger {
        cost += 100;
    } else if there in sharp {
        cost += 10;
    }
    if cost < lowest {
        best = way;
        lowest = cost;
    }
}
best
