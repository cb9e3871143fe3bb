// As before, but it knows the rules of a round: a hunter bounces off a wall, and its own cell is
// safe unless the two of you would swap.
let me = view.me;
let killers = view.killers;
let back = #{ N: "S", E: "W", S: "N", W: "E" };

// Each step that a hunter may take, with what it costs to be in its way.
let threats = [];
if me.shield == 0 {
    for (hunters, kind) in [view.stars, killers] {
        for hunter in hunters {
            if distance(hunter.at, me.at) > 2 {
                continue;
            }
            for way in if kind == 0 { [hunter.dir] } else { ["N", "E", "S", "W"] } {
                let to = step(hunter.at, way);
                if view.is_wall(to) {
                    to = step(hunter.at, back[way]);
                }
                if view.is_wall(to) {
                    to = hunter.at;
                }
                let cost = if way == hunter.dir { 20 } else { 6 };
                threats.push(#{ from: hunter.at, to: to, cost: cost });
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
    for threat in threats {
        if threat.to == there || (threat.to == me.at && threat.from == there) {
            cost += threat.cost;
        }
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
