let east = step(view.me.at, "E");
if view.is_wall(east) {
    return "S";
}
return "E";
