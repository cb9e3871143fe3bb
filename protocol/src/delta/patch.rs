//! Every change to a scene that a round's moves do not make.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{round, things};
use crate::{
    Annotation, Badge, Board, Catcher, Decoy, Dir, Figure, Hunter, MatchInfo, Name, Phase, Player,
    PlayerKind, Pos, Results, Scene, SeatId, Status, Table, Team, Text, Thing,
};

/// Makes the enum, and the code that finds and applies a change to each listed field. It does not
/// compile while a field of [`Scene`] or [`Player`] is missing from the lists.
macro_rules! patches {
    (
        scene { $($Part:ident($part:ident: $PartType:ty),)* }
        player { $($Fact:ident($fact:ident: $FactType:ty),)* }
        other($scene:ident) {
            $($(#[$doc:meta])* $Other:ident($($arg:ident: $ArgType:ty),*) => $effect:expr,)*
        }
    ) => {
        /// Applied in order. A `u16` is an index into the players or hunters as they stand by then.
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub(super) enum Patch {
            $($Part($PartType),)*
            $($Fact(u16, $FactType),)*
            $($(#[$doc])* $Other($($ArgType),*),)*
        }

        impl Patch {
            pub(super) fn of_scene(old: &Scene, new: &Scene, patches: &mut Vec<Self>) {
                let Scene { round: _, players: _, hunters: _, things: _, decoys: _, $($part),* } =
                    new;
                $(if old.$part != *$part {
                    patches.push(Self::$Part($part.clone()));
                })*
            }

            pub(super) fn of_player(nth: u16, old: &Player, new: &Player, patches: &mut Vec<Self>) {
                let Player { id: _, $($fact),* } = new;
                $(if old.$fact != *$fact {
                    patches.push(Self::$Fact(nth, $fact.clone()));
                })*
            }

            /// `None` if it does not fit.
            pub(super) fn apply(self, $scene: &mut Scene) -> Option<()> {
                match self {
                    $(Self::$Part(value) => $scene.$part = value,)*
                    $(Self::$Fact(nth, value) => player($scene, nth)?.$fact = value,)*
                    $(Self::$Other($($arg),*) => $effect,)*
                }
                Some(())
            }
        }
    };
}

patches! {
    scene {
        Info(info: Arc<MatchInfo>),
        Board(board: Arc<Board>),
        Phase(phase: Phase),
        Ticking(ticking: bool),
        Notice(notice: Option<Text>),
        Bulletin(bulletin: Vec<Text>),
        Teams(teams: Vec<Team>),
        Wave(wave: Option<u32>),
        BossHealth(boss_health: Option<u16>),
        Sealed(sealed: bool),
        Lit(lit: Option<Vec<(Pos, u16)>>),
        LastRace(last_race: Option<Arc<Results>>),
        Standings(standings: Option<Arc<Table>>),
        Annotations(annotations: Vec<Annotation>),
    }
    player {
        Name(name: Name),
        Kind(kind: PlayerKind),
        Badge(badge: Badge),
        Team(team: Option<u8>),
        Ready(ready: bool),
        Connected(connected: bool),
        Total(total: i64),
        Status(status: Status),
        Figure(figure: Option<Figure>),
        HasPlayed(has_played: bool),
        Score(score: i64),
        Finishes(finishes: u32),
        FirstFinish(first_finish: Option<u32>),
        BestTime(best_time: Option<u32>),
        Efficiency(efficiency: Option<u8>),
        Caught(caught: u32),
        CaughtBy(caught_by: Option<Catcher>),
        LivesLeft(lives_left: Option<u32>),
        ShieldLeft(shield_left: u32),
        IsCatchingUp(is_catching_up: bool),
        Keys(keys: u8),
        CheckpointsPassed(checkpoints_passed: u8),
        StepsOnReturn(steps_on_return: Option<u32>),
        HasDecoy(has_decoy: bool),
        Shots(shots: u32),
        Hits(hits: u32),
        Bonus(bonus: u32),
        Pickups(pickups: u32),
        Stunned(stunned: bool),
        Rapid(rapid: bool),
        WarpsFrom(warps_from: Option<u32>),
        Health(health: Option<u16>),
    }
    other(scene) {
        Round(round: u32) => scene.round = round,
        Join(newcomer: Box<Player>) => scene.players.push(*newcomer),
        Leave(nth: u16) => {
            player(scene, nth)?;
            scene.players.remove(nth.into());
        },
        /// This and the next three are short for the usual changes of status.
        Catch(nth: u16) => round::catch(player(scene, nth)?),
        ReturnToStart(nth: u16) => {
            let start = scene.board.start;
            round::put_back(player(scene, nth)?, start);
        },
        Return(nth: u16, at: Pos) => round::put_back(player(scene, nth)?, at),
        LowerShield(nth: u16) => player(scene, nth)?.status = Status::Racing,
        /// A hunter turned without moving.
        Face(nth: u16, dir: Dir) => hunter(scene, nth)?.figure.as_mut()?.dir = dir,
        PlaceHunter(nth: u16, figure: Option<Figure>) => hunter(scene, nth)?.figure = figure,
        /// Keeps that many hunters, and adds these.
        Hunters(kept: u16, added: Vec<Hunter>) => {
            scene.hunters.truncate(kept.into());
            scene.hunters.extend(added);
        },
        /// What became of each thing, and the things that are new.
        Things(fates: Vec<u8>, added: Vec<Thing>) => {
            scene.things = things::after_fates(&scene.things, &fates)?;
            scene.things.extend(added);
        },
        /// Removes that many of the oldest decoys, and adds these.
        Decoys(gone: u16, added: Vec<Decoy<SeatId>>) => {
            scene.decoys = [scene.decoys.get(gone.into()..)?, &added].concat();
        },
    }
}

fn player(scene: &mut Scene, nth: u16) -> Option<&mut Player> {
    scene.players.get_mut(usize::from(nth))
}

fn hunter(scene: &mut Scene, nth: u16) -> Option<&mut Hunter> {
    scene.hunters.get_mut(usize::from(nth))
}
