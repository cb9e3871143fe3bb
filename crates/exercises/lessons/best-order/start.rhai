if view.round == 0 {
    // Your turn: find the best of the six orders.
    memory.order = [];
}

// Make for the first key of the order that you lack.
for i in memory.order {
    if i !in view.me.keys {
        return view.way_to(view.keys[i]);
    }
}
return view.way_to(view.goal);
