//! The class's standings and its tournament's tables, under the names that screens show.

use escape_protocol::control::{HeatReport, HeatState, TournamentReport};
use escape_protocol::{Name, SeatId, Table, Text};
use escape_store::{Ranked, TieBreak, Total, rank, show_tie_breakers};
use escape_view::{ScoreLine, Scoreboard};

use super::bracket::{Bracket, TIE_BREAK, qualifying_rule};
use super::state::State;
use super::student::Student;
use crate::room::{Contest, Standings};

impl State {
    fn shown_name(&self, id: SeatId) -> Option<Name> {
        Some(self.register.get(id)?.shown_name(self.settings().aliases))
    }

    fn table(&self, title: &str, ranking: &[Ranked<SeatId>]) -> Table {
        let line = |ranked: &Ranked<SeatId>| {
            let student = self.register.get(ranked.who)?;
            let seat = student.seating.house_seat.unwrap_or(ranked.who);
            Some(ranked.line(seat, student.shown_name(self.settings().aliases), student.kind))
        };
        Table::new(title, ranking.iter().filter_map(line).take(Table::MAX_LINES).collect())
    }

    /// Those who are in `room`, or were last there, by their `total`.
    fn room_table(
        &self,
        title: &str,
        room: &Name,
        total: impl Fn(&Student) -> Total,
    ) -> Option<Table> {
        let here = self.register.students().filter(|(_, student)| student.seating.room == *room);
        let totals = here.map(|(id, student)| (id, total(student)));
        let ranking = rank(totals.filter(|(_, total)| total.races > 0), TieBreak::None);
        (!ranking.is_empty()).then(|| self.table(title, &ranking))
    }

    pub(super) fn standings(&self, room: &Name, contest: &Contest) -> Option<Standings> {
        let mut most_improved = None;
        let table = match contest {
            Contest::Class => self.room_table("Standings", room, |it| self.total_in(room, it))?,
            Contest::Cup(cup) => {
                let cup = self.cup_tag(cup);
                let total =
                    |it: &Student| self.register.total(it, |race| race.is_in_cup(&cup, room));
                self.room_table("Cup standings", room, total)?
            }
            Contest::Tournament => {
                let bracket = self.bracket()?;
                most_improved = self.most_improved(bracket);
                self.outcome_table(bracket).unwrap_or_else(|| self.qualifying_table(bracket))
            }
        };
        Some(Standings { table: table.into(), most_improved })
    }

    fn qualifying_table(&self, bracket: &Bracket) -> Table {
        let ranking = bracket.qualifying(&self.register);
        let mut table = self.table("Qualifying", &ranking);
        show_tie_breakers(&mut table, &ranking);
        table.tie_break = qualifying_rule().into();
        if ranking.iter().any(|line| line.total.races > 0) {
            table.finalists = bracket.finalists(&self.register);
        }
        table
    }

    fn outcome_table(&self, bracket: &Bracket) -> Option<Table> {
        let ranking = bracket.outcome(&self.register)?;
        let mut table = self.table("Tournament", &ranking);
        table.is_final = true;
        if bracket.state(bracket.final_heat(), &self.register) != HeatState::Finished {
            table.tie_break = TIE_BREAK.words().into();
            show_tie_breakers(&mut table, &ranking);
        }
        Some(table)
    }

    fn most_improved(&self, bracket: &Bracket) -> Option<Name> {
        self.shown_name(bracket.most_improved(&self.register)?)
    }

    pub(super) fn tournament_report(&self) -> Option<TournamentReport> {
        let bracket = self.bracket()?;
        let mut report = TournamentReport::default();
        report.heats =
            (0..bracket.heats.len()).map(|heat| self.heat_report(bracket, heat)).collect();
        report.qualifying = self.qualifying_table(bracket);
        report.outcome = self.outcome_table(bracket);
        report.over = report.outcome.is_some();
        report.most_improved = self.most_improved(bracket);
        let lines = report.outcome.iter().flat_map(|table| Scoreboard::new(table, None).lines);
        let step = |line: ScoreLine| Some((line.place?.into(), Name::fitted(&line.name)));
        report.podium = lines.filter(ScoreLine::is_on_podium).filter_map(step).collect();
        Some(report)
    }

    fn heat_report(&self, bracket: &Bracket, heat: usize) -> HeatReport {
        let mut report = HeatReport {
            heat: heat + 1,
            stage: Text::from(bracket.stage_name(bracket.heats[heat].stage)),
            state: bracket.state(heat, &self.register),
            ..Default::default()
        };
        let results = bracket.results(heat, &self.register);
        report.results = results.as_ref().map(|ranking| self.table("Results", ranking));

        let mut runners = bracket.heats[heat].runners.clone();
        if runners.is_empty() && bracket.due(&self.register) == [heat] {
            runners = bracket.finalists(&self.register);
        }
        let placed = results.iter().flatten().map(|line| (line.who, Some(line.total.score)));
        let mut players: Vec<_> = placed.collect();
        runners.retain(|&id| players.iter().all(|&(placed, _)| placed != id));
        players.extend(runners.into_iter().map(|id| (id, None)));
        let named = |(id, score)| Some((self.shown_name(id)?, score));
        report.players = players.into_iter().filter_map(named).collect();
        report
    }
}
