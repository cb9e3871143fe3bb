// A key stays on the board for others, so `view.keys` is never empty.
if view.keys.len() > 0 {
    return view.way_to(view.keys[0]);
}
return view.way_to(view.goal);
