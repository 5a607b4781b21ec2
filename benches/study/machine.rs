//! Where and when a figure was measured.

use std::env;
use std::process::Command;
use std::time::SystemTime;

use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// The CPU, the compiler and the date.
pub fn described() -> String {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let cpu = system.cpus().first().map_or("an unknown CPU", |cpu| cpu.brand().trim());
    let version = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).arg("--version").output();
    let compiler = version
        .map_or("an unknown compiler".into(), |said| String::from_utf8_lossy(&said.stdout).into_owned());
    let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
    format!("{cpu}, {}, {}", compiler.trim(), &now[..10])
}
