//! The real programs, in pseudo-terminals and pipes. Tests that need more than Rust are ignored
//! here and run by `.ci/run`.

#![cfg(unix)]

mod bots;
mod browsing;
mod classroom;
mod commands;
mod compatibility;
mod directions;
mod doors;
mod downloads;
mod grade;
mod harness;
mod lesson;
mod network;
mod pages;
mod released;
mod solo;
mod ssh;
mod stops;
mod term;
mod wine;
