let best = "stop";
let fewest = 1000;
for way in ["N", "E", "S", "W"] {
    let there = step(view.me.at, way);
    if !view.is_wall(there) {
        let steps = view.steps_between(there, view.goal);
        if steps < fewest {
            fewest = steps;
            best = way;
        }
    }
}
return best;
