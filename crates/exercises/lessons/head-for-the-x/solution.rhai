let me = view.me.at;
let goal = view.goal;
if goal[1] > me[1] {
    return "E";
} else if goal[1] < me[1] {
    return "W";
} else if goal[0] > me[0] {
    return "S";
}
return "N";
