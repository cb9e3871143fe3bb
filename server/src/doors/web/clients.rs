//! The clients that lie beside the server, and the line with which a student runs each.

use std::env::consts::{ARCH, OS};
use std::path::{Path, PathBuf};

use escape_pages::messages::Offer;
use escape_protocol::Address;

/// In the order in which the page lists those that are not the visitor's own.
const SYSTEMS: [System; 5] = [
    System { os: Os::Windows, folder: "windows-x86_64", label: "Windows" },
    System { os: Os::Macos, folder: "macos-aarch64", label: "Mac with Apple silicon" },
    System { os: Os::Macos, folder: "macos-x86_64", label: "Mac with an Intel processor" },
    System { os: Os::Linux, folder: "linux-x86_64", label: "Linux" },
    System { os: Os::Linux, folder: "linux-aarch64", label: "Linux on Arm" },
];

#[derive(Clone, Copy)]
struct System {
    os: Os,
    /// Rust's names for the operating system and the processor.
    folder: &'static str,
    label: &'static str,
}

#[derive(Clone, Copy)]
enum Os {
    Windows,
    Macos,
    Linux,
}

impl Os {
    fn file_name(self) -> &'static str {
        match self {
            Self::Windows => "escape-client.exe",
            Self::Macos | Self::Linux => "escape-client",
        }
    }
}

pub(super) struct Client {
    system: System,
    pub(super) file: PathBuf,
}

/// Those in the folder of the running program.
pub(super) fn beside_the_server() -> Vec<Client> {
    // On macOS the path is that of the link, if the program was started through one.
    let program = std::env::current_exe().and_then(|path| path.canonicalize().or(Ok(path)));
    program.ok().as_deref().and_then(Path::parent).map(in_folder).unwrap_or_default()
}

fn in_folder(folder: &Path) -> Vec<Client> {
    let find = |system: System| {
        let name = system.os.file_name();
        let listed = folder.join("clients").join(system.folder).join(name);
        let own = (system.folder == format!("{OS}-{ARCH}")).then(|| folder.join(name));
        let file = [listed].into_iter().chain(own).find(|file| file.is_file())?;
        Some(Client { system, file })
    };
    SYSTEMS.into_iter().filter_map(find).collect()
}

impl Client {
    /// In its URL. A request is compared with this, and is never made into a file's path.
    pub(super) fn path(&self) -> String {
        format!("/clients/{}/{}", self.system.folder, self.system.os.file_name())
    }

    /// The line uses curl, which Windows and macOS come with. What curl saves is not held back as a
    /// browser's download is, and it lands in the folder that the terminal is in.
    pub(super) fn offer(&self, page: &str, game: &Address) -> Offer {
        let System { os, folder, label } = self.system;
        let name = os.file_name();
        let url = quoted(format!("{page}{}", self.path()));
        let game = quoted(game.to_string());
        let (shell, line, line_once_saved) = match os {
            // The PowerShell that Windows comes with has no `&&`, and its own idea of `curl`.
            Os::Windows => {
                let run = format!(".\\{name} {game}");
                ("PowerShell", format!("curl.exe -fO {url}; {run}"), run)
            }
            Os::Macos => {
                let run = format!("chmod +x {name} && ./{name} {game}");
                ("Terminal", format!("curl -fO {url} && {run}"), format!("xattr -c {name}; {run}"))
            }
            Os::Linux => {
                let run = format!("chmod +x {name} && ./{name} {game}");
                ("a terminal", format!("curl -fO {url} && {run}"), run)
            }
        };
        Offer { system: folder, label, shell, path: self.path(), line, line_once_saved }
    }
}

/// A shell takes the brackets of an IPv6 address for a pattern.
fn quoted(word: String) -> String {
    if word.contains('[') { format!("'{word}'") } else { word }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_is_told_the_folder_and_an_ipv6_address_is_quoted() {
        let client = Client { system: SYSTEMS[0], file: PathBuf::new() };
        let offer = client.offer("http://[2001:db8::1]:7080", &"2001:db8::1".parse().unwrap());
        assert_eq!(
            offer.line,
            "curl.exe -fO 'http://[2001:db8::1]:7080/clients/windows-x86_64/escape-client.exe'; \
             .\\escape-client.exe '[2001:db8::1]:7000'"
        );
    }
}
