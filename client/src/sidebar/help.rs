//! The Help tab, and the sample race that the settings screen shows behind the sidebar.

use crate::settings::{Piece, Steering};
use crate::ui::Canvas;
use crate::{Action, Ink, Preset};

pub(super) fn rows(preset: &Preset) -> Vec<(String, String)> {
    let [you, goal, star, killer] =
        [Piece::You, Piece::Goal, Piece::Star, Piece::Killer].map(|p| preset.glyph(p));
    let steering = match preset.steering {
        Steering::Compass => "You keep going until you turn.",
        Steering::Retro => "Left and right rotate you.",
    };
    let glyphs =
        |pieces: &[Piece]| pieces.iter().map(|&piece| preset.glyph(piece)).collect::<String>();
    let prose = [
        format!("You are {you}. Get beside the {goal}."),
        format!("{star} drifts at you; {killer} aims at you."),
        steering.into(),
        "Walls bounce you back.".into(),
        "Sooner scores more.".into(),
        format!(
            "Blaster: rocks {}, gunners {}",
            glyphs(&[Piece::LargeRock, Piece::MediumRock, Piece::SmallRock]),
            glyphs(&[Piece::LargeGunner, Piece::SmallGunner])
        ),
        format!(
            "{} shield {} repair {} rapid fire",
            glyphs(&[Piece::Shield]),
            glyphs(&[Piece::Repair]),
            glyphs(&[Piece::Rapid])
        ),
    ];
    let key = |&(action, label, _): &(Action, &str, _)| {
        let keys: Vec<_> = preset.keys.of(action).iter().map(ToString::to_string).collect();
        let alone = if action >= Action::Pause { " (solo)" } else { "" };
        (format!("{label}{alone}"), format!(" {}", keys.join(" or ")))
    };
    let fixed = [("ready, go on", " Enter"), ("quit at once", " Ctrl-C")]
        .map(|(label, key)| (label.into(), key.into()));
    prose
        .into_iter()
        .map(|line| (line, String::new()))
        .chain(Action::TABLE.iter().map(key))
        .chain(fixed)
        .collect()
}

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

pub(super) fn sample(canvas: &mut Canvas) {
    use escape_protocol::{
        Badge, Board, Figure, Hunter, HunterKind, Name, Phase, Player, PlayerKind, Pos,
    };
    use escape_protocol::{Dir, Profile, Record, Seat, SeatId, Snapshot, Status, Token};

    let cells = (0..)
        .zip(SAMPLE)
        .flat_map(|(row, line)| (0..).zip(line.chars()).map(move |(col, c)| (Pos { row, col }, c)));
    let (mut players, mut hunters, mut goal) = (Vec::new(), Vec::new(), Pos::default());
    for (at, cell) in cells {
        let figure = Some(Figure { at, dir: Dir::E, stepped: true });
        match cell {
            'X' => goal = at,
            '*' => hunters.push(Hunter { kind: HunterKind::Star, figure }),
            'K' => hunters.push(Hunter { kind: HunterKind::Killer, figure }),
            'P' | 'a'..='c' => {
                let name = Name::fitted(&cell.to_string());
                let (badge, kind) = (Badge::pick(&name, &[]), PlayerKind::Person);
                let profile = Profile {
                    name,
                    kind,
                    badge,
                    team: None,
                    ready: true,
                    connected: true,
                    total: 0,
                };
                players.push(Player {
                    id: SeatId(cell.into()),
                    profile,
                    status: Status::Racing,
                    figure,
                    record: Record::default(),
                });
            }
            _ => {}
        }
    }
    let lines = SAMPLE.iter().map(|line| line.replace(|cell| cell != '#', " ").into()).collect();
    let board = Board { lines, goal, ..Board::default() }.into();
    let snapshot = Snapshot { board, phase: Phase::Race, players, hunters, ..Snapshot::default() };

    let mut app = crate::App::default();
    app.on_seat(Seat { id: SeatId('P'.into()), token: Token([0; 16]), extra_lives: 0 });
    app.on_snapshot(&snapshot);
    let area = crate::ui::Rect {
        width: canvas.area().width.saturating_sub(super::WIDTH),
        ..canvas.body()
    };
    crate::screens::field(&mut app, canvas, area, &snapshot, None);
    canvas.text(1, 0, "Escape!", Ink::Accent);
}
