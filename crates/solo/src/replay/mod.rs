//! A recorded match on the ordinary screen, with a remote control.

mod controls;
mod playback;

use escape_client::ui::{Canvas, key_bar};
use escape_client::{Action, App, Closed, Hud, Ink, Key, Mark, Preferences, Request, Tty};
use escape_game::{PlayerId, Recording};
use escape_protocol::{ROUND_LENGTH, Scene, SeatId};
use escape_scene::spectate;
use escape_view::ordinal;
use tokio::time::{Instant, sleep_until};

use self::controls::Control;
use self::playback::Playback;

/// The first round stays this many times as long, so that the viewer can find their bearings.
const OPENING_PAUSE: u32 = 4;

/// Shows `recording` until the viewer quits. `annotate` adds to each round's scene what bots said
/// about it. It opens stopped at `round`, if there is one.
pub async fn replay(
    tty: &mut Tty,
    preferences: &mut Preferences,
    recording: &Recording,
    title: &str,
    round: Option<u32>,
    annotate: impl Fn(&mut Scene),
) -> Result<(), Closed> {
    let mut playback = Playback::new(recording);
    if let Some(round) = round {
        playback.stop_at(round as usize);
    }
    let mut app = App::default();
    app.following = Some(SeatId(0));
    // How far the help is scrolled, while it is open.
    let mut help = None;
    let mut next_round = Instant::now() + OPENING_PAUSE * ROUND_LENGTH;
    loop {
        let mut scene = spectate(playback.game(), title, ROUND_LENGTH);
        annotate(&mut scene);
        app.on_scene(&scene);
        let followed = app.viewer().focus(app.following).map(|player| PlayerId(player.id.0 as u16));
        let hints = controls::hints(&preferences.current);
        app.hud = Some(hud(&app, &playback, title, followed, key_bar(&hints)));
        let paint = |canvas: &mut Canvas| {
            app.draw(canvas, preferences);
            help = help.map(|scroll| canvas.help("Replay", &hints, scroll));
        };
        tty.draw(&preferences.current, paint).await?;

        let key = tokio::select! {
            key = tty.key() => key?,
            () = app.animate() => None,
            () = sleep_until(next_round), if playback.is_playing() && help.is_none() => {
                next_round = Instant::now() + playback.round_length();
                playback.advance();
                None
            }
        };
        let Some(key) = key else { continue };
        match (help, Control::of(key).filter(|_| !app.is_distracted())) {
            (Some(scroll), _) if key == Key::Up => help = Some(scroll.saturating_sub(1)),
            (Some(scroll), _) if key == Key::Down => help = Some(scroll + 1),
            (Some(_), _) => help = None,
            (None, Some(control)) => {
                playback.obey(control, followed.filter(|_| app.following.is_some()))
            }
            _ if preferences.current.action(key) == Some(Action::Help) && !app.is_distracted() => {
                help = Some(0)
            }
            _ if app.on_key(key, preferences) == Some(Request::Quit) => return Ok(()),
            _ => {}
        }
    }
}

fn hud(
    app: &App,
    playback: &Playback,
    title: &str,
    followed: Option<PlayerId>,
    keys: String,
) -> Hud {
    let who = followed.and_then(|id| describe(app, playback, id)).unwrap_or_default();
    let routed = followed.filter(|_| playback.shows_routes());
    let shortest = routed.into_iter().flat_map(|_| playback.shortest_route());
    let taken = routed.into_iter().flat_map(|id| playback.route_taken(id));
    let marks = (shortest.map(|at| (at, Mark('o', Ink::Goal))))
        .chain(taken.map(|at| (at, Mark('+', Ink::Accent))));
    Hud {
        left: match routed {
            Some(_) => format!("{who}  o shortest  + taken"),
            None => format!("{title}: {who}"),
        },
        right: playback.position(),
        keys: playback.remark().map_or(keys, String::from),
        marks: marks.collect(),
    }
}

/// Such as `ace-3 (2nd, 12 to go)`.
fn describe(app: &App, playback: &Playback, id: PlayerId) -> Option<String> {
    let line = app.viewer().standings().iter().find(|line| line.seat == SeatId(id.0.into()))?;
    let name = &app.scene()?.player(line.seat)?.name;
    let score = playback.game().score(id);
    let score = (score > 0 && !app.viewer().counts_laps()).then(|| format!("score {score}"));
    let note = Some(app.viewer().note(line).0).filter(|note| !note.is_empty());
    let facts: Vec<_> = line.place.map(ordinal).into_iter().chain(score.or(note)).collect();
    Some(if facts.is_empty() { name.to_string() } else { format!("{name} ({})", facts.join(", ")) })
}
