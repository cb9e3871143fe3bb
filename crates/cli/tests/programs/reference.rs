//! Man pages and completions.

use crate::harness::Home;

#[test]
fn each_program_has_completions_and_a_man_page_with_its_own_flags() {
    let home = Home::new();
    assert_eq!(home.run("escape man-pages man/man1").code, 0);
    let page = |name: &str| {
        let path = home.path().join(format!("man/man1/{name}.1"));
        std::fs::read_to_string(path).unwrap().replace('\\', "")
    };
    let programs =
        [("escape", "--preset"), ("escape-server", "--control"), ("escape-client", "--room")];
    for (program, flag) in programs {
        assert!(page(program).contains(flag), "{program}");
        let script = home.run(&format!("escape completions bash {program}")).out;
        assert!(
            script.contains(flag) && script.contains(&format!("default {program}\n")),
            "{program}"
        );
    }
    assert!(page("escape-roster-codes").contains("--slips"));
    assert!(page("escape-server").contains("ESCAPE_PUBLIC_HOST"));

    let refused = home.run("escape man-pages man/man1/escape.1");
    assert!(refused.code == 1 && refused.err.contains("name another folder"), "{}", refused.err);
}
