let target = view.goal;
if view.me.keys.len() < view.keys_needed {
    for i in 0..view.keys.len() {
        if i !in view.me.keys {
            // Your turn: make it the target, if it is the nearest
            // so far.
            mark(view.keys[i]);
        }
    }
}
return view.way_to(target);
