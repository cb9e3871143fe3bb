//! The real programs, in pseudo-terminals and pipes. Tests that need more than Rust are ignored
//! here and run by `.ci/run`.

#![cfg(unix)]

mod bots;
mod browsing;
mod classroom;
mod commands;
mod contest;
mod directions;
mod doors;
mod downloads;
mod exercises;
mod grade;
mod harness;
mod host;
mod lesson;
mod markbook;
mod marks;
mod network;
mod pages;
mod privacy;
mod records;
mod reference;
mod sandbox;
mod solo;
mod ssh;
mod stops;
mod stored;
mod term;
mod tournament;
mod wine;
mod work;
