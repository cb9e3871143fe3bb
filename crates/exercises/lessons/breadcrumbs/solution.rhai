if view.round == 0 {
    memory.visits = #{};
}
let here = view.me.at.to_string();
memory.visits[here] = (memory.visits[here] ?? 0) + 1;

let best = "stop";
let fewest = 1000;
for way in ["N", "E", "S", "W"] {
    let there = step(view.me.at, way);
    if !view.is_wall(there) {
        let visits = memory.visits[there.to_string()] ?? 0;
        if visits < fewest {
            fewest = visits;
            best = way;
        }
    }
}
return best;
