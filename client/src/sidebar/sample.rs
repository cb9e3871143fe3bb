//! The sample of a race that the settings screen shows behind the sidebar.

use escape_protocol::{
    Badge, Board, Dir, Figure, Hunter, HunterKind, MatchInfo, Name, Phase, Player, PlayerKind, Pos,
    Profile, Record, Scene, Seat, SeatId, Snapshot, Status, Token,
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
    app.on_seat(Seat { id: SeatId('P'.into()), token: Token([0; 16]), extra_lives: 0 });
    app.on_scene(&scene);
    let area = Rect { width: canvas.area().width.saturating_sub(super::WIDTH), ..canvas.body() };
    screens::field(&app, &scene, canvas, area, None);
    canvas.text(1, 0, "Escape!", Ink::Accent);
}

fn scene() -> Scene {
    let stage = MatchInfo { goal_counts: true, ..MatchInfo::default() }.into();
    let mut snapshot = Snapshot { stage, phase: Phase::Race, ..Snapshot::default() };
    let mut board = Board::default();
    for (row, line) in (0..).zip(SAMPLE) {
        board.lines.push(line.replace(|cell| cell != '#', " ").into());
        for (col, cell) in (0..).zip(line.chars()) {
            let at = Pos { row, col };
            let figure = Some(Figure { at, dir: Dir::E, stepped: true });
            match cell {
                'X' => board.goal = at,
                '*' => snapshot.hunters.push(Hunter { kind: HunterKind::Star, figure }),
                'K' => snapshot.hunters.push(Hunter { kind: HunterKind::Killer, figure }),
                'P' | 'a'..='c' => snapshot.players.push(player(cell, figure)),
                _ => {}
            }
        }
    }
    Snapshot { board: board.into(), ..snapshot }.into()
}

fn player(letter: char, figure: Option<Figure>) -> Player {
    let name = Name::fitted(&letter.to_string());
    let profile = Profile {
        badge: Badge::pick(&name, &[]),
        name,
        kind: PlayerKind::Person,
        team: None,
        ready: true,
        connected: true,
        total: 0,
    };
    Player {
        id: SeatId(letter.into()),
        profile,
        status: Status::Racing,
        figure,
        record: Record::default(),
    }
}
