// The cell to the east of you.
let east = step(view.me.at, "E");

// Your turn: what if that cell is a wall?
return "E";
