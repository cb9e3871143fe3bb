let my_row = view.me.at[0];
let my_col = view.me.at[1];
let goal_row = view.goal[0];
let goal_col = view.goal[1];

// Your turn: choose between "N", "E", "S" and "W".
return "stop";
