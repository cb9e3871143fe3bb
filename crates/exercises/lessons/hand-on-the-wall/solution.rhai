let ways = ["N", "E", "S", "W"];
let facing = ways.index_of(view.me.dir);
for turn in [1, 0, 3, 2] {
    let way = ways[(facing + turn) % 4];
    if !view.is_wall(step(view.me.at, way)) {
        return way;
    }
}
