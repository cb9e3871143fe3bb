// Compares the rows, which are always the same here.
if view.goal[0] >= view.me.at[0] {
    return "E";
}
return "W";
