//! A term's records, as a server writes them and a teacher changes them.

mod backups;
mod counting;
mod edits;
mod random;
mod school;
mod work;
