//! A thread that has really ended once it is dropped. A scope alone returns while its threads are
//! still exiting, and a leak checker then blames the caller for their thread-locals.

use std::panic;
use std::thread::{self, Scope, ScopedJoinHandle};

pub struct Worker<'scope>(Option<ScopedJoinHandle<'scope, ()>>);

impl<'scope> Worker<'scope> {
    /// `None` if the system refuses a thread, which only leaves more work to the others.
    pub fn start(scope: &'scope Scope<'scope, '_>, work: impl FnOnce() + Send + 'scope) -> Option<Self> {
        thread::Builder::new().spawn_scoped(scope, work).ok().map(|thread| Worker(Some(thread)))
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        if let Some(Err(cause)) = self.0.take().map(ScopedJoinHandle::join)
            && !thread::panicking()
        {
            panic::resume_unwind(cause);
        }
    }
}
