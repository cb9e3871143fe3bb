//! Between races: the results, the standings over several, the verdict and the podium.

use escape_protocol::{Player, PlayerKind, Status, Table};

use crate::scoreboard::verdict;
use crate::{PodiumStep, ScoreLine, Scoreboard, Viewer};

impl Viewer {
    /// The race that has just ended, with its leavers, and then those who only waited.
    pub fn results(&self) -> Option<Scoreboard> {
        if !self.is_over() {
            return None;
        }
        let scene = &self.scene;
        let table = scene.results().map(|race| &race.table);
        let mut board = self.review().map_or_else(unranked_board, |review| review.board);
        let columns = board.columns.len();
        let raced = self.standings().iter().filter_map(|line| scene.player(line.seat));
        let waited = scene.players.iter().filter(|player| player.status == Status::Waiting);
        for player in raced.chain(waited) {
            if table.is_none_or(|table| table.line(player.id).is_none()) {
                board.lines.push(self.unranked_line(player, columns));
            }
        }
        Some(board)
    }

    /// The cup, the tournament or the class so far; `None` until a race has counted.
    pub fn overall(&self) -> Option<Scoreboard> {
        self.scene.standings.as_ref().map(|table| self.scoreboard(table))
    }

    /// The podium of a cup or tournament that has ended; empty until then.
    pub fn podium(&self) -> Vec<PodiumStep> {
        let ended = self.overall().filter(|board| board.is_final);
        ended.map(|board| board.podium()).unwrap_or_default()
    }

    /// Who won the race that has just ended, or the whole cup or tournament if that ended too.
    pub fn verdict(&self) -> Option<String> {
        if let Some(board) = self.overall().filter(|board| board.is_final) {
            return Some(
                verdict(&board.winners(), "players", &contest(&board))
                    .unwrap_or("No winner".into()),
            );
        }
        self.is_over().then(|| self.review().map_or("Practice: not ranked".into(), |it| it.verdict))
    }

    /// Where the viewer is in the cup, the tournament or the class so far.
    pub fn my_overall(&self) -> Option<String> {
        let board = self.overall()?;
        let verb = if board.is_final { "came" } else { "are" };
        let scope = match &*contest(&board) {
            "standings" => "Overall".into(),
            "qualifying" => "In qualifying".into(),
            contest => format!("In the {contest}"),
        };
        Some(format!("{scope} you {verb} {}.", board.my_summary()?))
    }

    /// Whom a line is about, if they are in the room. A house bot's seat may have been another's.
    pub fn player_of(&self, line: &ScoreLine) -> Option<&Player> {
        let is_same =
            |player: &&Player| line.kind != PlayerKind::House || *player.name == line.name;
        self.scene.player(line.seat).filter(is_same)
    }

    fn scoreboard(&self, table: &Table) -> Scoreboard {
        Scoreboard::new(table, self.seat().map(|seat| seat.id))
    }

    fn unranked_line(&self, player: &Player, columns: usize) -> ScoreLine {
        let raced = player.status != Status::Waiting;
        ScoreLine {
            seat: player.id,
            name: player.name.to_string(),
            kind: player.kind,
            is_you: self.is_me(player.id),
            place: None,
            place_points: None,
            won: false,
            score: raced.then_some(player.score),
            races: raced.into(),
            tie_breaker: None,
            figures: vec![if raced { player.score.to_string() } else { "-".into() }; columns],
            team: None,
            is_finalist: false,
            has_nothing: true,
        }
    }
}

/// For practice.
fn unranked_board() -> Scoreboard {
    Scoreboard {
        columns: vec!["score"],
        ..Scoreboard::new(&Table::new("This race", Vec::new()), None)
    }
}

/// The first word of its title, such as `cup`.
fn contest(board: &Scoreboard) -> String {
    board.title.split(' ').next().unwrap_or_default().to_lowercase()
}
