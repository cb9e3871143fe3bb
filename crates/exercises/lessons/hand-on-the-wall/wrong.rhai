// Tries straight on first, so its hand leaves the wall.
let ways = ["N", "E", "S", "W"];
let facing = ways.index_of(view.me.dir);
for turn in [0, 1, 3, 2] {
    let way = ways[(facing + turn) % 4];
    if !view.is_wall(step(view.me.at, way)) {
        return way;
    }
}
