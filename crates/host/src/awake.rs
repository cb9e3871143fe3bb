//! Keeping the computer from dozing while its teacher walks round.

pub(crate) use system::Awake;

#[cfg(any(windows, target_os = "macos"))]
mod system {
    /// For as long as it is kept. On Windows it must stay on its thread.
    pub(crate) struct Awake(Option<keepawake::KeepAwake>);

    impl Awake {
        pub(crate) fn begin() -> Self {
            // The display may be the projector's too.
            let mut builder = keepawake::Builder::default();
            builder.idle(true).display(true).app_name("Escape!").reason("A lesson is on");
            Self(builder.create().ok())
        }

        pub(crate) fn has_failed(&mut self) -> bool {
            self.0.is_none()
        }
    }
}

/// `keepawake` would ask the same service, with a D-Bus library that is slow to build.
#[cfg(not(any(windows, target_os = "macos")))]
mod system {
    use std::process::{Child, Command, Stdio};

    /// For as long as it is kept. However we end, the pipe closes and `cat` ends too.
    pub(crate) struct Awake {
        inhibitor: Option<Child>,
        is_wanted: bool,
    }

    impl Awake {
        pub(crate) fn begin() -> Self {
            // A server does not doze, and would ask for a password in the console's terminal.
            let is_wanted = std::env::var_os("SSH_CONNECTION").is_none();
            let mut command = Command::new("systemd-inhibit");
            command.args(["--what=idle:sleep", "--who=Escape!", "--why=A lesson is on", "cat"]);
            command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            Self { inhibitor: is_wanted.then(|| command.spawn().ok()).flatten(), is_wanted }
        }

        pub(crate) fn has_failed(&mut self) -> bool {
            let is_running = |child: &mut Child| matches!(child.try_wait(), Ok(None));
            self.is_wanted && !self.inhibitor.as_mut().is_some_and(is_running)
        }
    }

    impl Drop for Awake {
        fn drop(&mut self) {
            if let Some(inhibitor) = &mut self.inhibitor {
                let _ = inhibitor.kill();
                let _ = inhibitor.wait();
            }
        }
    }
}
