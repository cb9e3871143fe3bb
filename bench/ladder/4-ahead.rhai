// As before, but it follows each hunter straight on for four rounds, and tries every way through.
const ROUNDS = 4;
// What a catch costs, in rounds.
const CATCH = 20.0;
let me = view.me;
if me.state != "racing" && me.state != "shielded" {
    return;
}
let killers = view.killers;
let shield = me.shield;

// Cells are numbered, since numbers are quicker than pairs. The homework's boards are small and
// have no keys or portals, so the steps from each are worked out once.
if memory.steps == () {
    let rows = view.board;
    memory.width = rows[0].len() + rows[0].len() % 2;
    memory.steps = [];
    for row in 0..rows.len() {
        for col in 0..memory.width {
            memory.steps.push(view.steps_left([row, col]) ?? -1);
        }
    }
}
let width = memory.width;
let steps = memory.steps;
let cells = steps.len();
let strides = #{ N: -width, E: 1, S: width, W: -1 };
let here = me.at[0] * width + me.at[1];

// For each round, the cost of landing on a cell, and of crossing between two. A crossing is
// numbered by the sum of its cells, which an even width makes unique.
let landing = [];
landing.pad(ROUNDS * cells, 0.0);
let crossing = landing + landing;
for (hunters, kind) in [view.stars, killers] {
    for hunter in hunters {
        if distance(hunter.at, me.at) > 2 * ROUNDS {
            continue;
        }
        let at = hunter.at[0] * width + hunter.at[1];
        let stride = strides[hunter.dir];
        if kind == 1 {
            for turn in strides.values() {
                let to = if steps[at + turn] < 0 { at - turn } else { at + turn };
                if steps[to] < 0 {
                    to = at;
                }
                if turn != stride {
                    landing[to] += 0.3 * CATCH;
                    crossing[at + to] += if to == at { 0.0 } else { 0.3 * CATCH };
                }
            }
        }
        // The further ahead, the likelier that it has turned.
        let cost = CATCH;
        for round in 0..ROUNDS {
            if steps[at + stride] < 0 {
                stride = if steps[at - stride] < 0 { 0 } else { -stride };
            }
            landing[round * cells + at + stride] += cost;
            crossing[2 * (round * cells + at) + stride] += if stride == 0 { 0.0 } else { cost };
            at += stride;
            cost /= 2.0;
        }
    }
}

// Round by round, the cheapest way to each cell: its cost, and its first move. A step costs what it
// loses against the shortest way, and a loss costs a hair more the sooner it comes.
let plans = [[here, 0.0, 0]];
let moves = [-width, 1, width, -1, 0];
let first = 0;
let lowest = 1000.0;
for round in 0..ROUNDS {
    let next = [];
    let places = [];
    let offset = round * cells;
    let haste = 1.0 + 0.01 * (ROUNDS - round);
    let cheapest = 1000.0;
    for plan in plans {
        let from = plan[0];
        // One that is this far behind seldom wins, and dropping it saves most of the work.
        if plan[1] > lowest + 8.0 {
            continue;
        }
        let left = steps[from];
        for stride in if left == 0 { [0] } else { moves } {
            let to = from + stride;
            if steps[to] < 0 {
                continue;
            }
            let cost = plan[1];
            if left > 0 {
                cost += haste * (1 + steps[to] - left);
            }
            if steps[to] > 0 && round >= shield {
                cost += landing[offset + to];
                if stride != 0 {
                    cost += crossing[2 * offset + from + to];
                }
            }
            let opening = if round == 0 { stride } else { plan[2] };
            let place = places.index_of(to);
            if place < 0 {
                places.push(to);
                next.push([to, cost, opening]);
            } else if cost < next[place][1] {
                next[place] = [to, cost, opening];
            }
            if cost < cheapest {
                cheapest = cost;
                first = opening;
            }
        }
    }
    plans = next;
    lowest = cheapest;
}
let best = ["N", "E", "S", "W", "stop"][moves.index_of(first)];

// Dropping the decoy takes the round's move, so do it when going straight on is best anyway.
if me.has_decoy && me.state == "racing" && best == me.dir && best == memory.last {
    for killer in killers {
        if distance(killer.at, me.at) <= 6 {
            return "fire";
        }
    }
}
memory.last = best;
best
