if view.me.keys.len() == 0 {
    return view.way_to(view.keys[0]);
}
return view.way_to(view.goal);
