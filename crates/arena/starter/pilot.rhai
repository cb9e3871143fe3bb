// Makes for the X, by way of any keys and portals, and sidesteps hunters. The script runs once a
// round, and its last value is the move.
//
// Your turn: hunters do not always go straight on, and killers aim at you.
let here = view.me.at;

let danger = [];
for hunter in view.stars + view.killers {
    danger.push(hunter.at);
    danger.push(step(hunter.at, hunter.dir));
}

let best = "stop";
let lowest = ();
for way in ["N", "E", "S", "W"] {
    let there = view.through(step(here, way));
    let cost = view.steps_left(there);
    if cost == () {
        continue; // A wall.
    }
    if there in danger {
        cost += 1000000;
    }
    if lowest == () || cost < lowest {
        best = way;
        lowest = cost;
    }
}
best
