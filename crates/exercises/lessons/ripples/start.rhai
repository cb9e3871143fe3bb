// Search once, in the first round, and keep the plan.
if view.round == 0 {
    memory.plan = [];
    // Each item is a cell, and the moves that lead to it.
    let queue = [[view.me.at, []]];
    let seen = [view.me.at];

    while queue.len() > 0 {
        let item = queue.shift(); // Takes the oldest.
        let cell = item[0];
        let moves = item[1];
        mark(cell);
        if cell == view.goal {
            memory.plan = moves;
            break;
        }
        // Your turn: add the cell's new neighbours to `seen` and to
        // `queue`.

    }
}

if memory.plan.len() == 0 {
    return "stop";
}
return memory.plan.shift();
