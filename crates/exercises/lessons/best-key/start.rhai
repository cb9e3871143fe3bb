let target = view.goal;
if view.me.keys.len() < view.keys_needed {
    // Your turn: choose the key with the shortest whole trip.
    mark(view.keys[0]);
}
return view.way_to(target);
