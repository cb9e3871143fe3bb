let me = view.me.at;
if view.goal[0] != me[0] {
    return if view.goal[0] > me[0] { "S" } else { "N" };
}
return if view.goal[1] > me[1] { "E" } else { "W" };
