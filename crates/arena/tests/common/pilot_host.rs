//! The process in which the tests' pilots run.

fn main() {
    escape_arena::host_pilots();
}
