//! Opening the teacher's page in a browser.

use std::env::var_os;
use std::io::Write;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tempfile::NamedTempFile;

/// For a browser to start and read the file that leads to the page.
const TIME_TO_OPEN: Duration = Duration::from_secs(60);

/// The link to a server's page, which holds its key.
#[derive(Clone)]
pub struct Page {
    pub(crate) url: String,
    is_open: Arc<AtomicBool>,
    has_failed: Arc<AtomicBool>,
}

impl Page {
    pub fn new(url: String) -> Self {
        Self { url, is_open: Arc::default(), has_failed: Arc::default() }
    }

    /// Starts a browser, and does not wait for it.
    pub fn open(&self) {
        let signpost = has_display().then(|| self.signpost().ok()).flatten();
        self.is_open.store(true, Ordering::Relaxed);
        self.has_failed.store(signpost.is_none(), Ordering::Relaxed);
        let Some(signpost) = signpost else { return };
        let (path, has_failed) = (signpost.path().to_owned(), self.has_failed.clone());
        std::thread::spawn(move || {
            let opened = match std::env::var("BROWSER") {
                Ok(browser) => open::with(path, browser),
                Err(_) => open::that(path),
            };
            has_failed.store(opened.is_err(), Ordering::Relaxed);
        });
        tokio::spawn(async move {
            tokio::time::sleep(TIME_TO_OPEN).await;
            drop(signpost);
        });
    }

    /// A private file that sends a browser on, since other accounts can read a program's arguments.
    /// It is in the home folder, as Ubuntu's browser may not read the data folder or `/tmp`.
    fn signpost(&self) -> std::io::Result<NamedTempFile> {
        let home = std::env::home_dir().ok_or(std::io::ErrorKind::NotFound)?;
        let mut file =
            tempfile::Builder::new().prefix("escape-").suffix(".html").tempfile_in(home)?;
        let url = &self.url;
        write!(
            file,
            "<!doctype html><title>Escape!</title><meta http-equiv=\"refresh\" content=\"0;url={url}\">\
             <a href=\"{url}\">The teacher's page</a>"
        )?;
        Ok(file)
    }

    /// Whether a browser was asked to show it, and has not failed to.
    pub fn is_shown(&self) -> bool {
        self.is_open.load(Ordering::Relaxed) && !self.has_failed()
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.has_failed.load(Ordering::Relaxed)
    }
}

/// Without one, a browser would open in this terminal, or on a screen that the teacher is not at.
fn has_display() -> bool {
    let is_set = |name| var_os(name).is_some_and(|value| !value.is_empty());
    let has_own_desktop = cfg!(any(windows, target_os = "macos")) || is_set("WSL_DISTRO_NAME");
    ["BROWSER", "DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(is_set)
        || has_own_desktop && !is_set("SSH_CONNECTION")
}
