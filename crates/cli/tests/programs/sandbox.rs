//! Marking programs on machines that are unlike this one, each imitated by what is on the path.

use std::os::unix::fs::PermissionsExt;

use escape_arena::{Language, STARTER_PILOT};

use crate::grade::{Sheet, files, page, sheet, write_folder};
use crate::harness::{Home, program};

const APPARMOR: &str = "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1";
const BEFORE_0_5: &str = r#"for word; do case $word in --clearenv|--perms|--chmod|--disable-userns|--size)
    echo "bwrap: Unknown option $word" >&2; exit 1;; esac; done; exec /usr/bin/bwrap "$@""#;
const STUB: &str = "echo 'No runtime is present, requesting install.' >&2; exit 1";
/// Runs its arguments with the system call that begins Landlock answering "not implemented".
const WITHOUT_LANDLOCK: &str = "import ctypes, os, struct, sys
steps = [(0x20, 0, 0, 0), (0x15, 0, 1, 444), (6, 0, 0, 0x50026), (6, 0, 0, 0x7fff0000)]
code = ctypes.create_string_buffer(b''.join(struct.pack('HBBI', *step) for step in steps))
program = ctypes.create_string_buffer(struct.pack('HP', len(steps), ctypes.addressof(code)))
prctl = ctypes.CDLL(None).prctl
assert prctl(38, 1, 0, 0, 0) == 0 and prctl(22, 2, program, 0, 0) == 0
os.execvp(sys.argv[1], sys.argv[1:])";

/// Marks the folder `in`, by way of `launcher`, with shell scripts in the place of some programs.
fn grade_on(home: &Home, launcher: &str, scripts: &[(&str, &str)], flags: &str) -> (Sheet, String) {
    // Programs may run as another user, who must be able to reach it.
    let folder = tempfile::Builder::new()
        .permissions(PermissionsExt::from_mode(0o755))
        .tempdir_in("/tmp")
        .unwrap();
    for (name, script) in scripts {
        std::fs::write(folder.path().join(name), format!("#!/bin/sh\n{script}\n")).unwrap();
        std::fs::set_permissions(folder.path().join(name), PermissionsExt::from_mode(0o755))
            .unwrap();
    }
    home.write("without-landlock.py", WITHOUT_LANDLOCK);
    let _ = std::fs::remove_dir_all(home.path().join("out"));
    let (path, escape) = (folder.path().display(), program("escape"));
    let ran = home.run(&format!("{launcher} PATH={path}:/usr/bin:/bin {} grade in --out out --board lane.txt --games 1{flags}", escape.display()));
    assert_eq!(ran.code, 0, "{}", ran.err);
    (sheet(home), [ran.out, ran.err].concat())
}

fn home_with_starters() -> Home {
    let home = Home::new();
    let starters = [
        ("py/bot.py", Language::Python.starter()),
        ("cpp/bot.cpp", Language::Cpp.starter()),
        ("java/Bot.java", Language::Java.starter()),
        ("rhai/pilot.rhai", STARTER_PILOT),
    ];
    write_folder(&home, "in", &files(starters));
    home
}

fn marks(sheet: &Sheet) -> [&str; 4] {
    ["py", "cpp", "java", "rhai"].map(|name| sheet[name]["mark"].as_str())
}

#[test]
#[ignore = "needs bubblewrap, Landlock, python3, g++ and javac"]
fn on_every_kind_of_linux_starters_play_and_a_snoop_is_confined() {
    let home = home_with_starters();
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let secret = tempfile::Builder::new()
        .permissions(PermissionsExt::from_mode(0o666))
        .tempfile_in("/tmp")
        .unwrap();
    let snoop = format!(
        r#"import ctypes, os, socket, sys, time
def fork_many():
    for _ in range(2000):
        if os.fork() == 0:
            time.sleep(5)
            os._exit(0)
for name, deed in [
    ("read", lambda: open({secret:?})),
    ("write", lambda: open("notes", "w")),
    ("connect", lambda: socket.create_connection(("127.0.0.1", {port}))),
    ("see", lambda: os.environ["XDG_DATA_HOME"] + ""),
    ("hoard", lambda: os.fstat(min(0, ctypes.CDLL(None).shmget(0, 4096, 0o600)))),
    ("fork", fork_many),
]:
    try:
        deed()
    except (OSError, KeyError):
        print("cannot", name, file=sys.stderr)
print("in a namespace:", os.getcwd() == "/bot", file=sys.stderr)
"#,
        secret = secret.path(),
        port = listener.local_addr().unwrap().port()
    );
    write_folder(&home, "in", &files([("snoop/bot.py", &snoop)]));
    for (launcher, scripts, has_namespace) in [
        ("env", &[][..], "True"),
        ("setarch --uname-2.6 env", &[("bwrap", BEFORE_0_5)], "True"),
        ("env", &[("bwrap", APPARMOR)], "False"),
    ] {
        let (sheet, said) = grade_on(&home, launcher, scripts, "");
        assert_eq!(marks(&sheet), ["100"; 4], "{said}");
        let page = page(&home, &sheet, "snoop");
        let messages = page
            .split("<h2>Messages")
            .nth(1)
            .and_then(|rest| rest.split("<h2>").next())
            .unwrap_or(&said);
        let wanted = format!(
            "cannot read\ncannot write\ncannot connect\ncannot see\ncannot hoard\ncannot fork\nin a namespace: {has_namespace}"
        );
        assert!(messages.contains(&wanted), "{launcher} {scripts:?}: {messages}");
    }
}

#[test]
#[ignore = "needs python3"]
fn with_no_sandbox_or_only_stubs_a_program_gets_a_blank_and_the_real_cause() {
    let home = home_with_starters();
    let launcher = "/usr/bin/python3 without-landlock.py env";
    let (sheet, said) = grade_on(&home, launcher, &[("bwrap", APPARMOR)], "");
    assert_eq!(marks(&sheet), ["", "", "", "100"]);
    assert!(sheet["py"]["note"].contains("AppArmor") && !said.contains("full-access"), "{said}");

    let stubs =
        [("bwrap", APPARMOR), ("python3", STUB), ("python", STUB), ("javac", STUB), ("g++", STUB)];
    let (sheet, said) = grade_on(&home, launcher, &stubs, " --give-programs-full-access");
    assert_eq!(marks(&sheet), ["", "", "", "100"], "{said}");
    assert!(
        ["py", "cpp", "java"]
            .iter()
            .all(|name| sheet[*name]["note"].contains("even for the starter")),
        "{said}"
    );
}
