//! Whole lessons on virtual time, across stops and crashes: what a class was shown is what is stored.

mod accounts;
mod carrying_on;
mod earned;
mod random;
mod results;
mod rosters;
mod school;
mod student;
mod tournaments;
