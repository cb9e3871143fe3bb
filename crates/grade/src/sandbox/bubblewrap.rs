//! Confining a command with bubblewrap, in namespaces of its own. It uses nothing newer than 0.3.

use std::io;
use std::path::Path;

use tempfile::NamedTempFile;

use super::limits::{Limits, MAX_OPEN_FILES, NOBODY, is_root, system_paths, variables};

/// Where a program finds its own folder.
const HOME: &str = "/bot";

/// A file that lists the system calls to refuse: those that hold memory outside the limit on it, or
/// reach parts of the kernel that no bot needs.
#[cfg(target_os = "linux")]
pub(super) fn seccomp_filter() -> io::Result<NamedTempFile> {
    use libc::{
        CLONE_NEWUSER, ENOSYS, SYS_add_key, SYS_bpf, SYS_clone, SYS_clone3, SYS_io_uring_setup,
        SYS_keyctl, SYS_msgget, SYS_request_key, SYS_semget, SYS_shmget, SYS_unshare,
    };
    use seccompiler::{
        BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
        SeccompRule,
    };

    let program = || -> Result<BpfProgram, seccompiler::BackendError> {
        let flag = CLONE_NEWUSER as u64;
        let has_flag =
            SeccompCondition::new(0, SeccompCmpArgLen::Dword, SeccompCmpOp::MaskedEq(flag), flag)?;
        let calls = [
            SYS_shmget,
            SYS_msgget,
            SYS_semget,
            SYS_keyctl,
            SYS_add_key,
            SYS_request_key,
            SYS_unshare,
            SYS_clone3,
            SYS_bpf,
            SYS_io_uring_setup,
        ];
        let calls = calls
            .map(|call| (call, Vec::new()))
            .into_iter()
            .chain([(SYS_clone, vec![SeccompRule::new(vec![has_flag])?])]);
        let refusal = SeccompAction::Errno(ENOSYS as u32);
        SeccompFilter::new(
            calls.collect(),
            SeccompAction::Allow,
            refusal,
            std::env::consts::ARCH.try_into()?,
        )?
        .try_into()
    };
    let steps = program().map_err(io::Error::other)?.into_iter();
    let bytes = steps
        .flat_map(|it| [&it.code.to_ne_bytes()[..], &[it.jt, it.jf], &it.k.to_ne_bytes()].concat());
    let file = NamedTempFile::new()?;
    std::fs::write(&file, bytes.collect::<Vec<_>>())?;
    Ok(file)
}

#[cfg(not(target_os = "linux"))]
pub(super) fn seccomp_filter() -> io::Result<NamedTempFile> {
    Err(io::ErrorKind::Unsupported.into())
}

/// What goes before the command.
pub(super) fn words(folder: &Path, seccomp_filter: &Path, limits: Limits) -> Vec<String> {
    let search_path = std::env::var("PATH").unwrap_or_default();
    // Bubblewrap takes the list only as a file that is open already.
    let opening =
        ["sh", "-c", r#"exec "$@" 9<"$0""#, &seccomp_filter.to_string_lossy(), "env", "-i"];
    let mut words = Vec::from(opening.map(String::from));
    words.push(format!("PATH={search_path}"));
    let mut add = |line: &str| words.extend(line.split(' ').map(String::from));
    if is_root() {
        add(&format!("setpriv --reuid {NOBODY} --regid {NOBODY} --clear-groups"));
    }
    add("bwrap --unshare-all --unshare-user --die-with-parent --new-session --cap-drop ALL");
    add("--seccomp 9 --proc /proc --dev /dev --remount-ro /dev");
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
