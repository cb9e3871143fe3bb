let target = view.goal;
let fewest = 1000;
if view.me.keys.len() < view.keys_needed {
    for i in 0..view.keys.len() {
        let steps = view.steps_between(view.me.at, view.keys[i]) + view.steps_between(view.keys[i], view.goal);
        if i !in view.me.keys && steps < fewest {
            fewest = steps;
            target = view.keys[i];
        }
    }
}
return view.way_to(target);
