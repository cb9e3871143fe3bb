use std::sync::{Arc, Mutex};
use std::time::Duration;

use escape_arena::{Arena, Contender, Listener, Patience};
use escape_game::*;

pub(crate) const YARD: [&str; 5] =
    ["##############", "#Y      Z    #", "#   ####     #", "#           X#", "##############"];

pub(crate) fn yard(settings: Settings) -> Course {
    let ground = Ground::Drawn(Arc::new(Board::from_lines(&YARD).unwrap()));
    Course::new("yard".into(), [Level::new("yard".into(), ground, settings).unwrap()]).unwrap()
}

pub(crate) struct Played {
    pub(crate) games: Vec<(Recording, Match)>,
    pub(crate) said: Vec<String>,
}

/// Plays with short time limits, so that bots which never answer cost little.
pub(crate) fn play(
    course: &Course,
    contenders: Vec<Contender>,
    bots: usize,
    games: u64,
    cores: usize,
) -> Played {
    let said = Arc::new(Mutex::new(Vec::new()));
    let heard = said.clone();
    let listener: Listener = Arc::new(move |line| heard.lock().unwrap().push(line.to_owned()));
    let mut arena =
        Arena::new(contenders, (0..bots).map(Strength::mixed).collect(), &listener).unwrap();
    let [start, round] = [1500, 400].map(|ms| Some(Duration::from_millis(ms)));
    arena.patience = Patience { start, round };
    let mut played = Vec::new();
    let keep = |recording, game| {
        played.push((recording, game));
        std::io::Result::Ok(())
    };
    arena.play((course, 7), games, cores, keep).unwrap();
    Played { games: played, said: said.lock().unwrap().clone() }
}
