if view.round == 0 {
    let queue = [[view.me.at, []]];
    let seen = [view.me.at];
    while queue.len() > 0 {
        let item = queue.shift();
        let cell = item[0];
        let moves = item[1];
        if cell == view.goal {
            memory.plan = moves;
            break;
        }
        for way in ["N", "E", "S", "W"] {
            let next = step(cell, way);
            if !view.is_wall(next) && next !in seen {
                seen.push(next);
                queue.push([next, moves + [way]]);
            }
        }
    }
}
return memory.plan.shift();
