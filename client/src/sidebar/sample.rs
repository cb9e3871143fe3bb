//! The sample of a race that the settings screen shows behind the sidebar.

use escape_protocol::{
    Badge, Board, Dir, Figure, Hunter, HunterKind, MatchInfo, Name, Phase, Player, Pos, Scene,
    Seat, SeatId, Status, Token,
};

use crate::ui::{Canvas, Rect};
use crate::{App, Ink, screens};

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

pub(super) fn draw(canvas: &mut Canvas) {
    let scene = scene();
    let mut app = App::default();
    app.on_seat(Seat { id: SeatId('P'.into()), token: Token([0; 16]) });
    app.on_scene(&scene);
    let area = Rect { width: canvas.area().width.saturating_sub(super::WIDTH), ..canvas.body() };
    screens::field(&app, &scene, canvas, area, None);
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
