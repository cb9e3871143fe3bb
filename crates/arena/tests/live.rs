//! A bot hears the same in a live room as in a headless match.

#![cfg(unix)]

mod common;

use std::path::Path;
use std::sync::Arc;

use common::{play, rules, vault, yard};
use escape_arena::{Contender, LiveSeat, Timeouts};
use escape_game::{Course, GameMode, Match, PlayerId, Recording};
use escape_protocol::*;
use escape_scene::{Finisher, Heading, Participant, Scenery, results, through_fog};
use futures_util::StreamExt;
use serde_json::Value;
use tokio::io::{AsyncWriteExt, DuplexStream};
use tokio_util::codec::FramedRead;

/// Writes down what it hears, and runs the yard's shortest way again and again.
fn listening_bot(log: &Path) -> Contender {
    Contender::Outside(format!(
        r#": bot.sh; n=0; while read -r line; do echo "$line" >>{}
             case $line in *'"type":"round"'*)
               if [ $((n % 13)) -lt 11 ]; then way=E; else way=S; fi
               echo "{{\"round\":$n,\"move\":\"$way\"}}"; n=$((n+1));;
             esac
           done"#,
        log.display()
    ))
}

fn participant(game: &Match, id: PlayerId) -> Participant {
    // Unlike a headless match's, these seats are in no order.
    let seat = SeatId(900 - 7 * u32::from(id.0));
    let name = Name::fitted(&game.player(id).entrant.name);
    Participant { player: Player { id: seat, name, ..Player::default() }, id: Some(id) }
}

/// A room that plays `recording` again, and waits for its first player's answer to every round.
async fn serve(mut pipe: DuplexStream, recording: &Recording) {
    greet(&mut pipe).await.unwrap();
    let mut frames = FramedRead::new(pipe, ServerCodec::default());
    let mut game = recording.opening();
    let participants: Vec<_> = game.ids().map(|id| participant(&game, id)).collect();
    let me = participants[0].player.id;
    let scenery = Scenery::new(game.plan(), Some(&game), Heading::default());
    let scene = |game: &Match| {
        let phase = if game.is_over() { Phase::Results(Start::Held) } else { Phase::Race };
        let mut common = scenery.scene(phase, Some(game), &participants);
        let race = results(game, &common.info, &Finisher::all(game, &common.players), None);
        common.last_race = race.filter(|_| game.is_over()).map(Arc::new);
        through_fog(&common, game, &participants, me).unwrap_or(common)
    };

    let mut sent = scene(&game);
    let seat = ToClient::Seat(Seat { id: me, token: Token([0; 16]) });
    let welcome = [encode(&seat), encode(&ToClient::Scene(sent.clone().into()))].concat();
    frames.get_mut().write_all(&welcome).await.unwrap();
    for orders in &recording.rounds {
        while !matches!(frames.next().await.unwrap().unwrap(), ToServer::Answer { .. }) {}
        game.step(orders);
        let next = scene(&game);
        frames
            .get_mut()
            .write_all(&encode(&ToClient::Delta(Delta::between(&sent, &next).unwrap())))
            .await
            .unwrap();
        sent = next;
    }
    while frames.next().await.is_some() {}
}

/// What the bot heard headless, and then live.
fn heard_both_ways(course: &Course) -> [Vec<Value>; 2] {
    let folder = tempfile::tempdir().unwrap();
    let logs = ["headless", "live"].map(|name| folder.path().join(name));
    let session = play(course, vec![listening_bot(&logs[0])], 3, 1, 1);
    assert_eq!(session.said, [""; 0]);

    let (near, far) = tokio::io::duplex(1 << 16);
    let race = async {
        let connection = Connection::open(near).await;
        let bot = listening_bot(&logs[1]);
        let mut seat = LiveSeat::new(
            connection.unwrap(),
            Join::new(Name::fitted("bot")),
            bot,
            Timeouts::default(),
            Arc::new(|_| ()),
        );
        seat.race().await.unwrap()
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let played = &session.games[0];
    let (result, ()) =
        runtime.block_on(async { tokio::join!(race, serve(far, &played.recording)) });
    assert_eq!(result.as_ref(), Some(&played.results().players[0]));

    logs.map(|log| {
        let text = std::fs::read_to_string(log).unwrap();
        text.lines().map(|line| line.parse().unwrap()).collect()
    })
}

#[test]
fn a_bot_hears_the_same_live_as_headless() {
    for course in [
        yard(rules(GameMode::Timed, 80, |rules| rules.lives = Some(9))),
        yard(rules(GameMode::Survival, 60, |rules| rules.teams = 2)),
        vault(rules(GameMode::Rally, 120, |rules| rules.decoys = true)),
        vault(rules(GameMode::Rally, 60, |rules| rules.fog = Some(5))),
        vault(rules(GameMode::ScoreAttack, 60, |_| ())),
    ] {
        let [headless, live] = heard_both_ways(&course);
        assert_eq!(headless.last().unwrap()["type"], "end");
        assert_eq!(headless, live);
    }
}
