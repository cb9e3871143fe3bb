// Your turn: fetch the key first.
return view.way_to(view.goal);
