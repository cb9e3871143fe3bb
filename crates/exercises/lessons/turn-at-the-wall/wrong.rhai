// Forgets `return`, so the first move is lost.
let east = step(view.me.at, "E");
if view.is_wall(east) {
    "S";
}
"E"
