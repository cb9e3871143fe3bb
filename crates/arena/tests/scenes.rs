//! What the wire says of a match: that it is small, and that fog keeps its secrets.

mod common;

use std::sync::Arc;

use common::{play, rules, vault};
use escape_arena::Played;
use escape_arena::scene::{Heading, Member, Scenery, seat_of, spectate, through_fog};
use escape_game::*;
use escape_protocol::{Phase, ROUND_LENGTH, Wire, encode};

/// Thirty players who each turn one round in five, among 50 stars and 10 killers.
fn aimless_class(rules: Rules) -> Played {
    let board = Arc::new(Board::reference());
    let plan = Plan::new(board, rules, 1).unwrap();
    let entrants = (0..30).map(|nth| Entrant::named(format!("p{nth}"))).collect();
    let mut recording = Recording::new(plan, entrants);
    let mut dice = Dice::new(2);
    for _ in 0..400 {
        let turn = |id| {
            let turns = dice.one_in(5);
            turns.then(|| Order::Command(PlayerId(id), Command::Go(dice.pick(&Dir::ALL))))
        };
        recording.rounds.push((0..30).filter_map(turn).collect());
    }
    recording.into()
}

fn bytes_a_round(played: &Played, wire: Wire) -> f64 {
    let mut scenes: Vec<_> = played.scenes("").collect();
    // A room's totals stand still during a race, and its results are sent once.
    scenes.pop();
    scenes.iter_mut().flat_map(|it| &mut it.snapshot.players).for_each(|it| it.profile.total = 0);
    let size =
        |pair: &[escape_protocol::Scene]| encode(&pair[1].since(&pair[0], wire).unwrap()).len();
    scenes.windows(2).map(size).sum::<usize>() as f64 / (scenes.len() - 1) as f64
}

#[test]
fn a_round_takes_few_bytes() {
    let class_of_bots = |rules| {
        play(&common::course(Board::reference(), rules), Vec::new(), 30, 1, 1).games.remove(0)
    };
    let mut blaster = Rules::default();
    blaster.blaster = true;
    let rally = rules(GameMode::Rally, 400, |rules| rules.decoys = true);
    for (name, played, most) in [
        ("race", aimless_class(Rules::default()), 18.0),
        ("race with Blaster", aimless_class(blaster.clone()), 51.0),
        ("house bots with Blaster", class_of_bots(blaster), 60.0),
        ("rally of house bots", class_of_bots(rally), 32.0),
    ] {
        let [first, newest] = [Wire::FIRST, Wire::NEWEST].map(|wire| bytes_a_round(&played, wire));
        println!("{name}: {first:.1} bytes on wire 1, and {newest:.1} on the newest");
        assert!(newest <= most, "{name}");
    }
}

#[test]
fn a_rally_is_a_timed_match_to_the_first_wire_and_ends_with_results() {
    let session = play(&vault(rules(GameMode::Rally, 90, |_| ())), Vec::new(), 4, 1, 1);
    let game = &session.games[0].game;
    let scene = spectate(game, "", ROUND_LENGTH);
    assert_eq!((&*scene.snapshot.stage.mode, scene.mode()), ("timed", "rally"));
    let lines = &scene.details.results.unwrap().lines;
    let shown: Vec<_> = lines.iter().map(|line| (line.seat, line.place_points)).collect();
    let places = game.places().into_iter();
    assert_eq!(
        shown,
        places.map(|it| (seat_of(it.player), it.place_points.into())).collect::<Vec<_>>()
    );
}

#[test]
fn fog_hides_where_rivals_are_what_they_hold_and_their_decoys() {
    let foggy = rules(GameMode::Rally, 150, |rules| {
        rules.fog = Some(3);
        rules.decoys = true;
    });
    let mut recording = play(&vault(foggy), Vec::new(), 6, 1, 1).games.remove(0).recording;
    recording.rounds[30].insert(0, Order::Command(PlayerId(2), Command::Fire));
    let me = PlayerId(0);
    let mut hidden_keys = 0;
    let mut hidden_decoys = 0;
    recording.replay(|game| {
        let players = spectate(game, "", ROUND_LENGTH).snapshot.players;
        let members =
            game.ids().zip(players).map(|(id, it)| Member::new(it.id, it.profile, Some(id)));
        let members: Vec<_> = members.collect();
        let scenery = Scenery::new(game.plan(), Some(game), Heading::default());
        let common = scenery.scene(Phase::Race, Some(game), &members);
        let Some(scene) = through_fog(&common, game, &members, seat_of(me)) else { return };

        for id in game.ids().filter(|&id| !game.can_see(me, game.player(id).figure.at)) {
            let told = &scene.details.players[&seat_of(id)];
            assert_eq!((told.keys, told.checkpoints_passed, told.steps_on_return), (0, 0, None));
            hidden_keys += u32::from(game.player(id).keys().count());
        }
        let seen = game.decoys().iter().filter(|decoy| game.can_see(me, decoy.at)).count();
        assert_eq!((scene.details.decoys.len(), common.details.decoys.len()), (seen, 0));
        hidden_decoys += game.decoys().len() - seen;
    });
    assert!(hidden_keys > 0 && hidden_decoys > 0);
}
