// Takes a larger row for further north, as on a graph.
let me = view.me.at;
let goal = view.goal;
if goal[1] > me[1] {
    return "E";
} else if goal[1] < me[1] {
    return "W";
} else if goal[0] > me[0] {
    return "N";
}
return "S";
