#![allow(dead_code, reason = "each test file uses a part")]

use std::sync::{Arc, Mutex};
use std::time::Duration;

use escape_arena::{Arena, Contender, Listener, Pilot, Played, Timeouts};
use escape_game::*;

pub(crate) const YARD: [&str; 5] =
    ["##############", "#Y      Z    #", "#   ####     #", "#           X#", "##############"];

/// Has a pair of portals, and three keys of which two open the X.
pub(crate) const VAULT: [&str; 7] = [
    "##########################",
    "#Y     $      Z        1 #",
    "#    #######    ####     #",
    "#          $             #",
    "#    ####     ######  $  #",
    "# 1      Z              X#",
    "##########################",
];

pub(crate) fn course(board: Board, rules: Rules) -> Course {
    let level = Level::new("level".into(), Ground::Drawn(Arc::new(board)), rules).unwrap();
    Course::new("course".into(), [level]).unwrap()
}

pub(crate) fn yard(rules: Rules) -> Course {
    course(Board::from_lines(&YARD).unwrap(), rules)
}

pub(crate) fn vault(rules: Rules) -> Course {
    course(Board::with_features(&VAULT, "1", 2).unwrap(), rules)
}

/// The usual rules of `mode` with one star a spawn spot and a round limit, then `change`.
pub(crate) fn rules(mode: GameMode, rounds: u32, change: impl FnOnce(&mut Rules)) -> Rules {
    let mut rules = Rules::of(mode);
    rules.stars = 1;
    rules.max_rounds = Some(rounds);
    change(&mut rules);
    rules
}

pub(crate) fn pilot(source: &str) -> Result<Arc<Pilot>, Fault> {
    escape_arena::host_pilots_in(env!("CARGO_BIN_EXE_pilot-host").into());
    Pilot::compile("p.rhai".into(), source.as_bytes()).unwrap().map(Arc::new)
}

pub(crate) struct Session {
    pub(crate) games: Vec<Played>,
    pub(crate) said: Vec<String>,
}

/// Plays from seed 7, with short time limits so that bots which never answer cost little.
pub(crate) fn play(
    course: &Course,
    contenders: Vec<Contender>,
    bots: usize,
    games: u64,
    cores: usize,
) -> Session {
    let said = Arc::new(Mutex::new(Vec::new()));
    let heard = said.clone();
    let listener: Listener = Arc::new(move |line| heard.lock().unwrap().push(line.to_owned()));
    let house = (0..bots).map(BotStrength::mixed).collect();
    let mut arena = Arena::new(contenders, house, &listener).unwrap();
    let [start, round] = [1500, 400].map(|ms| Some(Duration::from_millis(ms)));
    arena.timeouts = Timeouts { start, round };
    let mut played = Vec::new();
    let keep = |game| {
        played.push(game);
        std::io::Result::Ok(())
    };
    arena.play_course(course, 7, games, cores, keep).unwrap();
    Session { games: played, said: said.lock().unwrap().clone() }
}
