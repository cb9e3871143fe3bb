//! What the wire says of a match: that it is small, and that fog keeps its secrets.

mod common;

use std::sync::Arc;

use common::{play, rules, vault};
use escape_arena::Played;
use escape_game::*;
use escape_protocol::{Delta, Phase, ROUND_LENGTH, ToClient, encode};
use escape_scene::{Heading, Participant, Scenery, seat_of, spectate, through_fog};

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

fn bytes_a_round(played: &Played) -> f64 {
    let mut scenes: Vec<_> = played.scenes("").collect();
    // A room's totals stand still during a race, and its results are sent once.
    scenes.pop();
    for player in scenes.iter_mut().flat_map(|scene| &mut scene.players) {
        player.total = 0;
    }
    let size = |pair: &[escape_protocol::Scene]| {
        encode(&ToClient::Delta(Delta::between(&pair[0], &pair[1]).unwrap())).len()
    };
    scenes.windows(2).map(size).sum::<usize>() as f64 / (scenes.len() - 1) as f64
}

#[test]
fn a_round_takes_few_bytes() {
    let class_of_bots = |rules| {
        play(&common::course(Board::reference(), rules), Vec::new(), 30, 1, 1).games.remove(0)
    };
    let blaster = Rules { blaster: true, ..Default::default() };
    let rally = rules(GameMode::Rally, 400, |rules| rules.decoys = true);
    for (name, played, most) in [
        ("race", aimless_class(Rules::default()), 18.0),
        ("race with Blaster", aimless_class(blaster.clone()), 32.0),
        ("house bots with Blaster", class_of_bots(blaster), 46.0),
        ("rally of house bots", class_of_bots(rally), 32.0),
    ] {
        let bytes = bytes_a_round(&played);
        println!("{name}: {bytes:.1} bytes");
        assert!(bytes <= most, "{name}");
    }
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
        let players = spectate(game, "", ROUND_LENGTH).players;
        let participants =
            game.ids().zip(players).map(|(id, it)| Participant { player: it, id: Some(id) });
        let participants: Vec<_> = participants.collect();
        let scenery = Scenery::new(game.plan(), Some(game), Heading::default());
        let common = scenery.scene(Phase::Race, Some(game), &participants);
        let Some(scene) = through_fog(&common, game, &participants, seat_of(me)) else { return };

        for id in game.ids().filter(|&id| !game.can_see(me, game.player(id).figure.at)) {
            let told = &scene.players[id.index()];
            assert_eq!((told.keys, told.checkpoints_passed, told.steps_on_return), (0, 0, None));
            hidden_keys += u32::from(game.player(id).keys().count());
        }
        let seen = game.decoys().iter().filter(|decoy| game.can_see(me, decoy.at)).count();
        assert_eq!((scene.decoys.len(), common.decoys.len()), (seen, 0));
        hidden_decoys += game.decoys().len() - seen;
    });
    assert!(hidden_keys > 0 && hidden_decoys > 0);
}
