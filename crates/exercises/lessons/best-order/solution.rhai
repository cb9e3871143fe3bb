if view.round == 0 {
    let fewest = 1000;
    for a in 0..3 {
        for b in 0..3 {
            for c in 0..3 {
                if a == b || b == c || a == c {
                    continue;
                }
                let stops = [view.me.at, view.keys[a], view.keys[b], view.keys[c], view.goal];
                let steps = 0;
                for leg in 0..4 {
                    steps += view.steps_between(stops[leg], stops[leg + 1]);
                }
                if steps < fewest {
                    fewest = steps;
                    memory.order = [a, b, c];
                }
            }
        }
    }
}
for i in memory.order {
    if i !in view.me.keys {
        return view.way_to(view.keys[i]);
    }
}
return view.way_to(view.goal);
