let my_col = view.me.at[1];
let goal_col = view.goal[1];
print(my_col);

// Your turn: compare the two columns.
return "stop";
