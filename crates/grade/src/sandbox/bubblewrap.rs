//! Confining a command with bubblewrap, in namespaces of its own. It uses nothing newer than 0.3.

use std::path::Path;

use super::limits::{Limits, MAX_OPEN_FILES, NOBODY, is_root, system_paths, variables};

/// Where a program finds its own folder.
const HOME: &str = "/bot";

/// What goes before the command.
pub(super) fn words(folder: &Path, limits: Limits) -> Vec<String> {
    let search_path = std::env::var("PATH").unwrap_or_default();
    let mut words = vec!["env".into(), "-i".into(), format!("PATH={search_path}")];
    let mut add = |line: &str| words.extend(line.split(' ').map(String::from));
    if is_root() {
        add(&format!("setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups"));
    }
    add("bwrap --unshare-all --unshare-user --die-with-parent --new-session --cap-drop ALL");
    add("--proc /proc --dev /dev --remount-ro /dev");
    for path in system_paths() {
        words.extend(["--ro-bind-try".into(), path.clone(), path]);
    }
    let bind = if limits.may_write { "--bind" } else { "--ro-bind" };
    words.extend([bind.into(), folder.to_string_lossy().into(), HOME.into()]);

    let mut add = |line: &str| words.extend(line.split(' ').map(String::from));
    add(&format!("--remount-ro / --chdir {HOME}"));
    for (name, value) in variables(HOME) {
        add(&format!("--setenv {name} {value}"));
    }
    add(&format!("prlimit --core=0 --nofile={MAX_OPEN_FILES} --fsize={}", limits.file_size()));
    add(&format!("--as={} --nproc={} --", limits.memory(), limits.processes));
    words
}

/// Before Linux 5.14, a namespace has no count of processes of its own.
pub(super) fn counts_all_threads(release: &str) -> bool {
    let mut numbers = release.split(['.', '-']).map(|number| number.parse().unwrap_or(0));
    [numbers.next(), numbers.next()] < [Some(5), Some(14)]
}

/// The cause and the cure, from what it said as it failed.
pub(super) fn diagnosis(said: &str) -> String {
    let has = |words: &str| said.contains(words);
    if has("uid map") || has("RTM_NEW") {
        "AppArmor keeps bubblewrap from making a sandbox. Have an administrator install \
         apparmor-profiles, and enable its profile bwrap-userns-restrict"
            .into()
    } else if has("namespace") {
        "this system does not let users make namespaces, which bubblewrap needs. Have an \
         administrator set kernel.unprivileged_userns_clone to 1, or user.max_user_namespaces above 0"
            .into()
    } else if has("bwrap") && (has("No such file") || has("not found")) && !has("bwrap:")
        || said.is_empty()
    {
        "bubblewrap is not installed; install that package".into()
    } else {
        format!("bubblewrap fails here, and says: {said}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_refusal_gets_its_own_cure() {
        for (said, cure) in [
            ("bwrap: setting up uid map: Permission denied", "AppArmor"),
            ("bwrap: loopback: Failed RTM_NEWADDR: Operation not permitted", "AppArmor"),
            ("bwrap: No permissions to create new namespace", "unprivileged_userns_clone"),
            ("env: 'bwrap': No such file or directory", "install that package"),
            ("bwrap: execvp prlimit: No such file or directory", "says: bwrap: execvp prlimit"),
        ] {
            assert!(diagnosis(said).contains(cure), "{said}");
        }
    }

    #[test]
    fn kernels_are_told_apart_by_their_release() {
        let releases = ["4.18.0-513.el8.x86_64", "5.4.0-169-generic", "5.14.0", "6.8.0-31-generic"];
        assert_eq!(releases.map(counts_all_threads), [true, true, false, false]);
    }
}
