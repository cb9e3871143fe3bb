// As before, but it ignores hunters while shielded, and drops its decoy when a killer is near.
let me = view.me;
let killers = view.killers;

// Only a hunter within two steps can meet us in this round.
let danger = [];
let sharp = [];
if me.shield == 0 {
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

// Dropping the decoy takes the round's move, so do it when going straight on is best anyway.
if me.has_decoy && me.state == "racing" && best == me.dir && best == memory.last {
    for killer in killers {
        if distance(killer.at, me.at) <= 6 {
            return "fire";
        }
    }
}
memory.last = best;
best
