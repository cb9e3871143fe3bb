let ways = ["N", "E", "S", "W"];
// The place in that list of the way that you face: 0, 1, 2 or 3.
let facing = ways.index_of(view.me.dir);

// This always turns right. Your turn: try the four turns in order.
let turn = 1;
let way = ways[(facing + turn) % 4];
return way;
