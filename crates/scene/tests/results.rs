//! What is said of a race is what happened in it.

use std::sync::Arc;

use escape_game::{
    Board, BotStrength, Command, Dir, Entrant, Event, GameMode, Ground, HouseBot, Layout, Level,
    Match, Order, Plan, PlayerId, Recording, Rules,
};
use escape_protocol::{Absence, Feat, ROUND_LENGTH, Remark, Results, SeatId, Tip};
use escape_scene::{Finisher, Honours, Story, results, spectate};

fn played(plan: Plan, players: usize, mut orders: impl FnMut(&Match) -> Vec<Order>) -> Recording {
    let mut recording = Recording::new(plan, vec![Entrant::named("p"); players]);
    let mut game = recording.opening();
    while !game.is_over() {
        game.step(recording.rounds.push_mut(orders(&game)));
    }
    recording
}

fn told(recording: &Recording, honours: &mut Honours) -> Results {
    let game = recording.replay(|_| ());
    let scene = spectate(&game, "", ROUND_LENGTH);
    let story = Story::of(&game, recording).unwrap();
    results(&game, &scene.info, &Finisher::all(&game, &scene.players), Some((&story, honours)))
        .unwrap()
}

#[test]
fn each_player_is_told_what_cost_them_most_or_what_they_gained() {
    let lane = Board::parse(
        b"3 x 24 0\n########################\n#Y                    X#\n########################",
    );
    let rules = Rules { max_rounds: Some(100), ..Rules::of(GameMode::Timed) };
    let plan = Plan::new(Arc::new(lane.unwrap().0), rules, 0).unwrap();
    let recording = played(plan, 6, |game| {
        let round = game.round().0;
        let commands = [
            Some(Command::Go(Dir::E)),
            // Sets off late, and then keeps up.
            (round >= 20).then_some(Command::Go(Dir::E)),
            // Goes back eight steps in every lap.
            Some(Command::Go(if (10..18).contains(&(round % 37)) { Dir::W } else { Dir::E })),
            Some(if round < 5 { Command::Go(Dir::E) } else { Command::Stop }),
            None,
            Some(Command::Go(Dir::E)),
        ];
        let orders = game.ids().zip(commands).filter_map(|(id, it)| Some(Order::Command(id, it?)));
        orders.chain((round == 90).then_some(Order::Leave(PlayerId(5)))).collect()
    });
    let race = told(&recording, &mut Honours::default());
    let run =
        |seat| race.runs[race.table.lines.iter().position(|it| it.seat == SeatId(seat)).unwrap()];
    assert_eq!(
        [0, 1, 2, 3].map(|seat| run(seat).comment.unwrap()),
        [
            (Remark::LostLittle { rounds: 0 }, Tip::KeepGoing),
            (Remark::QuickerLap { rounds: 20 }, Tip::KeepMoving),
            (Remark::DetoursCost { rounds: 48 }, Tip::FindTheWay),
            (Remark::StoodStill { rounds: 95 }, Tip::KeepMoving),
        ]
    );
    assert_eq!(
        [4, 5].map(|seat| run(seat).absence),
        [Some(Absence::NeverMoved), Some(Absence::Left)]
    );
    assert_eq!(race.table.line(SeatId(5)).unwrap().place_points, 0);
    let clean = Feat::CleanLap { extra_steps: 0 };
    assert_eq!(race.awards, [(SeatId(1), Feat::Improved { rounds: 20 }), (SeatId(0), clean)]);
    assert_eq!((race.route.len(), race.catches.len()), (20, 0));
}

#[test]
fn a_catch_is_not_blamed_for_standing_still_after_it_nor_a_tie_taken_for_a_comeback() {
    let lane = Board::parse(
        b"3 x 24 1\n########################\n#Y                  Z X#\n########################",
    );
    let rules = Rules { stars: 1, killers: 0, max_rounds: Some(200), ..Rules::of(GameMode::Timed) };
    let plan = Plan::new(Arc::new(lane.unwrap().0), rules, 0).unwrap();
    let recording = played(plan, 4, |game| {
        let command = |id: PlayerId| {
            if game.round().0 <= id.0.into() { Command::Go(Dir::E) } else { Command::Stop }
        };
        game.ids().map(|id| Order::Command(id, command(id))).collect()
    });
    let race = told(&recording, &mut Honours::default());
    assert!(!race.catches.is_empty() && race.awards.is_empty());
    assert!(race.runs.iter().all(|run| matches!(
        run.comment,
        Some((Remark::StoodStill { rounds: 170.. }, Tip::KeepMoving))
    )));
}

#[test]
fn remarks_and_awards_agree_with_the_games_own_counts_and_awards_reach_everyone() {
    let mut honours = Honours::default();
    let (mut remarks, mut feats) = (0, Vec::new());
    for seed in 0..6 {
        let rules = Rules { decoys: true, killers: 4, ..Rules::of(GameMode::Rally) };
        let plan =
            Level::new("arena".into(), Ground::Generated(Layout::Arena), rules).unwrap().plan(seed);
        let mut bots: Vec<_> = (0..15)
            .map(|id| HouseBot::new(BotStrength::mixed(id.into()), PlayerId(id), seed))
            .collect();
        let recording = played(plan, 15, |game| {
            let drops = (game.round().0 % 50 == 30).then_some(Command::Fire);
            let order = |(id, bot): (_, &mut HouseBot)| {
                Some(Order::Command(id, bot.decide(game).or(drops)?))
            };
            game.ids().zip(&mut bots).filter_map(order).collect()
        });
        let mut events = Vec::new();
        let game = recording
            .replay(|game| events.extend(game.events().iter().map(|&it| (game.round().0, it))));
        let mut most_near = [0; 15];
        recording.replay(|game| {
            for (most, player) in most_near.iter_mut().zip(game.players()) {
                let near = |reach| {
                    game.hunters()
                        .iter()
                        .filter(|it| it.figure.at.distance(player.figure.at) <= reach)
                        .count() as u32
                };
                *most = (near(1).min(1) * near(2)).max(*most);
            }
        });
        let race = told(&recording, &mut honours);
        let tally = |seat: SeatId| game.players()[seat.0 as usize].tally;
        let first_lap = |seat| tally(seat).first_finish.unwrap().0;
        for (line, run) in race.table.lines.iter().zip(&race.runs) {
            match run.comment.unwrap().0 {
                Remark::CatchesCost { rounds, catches, at_one_spot } => {
                    assert_eq!(catches, tally(line.seat).caught);
                    assert!((1..=catches).contains(&at_one_spot));
                    // Six rounds away, and at most the way from a checkpoint, which a bot may have skirted.
                    assert!(
                        (6 * catches - 5..=catches * (6 + game.lap_length() / 2)).contains(&rounds)
                    );
                    remarks += 1;
                }
                Remark::QuickerLap { rounds } => {
                    assert_eq!(rounds, first_lap(line.seat) - tally(line.seat).best_time.unwrap());
                }
                _ => {}
            }
        }
        for &(seat, feat) in &race.awards {
            let is_their_decoy = |(_, it): &(u32, Event)| matches!(it, Event::Decoy { player, .. } if u32::from(player.0) == seat.0);
            assert!(
                match feat {
                    Feat::Improved { rounds } =>
                        rounds == first_lap(seat) - tally(seat).best_time.unwrap(),
                    Feat::CleanLap { extra_steps } =>
                        tally(seat).finishes > 0 && 4 * extra_steps <= game.lap_length(),
                    Feat::Decoy { .. } => events.iter().any(is_their_decoy),
                    Feat::Escape { hunters } => hunters <= most_near[seat.0 as usize],
                    Feat::Comeback { from, to } =>
                        from > to && to == race.table.line(seat).unwrap().place,
                },
                "{feat:?}"
            );
            feats.push(std::mem::discriminant(&feat));
        }
        for &(at, count) in &race.catches {
            let is_here = |(_, it): &&(u32, Event)| matches!(it, Event::Caught { at: there, .. } if *there == at);
            assert_eq!(events.iter().filter(is_here).count(), usize::from(count));
        }
    }
    assert!(remarks > 0);
    assert_eq!(std::collections::HashSet::<_>::from_iter(feats).len(), 5);
    assert!((0..15).all(|seat| honours.count(SeatId(seat)) > 0));
}
