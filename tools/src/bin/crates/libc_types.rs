//! `check_type!` on the libc crate's common structs.

use anyhow::Result;
use c_layout_tools::{UserCrate, cross_rustflags};

pub const TARGETS: [&str; 3] =
    ["x86_64-unknown-linux-gnu", "i686-unknown-linux-gnu", "aarch64-unknown-linux-gnu"];

/// Each type, its header, and what it needs where libc names a member differently or hides it.
const TYPES: [(&str, &str, &str); 34] = [
    (
        "stat",
        "sys/stat.h",
        r#"rename(st_atime = "st_atim.tv_sec", st_atime_nsec = "st_atim.tv_nsec", st_mtime = "st_mtim.tv_sec",
            st_mtime_nsec = "st_mtim.tv_nsec", st_ctime = "st_ctim.tv_sec", st_ctime_nsec = "st_ctim.tv_nsec")"#,
    ),
    ("sigaction", "signal.h", ""),
    ("epoll_event", "sys/epoll.h", r#"rename(u64 = "data.u64")"#),
    ("sockaddr_in6", "netinet/in.h", ""),
    ("sockaddr_in", "netinet/in.h", ""),
    ("in_addr", "netinet/in.h", ""),
    ("in6_addr", "netinet/in.h", r#"rename(s6_addr = "s6_addr")"#),
    ("ip_mreq", "netinet/in.h", ""),
    ("sockaddr", "sys/socket.h", ""),
    ("sockaddr_storage", "sys/socket.h", ""),
    ("msghdr", "sys/socket.h", ""),
    ("cmsghdr", "sys/socket.h", ""),
    ("linger", "sys/socket.h", ""),
    ("sockaddr_un", "sys/un.h", ""),
    ("addrinfo", "netdb.h", ""),
    ("hostent", "netdb.h", ""),
    ("timeval", "sys/time.h", ""),
    ("itimerval", "sys/time.h", ""),
    ("timespec", "time.h", ""),
    ("tm", "time.h", ""),
    ("iovec", "sys/uio.h", ""),
    ("pollfd", "poll.h", ""),
    ("rlimit", "sys/resource.h", ""),
    ("rusage", "sys/resource.h", ""),
    ("dirent", "dirent.h", ""),
    ("passwd", "pwd.h", ""),
    ("group", "grp.h", ""),
    ("termios", "termios.h", ""),
    ("winsize", "sys/ioctl.h", ""),
    ("flock", "fcntl.h", ""),
    ("statvfs", "sys/statvfs.h", ""),
    ("stack_t", "signal.h", ""),
    ("sigset_t", "signal.h", ""),
    ("inotify_event", "sys/inotify.h", ""),
];

/// Returns how many types were checked.
pub fn run(target: &str) -> Result<usize> {
    let mut user = UserCrate::with_dependencies(
        "libc_types",
        "libc = { version = \"=0.2.192\", default-features = false }",
    )?;
    user.variables.insert("CARGO_ENCODED_RUSTFLAGS".into(), cross_rustflags(target)?);
    let mut source = String::from("#![no_std]\n");
    for (name, header, options) in TYPES {
        source += &format!("c_layout::check_type!(libc::{name}, header = {header:?}, {options});\n");
    }
    user.write("src/lib.rs", source)?;
    user.cargo(&format!("check --target {target}"))?.ok()?;
    Ok(TYPES.len())
}
