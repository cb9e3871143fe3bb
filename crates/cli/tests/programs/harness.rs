//! Runs the programs, and waits for what they show.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::{Arc, Condvar, Mutex, Once, mpsc};
use std::time::Duration;

use portable_pty::{CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tungstenite::WebSocket;

pub(crate) const TIMEOUT: Duration = Duration::from_secs(30);

/// Six steps east of the start is beside the X, and no hunter can get in.
pub(crate) const LANE: &str = "3 x 10 0\n##########\n#Y      X#\n##########\n";

/// Testing the workspace builds all three programs; testing this package alone does not.
pub(crate) fn program(name: &str) -> PathBuf {
    static BUILT: Once = Once::new();
    let escape = Path::new(env!("CARGO_BIN_EXE_escape"));
    let sibling = escape.with_file_name(name);
    if !name.starts_with("escape") {
        return name.into();
    } else if !sibling.exists() {
        BUILT.call_once(|| {
            let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
            let build = ["build", "--workspace", "--bins", "--profile", profile];
            assert!(Command::new(env!("CARGO")).args(build).status().unwrap().success());
        });
    }
    sibling
}

/// A folder to work in, which is also the user's home.
pub(crate) struct Home(tempfile::TempDir);

pub(crate) struct Ran {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Ran {
    pub(crate) fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| line.parse().unwrap()).collect()
    }
}

/// Splits at spaces; `+` stands for a space inside a word.
fn words(line: &str) -> Vec<String> {
    line.split(' ').map(|word| word.replace('+', " ")).collect()
}

impl Home {
    pub(crate) fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("lane.txt", LANE);
        home
    }

    pub(crate) fn path(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path().join(name), text).unwrap();
    }

    fn variables(&self) -> [(&str, &std::ffi::OsStr); 5] {
        let home = self.path().as_os_str();
        [
            ("HOME", home),
            ("XDG_DATA_HOME", home),
            // No test may open a window.
            ("BROWSER", "false".as_ref()),
            ("USER", "guest".as_ref()),
            ("TERM", "xterm-256color".as_ref()),
        ]
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let words = words(line);
        let mut command = Command::new(program(&words[0]));
        command
            .args(&words[1..])
            .current_dir(self.path())
            .envs(self.variables())
            .stdin(Stdio::null());
        command
    }

    pub(crate) fn run(&self, line: &str) -> Ran {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap(), out, err }
    }

    pub(crate) fn terminal(&self, line: &str) -> Terminal {
        let words = words(line);
        let mut command = CommandBuilder::new(program(&words[0]));
        command.args(&words[1..]);
        command.cwd(self.path());
        for (name, value) in self.variables() {
            command.env(name, value);
        }
        Terminal::open(command)
    }

    /// A server on loopback, with `--control`.
    pub(crate) fn serve(&self, flags: &str) -> Served {
        let port = if flags.contains("--port") { "" } else { " --port 0" };
        Served::start(
            self.command(&format!("escape-server --bind 127.0.0.1 --control {flags}{port}")),
        )
    }
}

/// A child process that ends with the test.
pub(crate) struct Owned(pub(crate) Child);

impl Drop for Owned {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) fn signal(pid: u32, signal: Signal) {
    kill_process(Pid::from_raw(pid as i32).unwrap(), signal).unwrap();
}

pub(crate) struct Served {
    pub(crate) process: Owned,
    pub(crate) address: String,
    /// What students type, a line for each way in.
    pub(crate) ways_in: Vec<String>,
    stdin: ChildStdin,
    events: mpsc::Receiver<Value>,
}

impl Served {
    /// Nobody reads its log after the banner, as happens in real life.
    pub(crate) fn start(mut command: Command) -> Self {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let log = BufReader::new(child.stderr.as_mut().unwrap()).lines().map(Result::unwrap);
        let banner: Vec<_> = log.take_while(|line| !line.starts_with("Ctrl-C")).collect();
        let ways_in: Vec<_> =
            banner.iter().filter_map(|line| Some(line.strip_prefix("    ")?.to_owned())).collect();
        let address =
            ways_in.first().unwrap_or_else(|| panic!("{banner:?}")).replace("escape-client ", "");
        let stdin = child.stdin.take().unwrap();
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let (sender, events) = mpsc::sync_channel(0);
        std::thread::spawn(move || {
            stdout
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line.parse().ok()?).ok())
        });
        Self { process: Owned(child), address, ways_in, stdin, events }
    }

    pub(crate) fn event(&self, wanted: impl Fn(&Value) -> bool) -> Value {
        std::iter::repeat_with(|| self.events.recv_timeout(TIMEOUT).unwrap()).find(wanted).unwrap()
    }

    pub(crate) fn op(&mut self, line: &str) -> Value {
        writeln!(self.stdin, "{line}").unwrap();
        self.event(|event| ["ok", "error", "status"].contains(&event["event"].as_str().unwrap()))
    }

    /// Asks until the status is as wanted.
    pub(crate) fn status(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        let began = std::time::Instant::now();
        loop {
            let status = self.op(r#"{"op":"status"}"#);
            if wanted(&status) {
                return status;
            }
            assert!(began.elapsed() < TIMEOUT, "{status}");
        }
    }
}

/// Says to a server what one of its pages does.
pub(crate) struct Page(Box<WebSocket<TcpStream>>);

impl Page {
    pub(crate) fn open(server: &Served, name: &str, hello: Value) -> Self {
        let host = server.ways_in.iter().find_map(|way| way.strip_prefix("http://")).unwrap();
        let stream = TcpStream::connect(host).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        let (socket, _) = tungstenite::client(format!("ws://{host}/ws/{name}"), stream).unwrap();
        let mut page = Self(socket.into());
        page.say(hello);
        page
    }

    pub(crate) fn say(&mut self, message: Value) -> &mut Self {
        self.0.send(message.to_string().into()).unwrap();
        self
    }

    /// Null for what is not JSON, such as a ping.
    pub(crate) fn next(&mut self) -> Value {
        serde_json::from_slice(&self.0.read().unwrap().into_data()).unwrap_or_default()
    }

    #[track_caller]
    pub(crate) fn hears(&mut self, kind: &str) -> Value {
        let began = std::time::Instant::now();
        loop {
            let message = self.next();
            if message["type"] == kind {
                return message;
            }
            assert!(message["type"] != "refused" && began.elapsed() < TIMEOUT, "{message}");
        }
    }
}

pub(crate) struct Terminal {
    child: Box<dyn portable_pty::Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    /// The screen, and whether the program has closed it.
    shown: Arc<(Mutex<(vt100::Parser, bool)>, Condvar)>,
    cooked: String,
}

impl Terminal {
    fn open(command: CommandBuilder) -> Self {
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let cooked = format!("{:?}", pty.master.get_termios());
        let child = pty.slave.spawn_command(command).unwrap();
        let shown = Arc::new((Mutex::new((vt100::Parser::default(), false)), Condvar::new()));
        let mut reader = pty.master.try_clone_reader().unwrap();
        let screen = shown.clone();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            let mut pending = Vec::new();
            while let Ok(read @ 1..) = reader.read(&mut bytes) {
                pending.extend(&bytes[..read]);
                // As a real terminal does, it never shows half a frame.
                let last = |mark: &[u8]| pending.windows(mark.len()).rposition(|part| part == mark);
                if last(b"\x1b[?2026h") <= last(b"\x1b[?2026l") {
                    screen.0.lock().unwrap().0.process(&std::mem::take(&mut pending));
                    screen.1.notify_all();
                }
            }
            screen.0.lock().unwrap().1 = true;
            screen.1.notify_all();
        });
        Self {
            child,
            keyboard: pty.master.take_writer().unwrap(),
            master: pty.master,
            shown,
            cooked,
        }
    }

    pub(crate) fn pid(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub(crate) fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub(crate) fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.shown
            .0
            .lock()
            .unwrap()
            .0
            .screen_mut()
            .set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    pub(crate) fn screen(&self) -> String {
        text(&self.shown.0.lock().unwrap().0)
    }

    #[track_caller]
    pub(crate) fn sees(&mut self, words: &str) -> &mut Self {
        let waiting = |(screen, closed): &mut (vt100::Parser, bool)| {
            !*closed && !text(screen).contains(words)
        };
        let shown = text(
            &self
                .shown
                .1
                .wait_timeout_while(self.shown.0.lock().unwrap(), TIMEOUT, waiting)
                .unwrap()
                .0
                .0,
        );
        assert!(shown.contains(words), "no {words:?} in:\n{shown}");
        self
    }

    /// Waits for the end, checks that the terminal is as it was, and gives the exit status.
    #[track_caller]
    pub(crate) fn exits(&mut self) -> u32 {
        let (shown, _) = self
            .shown
            .1
            .wait_timeout_while(self.shown.0.lock().unwrap(), TIMEOUT, |shown| !shown.1)
            .unwrap();
        let closed = shown.1;
        let screen = shown.0.screen();
        assert!(
            closed && !screen.alternate_screen() && !screen.hide_cursor(),
            "{}",
            screen.contents()
        );
        assert_eq!(format!("{:?}", self.master.get_termios()), self.cooked);
        self.child.wait().unwrap().exit_code()
    }
}

fn text(terminal: &vt100::Parser) -> String {
    let screen = terminal.screen();
    screen.rows(0, screen.size().1.get()).map(|row| row.trim_end().to_owned() + "\n").collect()
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if self.child.try_wait().is_ok_and(|status| status.is_none()) {
            signal(self.pid(), Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
