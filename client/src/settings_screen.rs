//! The settings by themselves, over a sample of a race.

use escape_protocol::{
    Badge, Board, Dir, Figure, Hunter, HunterKind, MatchInfo, Name, Phase, Player, Pos, Scene,
    Seat, SeatId, Status, Token,
};

use crate::sidebar::Sidebar;
use crate::ui::{Canvas, Rect};
use crate::{App, Closed, Ink, Preferences, Tab, Tty, screens};

const SAMPLE: [&str; 11] = [
    "######################################",
    "#            #                  *    #",
    "#   a        #     *                 #",
    "#            #            ######     #",
    "#      P     #        K   #    #     #",
    "#                         #  X       #",
    "#          b              #    #     #",
    "#   ######       *        ######     #",
    "#            #                       #",
    "# c          #          *            #",
    "######################################",
];

fn draw_sample(canvas: &mut Canvas) {
    let scene = scene();
    let mut app = App::default();
    app.on_seat(Seat { id: SeatId('P'.into()), token: Token([0; 16]) });
    app.on_scene(&scene);
    let area =
        Rect { width: canvas.area().width.saturating_sub(crate::sidebar::WIDTH), ..canvas.body() };
    screens::viewport(&app, &scene, canvas, area, None);
    canvas.text(1, 0, "Escape!", Ink::Accent);
}

fn scene() -> Scene {
    let info = MatchInfo { goal_counts: true, ..MatchInfo::default() }.into();
    let mut scene = Scene { info, phase: Phase::Race, ..Scene::default() };
    let mut board = Board::default();
    for (row, line) in (0..).zip(SAMPLE) {
        board.lines.push(line.replace(|cell| cell != '#', " ").into());
        for (col, cell) in (0..).zip(line.chars()) {
            let at = Pos { row, col };
            let figure = Some(Figure { at, dir: Dir::E, stepped: true });
            match cell {
                'X' => board.goal = at,
                '*' => scene.hunters.push(Hunter { kind: HunterKind::Star, figure }),
                'K' => scene.hunters.push(Hunter { kind: HunterKind::Killer, figure }),
                'P' | 'a'..='c' => scene.players.push(player(cell, figure)),
                _ => {}
            }
        }
    }
    Scene { board: board.into(), ..scene }
}

fn player(letter: char, figure: Option<Figure>) -> Player {
    let name = Name::fitted(&letter.to_string());
    Player {
        id: SeatId(letter.into()),
        badge: Badge::pick(&name, &[]),
        name,
        connected: true,
        status: Status::Racing,
        figure,
        ..Player::default()
    }
}

/// The sidebar by itself, over a sample of a race that shows what each change does.
pub async fn settings_screen(
    tty: &mut Tty,
    preferences: &mut Preferences,
    tab: Tab,
) -> Result<(), Closed> {
    let mut sidebar = Sidebar::new(tab);
    while !sidebar.is_closed() {
        let paint = |canvas: &mut Canvas| {
            draw_sample(canvas);
            sidebar.draw(canvas, preferences);
        };
        tty.draw(&preferences.current, paint).await?;
        if let Some(key) = tty.key().await? {
            sidebar.on_key(key, preferences);
        }
    }
    Ok(())
}
