let best = "stop";
let fewest = 1000;
for way in ["N", "E", "S", "W"] {
    let there = step(view.me.at, way);
    // Your turn: if it is open and the nearest to the X so far,
    // make it the best.
}
return best;
