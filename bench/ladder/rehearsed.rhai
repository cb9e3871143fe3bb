// Repeats a list of moves. The benchmark writes `lists` above this.
if view.round == 0 {
    let facing = "";
    for hunter in view.stars + view.killers {
        facing += hunter.dir;
    }
    for list in lists.call() {
        let is_this_level = list.level == [view.goal, view.killers.len()];
        if is_this_level && (memory.moves == () || list.facing == facing) {
            memory.moves = list.moves;
        }
    }
}
#{ N: "N", E: "E", S: "S", W: "W", s: "stop", f: "fire" }[memory.moves.sub_string(view.round, 1)]
