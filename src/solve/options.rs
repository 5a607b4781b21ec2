//! How to solve.

use std::num::NonZeroUsize;

use crate::knight::Engine;
use crate::room;
use crate::tier::Tier;

/// Choices that change the speed of [`solve`](crate::solve()), and never an answer. The knight's
/// engine also sets the largest side that is taken.
///
/// ```
/// use gridhop::{Options, Tier, knight::Engine};
///
/// let options = Options::new().engine(Engine::Formula).tier(Tier::Portable);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub(super) engine: Engine,
    pub(super) room_engine: room::Engine,
    pub(super) tier: Option<Tier>,
    pub(super) threads: Option<NonZeroUsize>,
    pub(super) timed: bool,
}

impl Options {
    /// The default engine, the fastest tier, and as many threads as the work can use.
    pub fn new() -> Options {
        Options::default()
    }

    /// The knight's engine, which also sets the largest side. Other problems ignore it.
    #[must_use]
    pub fn engine(self, engine: Engine) -> Options {
        Options { engine, ..self }
    }

    /// The room's engine. Other problems ignore it.
    #[must_use]
    pub fn room_engine(self, room_engine: room::Engine) -> Options {
        Options { room_engine, ..self }
    }

    /// Forces a tier. If the CPU lacks it, solving fails before it reads.
    #[must_use]
    pub fn tier(self, tier: Tier) -> Options {
        Options { tier: Some(tier), ..self }
    }

    /// The most threads to work on.
    #[must_use]
    pub fn threads(self, threads: NonZeroUsize) -> Options {
        Options { threads: Some(threads), ..self }
    }

    /// Whether to time the phases for `--stats`.
    #[doc(hidden)]
    #[must_use]
    pub fn timed(self, timed: bool) -> Options {
        Options { timed, ..self }
    }
}
