// The shortest way to the X, by way of any keys and portals, whatever is in it. The script runs
// once a round, and its last value is the move.
let here = view.me.at;
for way in ["N", "E", "S", "W"] {
    let there = view.through(step(here, way));
    if !view.is_wall(there) && view.steps_left(there) < view.steps_left(here) {
        return way;
    }
}
"stop"
