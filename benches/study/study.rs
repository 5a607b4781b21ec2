//! One run of the study: by criterion, or by turns with a saved build.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, io};

use criterion::{Criterion, SamplingMode};

use crate::arguments::{chosen_rungs, has_flag, is_timed, refuse, value_of};
use crate::ladder::{Ladder, Timer};
use crate::per_item::PerItem;
use crate::summary::{self, Results};
use crate::{baseline, turns};

enum Mode {
    Criterion(Box<Criterion<PerItem>>),
    Turns {
        baseline: String,
        old_build: PathBuf,
        chosen: Vec<String>,
    },
    /// As a child of a run by turns.
    Serve(String),
}

pub struct Study {
    mode: Mode,
    /// Where criterion writes its pages.
    home: PathBuf,
    ladders: Vec<Results>,
}

impl Study {
    pub fn new() -> io::Result<Study> {
        let usual = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("criterion");
        let home = env::var_os("CRITERION_HOME").map_or(usual, PathBuf::from);
        if value_of(&["--load-baseline"]).is_some() {
            refuse("saved times cannot be compared with those of another minute: give --baseline NAME");
        }
        let compared = value_of(&["--baseline", "--baseline-lenient", "-b"]).filter(|_| is_timed());
        let mode = match (value_of(&[turns::SERVE]), compared) {
            (Some(rung), _) => Mode::Serve(rung),
            (_, Some(baseline)) => {
                Mode::Turns { old_build: baseline::find(&home, &baseline), chosen: chosen_rungs()?, baseline }
            }
            _ => Mode::Criterion(Box::new(criterion(&home)?)),
        };
        Ok(Study { mode, home, ladders: Vec::new() })
    }

    /// Each rung does `items` of `item` a call. The first rung is the one that the others are compared with.
    pub fn ladder(&mut self, name: &str, about: &str, items: usize, item: &'static str) -> Ladder<'_> {
        let mut results =
            Results { name: name.into(), about: about.into(), item: item.into(), ..Results::default() };
        let timer = match &mut self.mode {
            Mode::Criterion(criterion) => {
                let mut group = criterion.benchmark_group(name);
                group.sampling_mode(SamplingMode::Flat);
                Timer::Criterion(group)
            }
            Mode::Turns { baseline, old_build, chosen } => {
                results.compared_with = Some(baseline.clone());
                Timer::Turns { old_build, chosen }
            }
            Mode::Serve(rung) => Timer::Serve(rung),
        };
        self.ladders.push(results);
        Ladder::new(timer, self.ladders.last_mut().expect("just added"), items)
    }

    pub fn finish(self) -> io::Result<()> {
        if let Mode::Criterion(criterion) = &self.mode {
            criterion.final_summary();
        }
        match self.mode {
            _ if !is_timed() || value_of(&["--profile-time"]).is_some() => Ok(()),
            // It takes too few samples for a spread.
            Mode::Criterion(_) if has_flag("--quick") => summary::report(self.ladders, None),
            _ => summary::report(self.ladders, Some(&self.home)),
        }
    }
}

fn criterion(home: &Path) -> io::Result<Criterion<PerItem>> {
    let criterion = Criterion::default()
        .with_measurement(PerItem)
        .output_directory(home)
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(700))
        .nresamples(2000)
        .configure_from_args();
    if is_timed() {
        let name = value_of(&["--save-baseline", "-s"]);
        name.iter().try_for_each(|name| baseline::save(home, name))?;
        baseline::forget_times(home, name.as_deref().unwrap_or(baseline::UNNAMED))?;
    }
    Ok(criterion)
}
