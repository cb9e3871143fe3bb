//! The game alone.

use std::io::Read;
use std::time::{Duration, Instant};

use rustix::process::Signal;

use crate::harness::{Home, Terminal, signal};

/// A killer in a corridor, between the start and the X.
const TRAP: &str = "3 x 8 1\n########\n#Y Z  X#\n########\n";

fn home() -> Home {
    let home = Home::new();
    home.write("trap.txt", TRAP);
    home.write("two.txt", "lane.txt 0 0 points = 100\nlane.txt 0 0 points = 200\n");
    home
}

/// Dates change, so every digit of one is shown as 0.
fn undated(terminal: &Terminal) -> String {
    let word = |word: &str| match word.contains(['-', ':'])
        && word.starts_with(|c: char| c.is_ascii_digit())
    {
        true => word.replace(|c: char| c.is_ascii_digit(), "0"),
        false => word.to_owned(),
    };
    terminal.screen().split(' ').map(word).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_campaign_is_won_across_a_save_a_quit_and_a_load_without_its_files() {
    let home = home();
    let mut game = home.terminal("escape play --script two.txt --turn-based --seed 1");
    game.sees("Level 1/2").press("dddddd").sees("Enter goes on");
    insta::assert_snapshot!("level_cleared", game.screen());
    game.press("\r").sees("Level 2/2").press("rrdd").sees("round 4").press("n").sees("Esc cancels");
    insta::assert_snapshot!("save_as_with_ghost", game.screen());
    game.press("autosave\r")
        .sees("is taken")
        .press("\x7f\x7f\x7f\x7f\r")
        .sees("Saved as auto.")
        .press("v")
        .sees("quicksave");
    assert_eq!(game.press("yy").sees("Total score: 594").exits(), 0);

    for file in ["two.txt", "lane.txt"].iter() {
        std::fs::remove_file(home.path().join(file)).unwrap();
    }
    let mut game = home.terminal("escape");
    insta::assert_snapshot!("menu", game.sees("y quit").screen());
    game.press("6").sees("Esc back");
    insta::assert_snapshot!("saves", undated(&game));
    game.press("\x7f").sees("Delete quicksave?").press("\x7f").sees("> 1  auto ").press("1");
    game.sees("Paused")
        .sees("round 4")
        .press("o.....\r")
        .sees("< on >")
        .press("o\rdddd")
        .sees("Final total");
    insta::assert_snapshot!("ending", game.screen());
    game.press("\r").sees("Your name").press("Ada\r").sees("Enter goes on");
    insta::assert_snapshot!("high_scores", undated(&game));
    insta::assert_snapshot!(
        "settings",
        game.press("\r").sees("Race now").press("8").sees("Esc close").screen()
    );
    assert_eq!(game.press("o0").sees("Total score: 1286").exits(), 0);
}

#[test]
fn the_third_catch_ends_the_campaign_and_the_total_is_printed() {
    let home = home();
    let mut game = home.terminal("escape play --board trap.txt --tick-ms 5 --seed 1");
    game.sees("this level: 2").sees("this level: 1").sees("Game over").sees("Enter goes on");
    insta::assert_snapshot!("game_over", game.screen().split_once('\n').unwrap().1);
    assert_eq!(game.press("\r").sees("Total score: 0").exits(), 0);
}

#[test]
fn quitting_at_the_last_dialog_keeps_the_high_score() {
    for quit in ["yy", "\x03"] {
        let home = home();
        let mut game = home.terminal("escape play --board lane.txt --turn-based --seed 1");
        game.sees("lives 3").press("dddddd").sees("Final total");
        assert_eq!(game.press(quit).exits(), 0);
        home.terminal("escape").sees("Race now").press("7").sees("Board lane");
    }
}

#[test]
fn an_immortal_run_passes_through_hunters_and_stays_off_the_high_scores() {
    let home = home();
    let mut game = home.terminal("escape play --board trap.txt --stars 30 --turn-based --seed 1");
    game.sees("lives 3").press("i").sees("IMMORTAL").press("dddd").sees("You escaped!").press("\r");
    assert_eq!(game.sees("Total score: 496").exits(), 0);
    home.terminal("escape").sees("Race now").press("7").sees("None yet");
}

#[test]
fn one_key_from_the_menu_is_the_cup_against_house_bots() {
    let home = home();
    let mut game = home.terminal("escape");
    game.sees("Race now")
        .press("\r")
        .sees("Get ready")
        .sees("lap 1")
        .sees(" of 6")
        .press("p")
        .sees("Paused");
    assert_eq!(game.press("\x03").exits(), 0);
}

#[test]
fn a_replay_steps_seeks_and_shows_the_routes() {
    let home = home();
    home.run("escape run --board meadow --seed 3 --bots 3 --trace t.jsonl");
    let mut replay = home.terminal("escape replay t.jsonl");
    replay
        .sees("rookie-1")
        .press(" 0]].,.\t\tr")
        .sees("ace-3")
        .sees("paused  round 51/")
        .sees("+ taken")
        .sees("++");
    insta::assert_snapshot!(
        "replay",
        replay.press("?").sees("is next caught").press("\r").sees("o shortest").screen()
    );
    assert_eq!(replay.press("yy").exits(), 0);
}

#[test]
fn an_expedition_is_saved_in_mid_fight_and_taken_up_again() {
    let home = home();
    let mut game = home.terminal("escape expedition --seed 1");
    insta::assert_snapshot!(
        "expedition_map",
        game.sees("Name the one").press("Wren\r").sees("Act 1/3").screen()
    );
    insta::assert_snapshot!(
        "expedition_status",
        game.press("c").sees("Status").press("3").sees("assign: 1").screen()
    );
    game.press("1i").sees("Inventory").press("l").sees("sets out").press("\r").sees("An encounter");
    let encounter = game
        .screen()
        .lines()
        .find_map(|line| line.split_once("  X  An enc")?.0.chars().last())
        .unwrap();
    let fight = game
        .press(&format!("{encounter}"))
        .sees("50/50")
        .press("e")
        .sees("no warp")
        .press("v")
        .sees("Saved")
        .screen();
    assert_eq!(game.press("\x03").exits(), 0);

    let mut again = home.terminal("escape");
    again.sees("Race now").press("6").sees("Wren, level 1, act 1").press("1").sees("/50");
    assert!(again.sees("no warp").screen().lines().take(23).eq(fight.lines().take(23)), "{fight}");
}

#[test]
fn a_custom_match_is_played_as_it_was_set_up() {
    let home = home();
    let mut game = home.terminal("escape");
    game.sees("Custom match").press("m").sees("< rally >").press("ssa").sees("< race >");
    game.press("ssssssssssd")
        .sees("Teams          < 2 >")
        .press("\r")
        .sees("You are on team ")
        .sees("round 0/");
}

#[test]
fn a_score_attack_ends_on_the_high_scores() {
    let home = home();
    home.write("yard.txt", "4 x 9 1\n#########\n#Y    Z #\n#      X#\n#########\n");
    let mut game = home.terminal(
        "escape play --mode score-attack --board yard.txt --lives 1 --tick-ms 20 --seed 1",
    );
    game.sees("wave 1").sees("Paused").press(&format!("\rd{}", " ".repeat(4)));
    game.sees("new high score").press("\r").sees("Your name").press("Ada\r");
    game.sees("Score attack on yard").sees("1. Ada");
    assert_eq!(game.press("\r").sees("Total score").exits(), 0);
}

#[test]
fn a_replay_shows_a_bots_note_and_jumps_to_the_next_catch() {
    let home = home();
    home.write("west.rhai", r#"note("hiding"); "W""#);
    home.run("escape run --board trap.txt --stars 30 --pilot west.rhai --max-rounds 60 --seed 1 --trace t.jsonl");
    let mut replay = home.terminal("escape replay t.jsonl");
    replay
        .sees("west")
        .press(" 0")
        .sees("hiding")
        .press("c")
        .sees("caught)")
        .press("9]c")
        .sees("no later catch");
}

#[test]
fn the_terminal_is_given_back_for_a_stop_and_taken_again_after_it() {
    let home = home();
    let mut game = home.terminal("escape");
    game.sees("Race now");
    signal(game.pid(), Signal::TSTP);
    eventually(|| !game.screen().contains("Race now"));
    eventually(|| {
        // The screen is given back just before the stop, and only after it can this do anything.
        signal(game.pid(), Signal::CONT);
        game.screen().contains("Race now")
    });
    game.press("7").sees("None yet");
}

#[test]
fn a_program_ends_when_its_terminal_goes_without_a_signal() {
    let home = home();
    let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let open =
        || std::fs::File::options().read(true).write(true).open(pty.master.tty_name().unwrap());
    // Nobody makes it the program's controlling terminal, so no hang-up is sent.
    let mut game =
        home.command("escape").stdin(open().unwrap()).stdout(open().unwrap()).spawn().unwrap();
    pty.master.try_clone_reader().unwrap().read_exact(&mut [0; 200]).unwrap();
    drop(pty);
    eventually(|| game.try_wait().unwrap().is_some());
}

#[track_caller]
fn eventually(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < Duration::from_secs(30));
        std::thread::sleep(Duration::from_millis(20));
    }
}
