//! `--simd` and `--stats`, which every solving command takes.

use std::fmt::Write;
use std::time::Duration;

use gridhop::{Error, Tier};
use serde_json::json;

use crate::failure::Failure;
use crate::names;

#[derive(clap::Args)]
pub struct Instruments {
    /// Force a SIMD tier [default: the fastest that the CPU has]
    #[arg(long, value_name = "TIER", value_parser = names::tiers())]
    simd: Option<Tier>,
    /// Write sizes, times and peak memory to standard error
    #[arg(long, value_name = "FORMAT", num_args = 0..=1, require_equals = true, default_missing_value = "text")]
    pub stats: Option<Style>,
}

impl Instruments {
    pub fn tier(&self) -> Result<Tier, Failure> {
        let tier = self.simd.unwrap_or_else(Tier::best);
        if Tier::supported().any(|supported| supported == tier) {
            return Ok(tier);
        }
        let supported: Vec<_> = Tier::supported().map(Tier::name).collect();
        Err(Failure::usage(format_args!(
            "{}, which has: {}",
            Error::UnsupportedTier(tier),
            supported.join(", ")
        )))
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Style {
    Text,
    Json,
}

/// The figures of one run.
pub struct Sheet {
    pub problem: &'static str,
    pub engine: &'static str,
    pub threads: usize,
    pub is_mapped: bool,
    pub bytes: u64,
    pub cases: u32,
    /// A name, a time, and the bytes that passed in that time.
    pub phases: Vec<(&'static str, Duration, u64)>,
    /// Levels, and words expanded.
    pub search: Option<(u64, u64)>,
}

impl Sheet {
    pub fn render(&self, style: Style, tier: Tier, total: Duration) -> String {
        match style {
            Style::Text => self.text(tier, total),
            Style::Json => self.json(tier, total),
        }
    }

    fn input(&self) -> &'static str {
        if self.is_mapped { "mmap" } else { "read" }
    }

    fn text(&self, tier: Tier, total: Duration) -> String {
        let mut text = String::new();
        let mut row = |name: &str, value: &dyn std::fmt::Display| {
            writeln!(text, "{name:16}{value}").expect("a string takes any text")
        };
        row("problem", &self.problem);
        row("input", &self.input());
        row("bytes", &self.bytes);
        row("cases", &self.cases);
        row("tier", &tier);
        row("engine", &self.engine);
        row("threads", &self.threads);
        for &(name, time, bytes) in self.phases.iter().chain(&[("total", total, self.bytes)]) {
            row(
                name,
                &format_args!(
                    "{:9.3} ms {:9.0} MB/s",
                    time.as_secs_f64() * 1e3,
                    per_second(bytes, time) / 1e6
                ),
            );
        }
        if let Some((levels, words)) = self.search {
            row("levels", &levels);
            row("words expanded", &words);
        }
        row(
            "peak memory",
            &peak_memory().map_or("unknown".to_owned(), |bytes| format!("{:.1} MB", bytes as f64 / 1e6)),
        );
        text.trim_end().to_owned()
    }

    fn json(&self, tier: Tier, total: Duration) -> String {
        let timed = |time: Duration, bytes| json!({ "seconds": time.as_secs_f64(), "bytes_per_second": per_second(bytes, time).round() });
        let phases: serde_json::Map<_, _> =
            self.phases.iter().map(|&(name, time, bytes)| (name.to_owned(), timed(time, bytes))).collect();
        let sheet = json!({
            "problem": self.problem,
            "input": self.input(),
            "bytes": self.bytes,
            "cases": self.cases,
            "tier": tier.name(),
            "engine": self.engine,
            "threads": self.threads,
            "phases": phases,
            "total": timed(total, self.bytes),
            "levels": self.search.map(|(levels, _)| levels),
            "words_expanded": self.search.map(|(_, words)| words),
            "peak_memory_bytes": peak_memory(),
        });
        sheet.to_string()
    }
}

fn per_second(bytes: u64, time: Duration) -> f64 {
    if time.is_zero() { 0.0 } else { bytes as f64 / time.as_secs_f64() }
}

/// The peak resident set. On Linux, `getrusage` would count the parent's as well.
#[cfg(target_os = "linux")]
fn peak_memory() -> Option<u64> {
    Some(procfs::process::Process::myself().ok()?.status().ok()?.vmhwm? * 1024)
}

#[cfg(all(unix, not(target_os = "linux")))]
fn peak_memory() -> Option<u64> {
    use nix::sys::resource::{UsageWho, getrusage};

    let unit = if cfg!(target_vendor = "apple") { 1 } else { 1024 };
    Some(getrusage(UsageWho::RUSAGE_SELF).ok()?.max_rss() as u64 * unit)
}

#[cfg(windows)]
fn peak_memory() -> Option<u64> {
    use win32job::utils::{get_current_process, get_process_memory_info};

    Some(get_process_memory_info(get_current_process()).ok()?.peak_working_set_size as u64)
        .filter(|&bytes| bytes > 0)
}
