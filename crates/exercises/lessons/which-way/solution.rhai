if view.goal[1] > view.me.at[1] {
    return "E";
}
return "W";
