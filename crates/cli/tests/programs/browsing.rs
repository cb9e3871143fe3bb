//! The client with no arguments, as a double click starts it.

use crate::harness::{Home, program};

#[test]
#[ignore = "needs unshare, to keep its search off the real network"]
fn an_address_that_does_not_work_leads_back_to_the_list() {
    let home = Home::new();
    let client = program("escape-client");
    let mut student = home.terminal(&format!("unshare --user --net {}", client.display()));
    student.sees("Type an address").press("\r").sees("HOST:PORT").press("127.0.0.1:7001\r");
    student.sees("Could not join").sees("127.0.0.1:7001").press("\r").sees("Type an address");
    assert_eq!(student.press("\x1b").exits(), 0);
}
