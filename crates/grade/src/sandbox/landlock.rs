//! Confining a command with Landlock and seccomp, for systems that allow no namespaces.
//!
//! This same program is started again with one argument, gives up its rights, and becomes the
//! command. Landlock keeps it from the user's files. The list of system calls keeps it from the
//! network, from other processes, and from leaving the process group by which it is ended.

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::env;
use std::error::Error;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{self, Command};
use std::sync::OnceLock;

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreatedAttr,
    path_beneath_rules,
};
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use rustix::thread::{Gid, Uid, set_thread_gid, set_thread_groups, set_thread_uid};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::limits::{Limits, MAX_OPEN_FILES, NOBODY, is_root, system_paths, variables};

const ARGUMENT: &str = "--run-confined";
/// Linux 6.2, the first that can keep a file from being truncated.
const VERSION: ABI = ABI::V3;

static PROGRAM: OnceLock<String> = OnceLock::new();

/// In a confined command's process it never returns.
pub(super) fn host() {
    if env::args_os().nth(1).is_some_and(|argument| argument == ARGUMENT) {
        let Err(error) = confine(&env::args().skip(2).collect::<Vec<_>>());
        eprintln!("{error}");
        // As a shell does for a program that it cannot run.
        process::exit(127);
    }
    // It holds even after an upgrade has replaced the file.
    PROGRAM.get_or_init(|| format!("/proc/{}/exe", process::id()));
}

/// What goes before the command. `None` in a program that has not called [`host`].
pub(super) fn words(folder: &Path, limits: Limits) -> Option<Vec<String>> {
    let limits = serde_json::to_string(&limits).ok()?;
    Some(vec![PROGRAM.get()?.clone(), ARGUMENT.into(), limits, folder.to_str()?.into()])
}

fn confine(arguments: &[String]) -> Result<Infallible, Box<dyn Error>> {
    let [limits, folder, program, arguments @ ..] = arguments else {
        return Err("too few arguments".into());
    };
    let limits = serde_json::from_str::<Limits>(limits)?.among_all_threads();
    let mut command = Command::new(program);
    command.args(arguments).current_dir(folder).env_clear().envs(variables(folder));

    let readable = system_paths()
        .chain(["/proc/self", "/dev/urandom", "/dev/random", folder].map(String::from));
    let writable = ["/dev/null"].into_iter().chain(limits.may_write.then_some(folder.as_str()));
    let rules = Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(VERSION))?
        .create()?
        .add_rules(path_beneath_rules(readable, AccessFs::from_read(VERSION)))?
        .add_rules(path_beneath_rules(writable, AccessFs::from_all(VERSION)))?;
    let filter = system_calls(limits)?;

    if is_root() {
        set_thread_groups(&[])?;
        set_thread_gid(Gid::from_raw(NOBODY))?;
        set_thread_uid(Uid::from_raw(NOBODY))?;
    }
    rules.restrict_self()?;
    for (resource, most) in [
        (Resource::Core, 0),
        (Resource::Nofile, MAX_OPEN_FILES),
        (Resource::Fsize, limits.file_size()),
        (Resource::Nproc, limits.processes),
        (Resource::As, limits.memory()),
    ] {
        let most = Some(most.min(getrlimit(resource).maximum.unwrap_or(u64::MAX)));
        setrlimit(resource, Rlimit { current: most, maximum: most })?;
    }
    seccompiler::apply_filter(&filter)?;
    Err(format!("{program}: {}", command.exec()).into())
}

macro_rules! calls {
    ($($name:ident)*) => { [$(libc::$name),*] };
}

/// Any other is answered as if the system lacked it, which libraries are ready for.
fn system_calls(limits: Limits) -> Result<BpfProgram, Box<dyn Error>> {
    let mut harmless = Vec::from(calls!(
        SYS_read SYS_write SYS_readv SYS_writev SYS_pread64 SYS_pwrite64 SYS_lseek SYS_close
        SYS_close_range SYS_openat SYS_fstat SYS_newfstatat SYS_statx SYS_statfs SYS_fstatfs
        SYS_faccessat SYS_faccessat2 SYS_readlinkat SYS_getdents64 SYS_getcwd SYS_chdir SYS_fchdir
        SYS_dup SYS_dup3 SYS_pipe2 SYS_ppoll SYS_pselect6 SYS_epoll_create1 SYS_epoll_ctl
        SYS_epoll_pwait SYS_eventfd2 SYS_umask SYS_mkdirat SYS_unlinkat SYS_renameat2 SYS_ftruncate
        SYS_fsync SYS_brk SYS_mmap SYS_munmap SYS_mremap SYS_mprotect SYS_madvise SYS_futex
        SYS_set_robust_list SYS_set_tid_address SYS_rseq SYS_rt_sigaction SYS_rt_sigprocmask
        SYS_rt_sigreturn SYS_rt_sigsuspend SYS_sigaltstack SYS_setitimer SYS_restart_syscall
        SYS_clock_gettime SYS_clock_getres SYS_clock_nanosleep SYS_nanosleep SYS_gettimeofday
        SYS_times SYS_getrusage SYS_sched_yield SYS_sched_getaffinity SYS_getcpu SYS_sysinfo SYS_uname
        SYS_getrandom SYS_getpid SYS_getppid SYS_gettid SYS_getuid SYS_geteuid SYS_getgid SYS_getegid
        SYS_execve SYS_wait4 SYS_exit SYS_exit_group
    ));
    #[cfg(target_arch = "x86_64")]
    harmless.extend(calls!(
        SYS_open SYS_stat SYS_lstat SYS_access SYS_readlink SYS_dup2 SYS_pipe SYS_poll SYS_select
        SYS_epoll_wait SYS_mkdir SYS_rmdir SYS_unlink SYS_rename SYS_time SYS_alarm SYS_pause
        SYS_arch_prctl SYS_getpgrp
    ));
    let mut calls: BTreeMap<_, _> = harmless.into_iter().map(|call| (call, Vec::new())).collect();

    let when = |index, test, value: u64| {
        SeccompRule::new(vec![SeccompCondition::new(index, SeccompCmpArgLen::Dword, test, value)?])
    };
    let any_of = |index, values: &[u64]| {
        values
            .iter()
            .map(|&value| when(index, SeccompCmpOp::Eq, value))
            .collect::<Result<Vec<_>, _>>()
    };
    // A compiler starts other programs. A bot may have threads, which share its limit on memory.
    let thread = libc::CLONE_THREAD as u64;
    let namespaces =
        (libc::CLONE_NEWUSER | libc::CLONE_NEWNS | libc::CLONE_NEWNET | libc::CLONE_NEWPID) as u64;
    let (mask, wanted) = if limits.may_write { (namespaces, 0) } else { (thread, thread) };
    calls.insert(libc::SYS_clone, vec![when(0, SeccompCmpOp::MaskedEq(mask), wanted)?]);
    #[cfg(target_arch = "x86_64")]
    calls.extend(limits.may_write.then_some((libc::SYS_vfork, Vec::new())));
    calls.insert(libc::SYS_tgkill, any_of(0, &[process::id().into()])?);
    calls.insert(libc::SYS_prlimit64, any_of(0, &[0])?);
    // Others of these would let it have signals sent to any process.
    let plain = [
        libc::F_DUPFD,
        libc::F_DUPFD_CLOEXEC,
        libc::F_GETFD,
        libc::F_SETFD,
        libc::F_GETFL,
        libc::F_SETFL,
    ];
    calls.insert(libc::SYS_fcntl, any_of(1, &plain.map(|command| command as u64))?);
    calls.insert(
        libc::SYS_ioctl,
        any_of(1, &[libc::FIONREAD, libc::FIOCLEX, libc::TCGETS].map(|it| u64::from(it as u32)))?,
    );
    // Java makes a pair as it starts. A stream's end cannot be pointed anywhere else.
    calls.insert(
        libc::SYS_socketpair,
        vec![when(1, SeccompCmpOp::MaskedEq(0xf), libc::SOCK_STREAM as u64)?],
    );

    let refusal = SeccompAction::Errno(libc::ENOSYS as u32);
    Ok(SeccompFilter::new(calls, refusal, SeccompAction::Allow, env::consts::ARCH.try_into()?)?
        .try_into()?)
}
