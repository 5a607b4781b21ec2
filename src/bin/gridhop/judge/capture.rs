//! Reads a program's two output streams without a thread, and without holding all of them.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use nix::poll::{PollFd, PollFlags, poll};

const READ_BYTES: usize = 64 << 10;

/// Waits for any of them, reads from the `streams` that are ready, and tells which `sockets` are.
/// `None` if nothing was.
pub fn take_what_comes<const N: usize>(
    sockets: [&UnixStream; N],
    streams: &mut [Capture; 2],
    milliseconds: u8,
) -> io::Result<Option<[bool; N]>> {
    let pipes = streams.iter().filter_map(|stream| stream.pipe.as_ref().map(File::as_fd));
    let all = sockets.iter().map(|socket| socket.as_fd()).chain(pipes);
    let mut watched = Vec::from_iter(all.map(|descriptor| PollFd::new(descriptor, PollFlags::POLLIN)));
    match poll(&mut watched, milliseconds) {
        Ok(0) => return Ok(None),
        Ok(_) | Err(nix::Error::EINTR) => {}
        Err(error) => return Err(error.into()),
    }
    let ready = Vec::from_iter(watched.iter().map(|descriptor| descriptor.any() == Some(true)));
    let open = streams.iter_mut().filter(|stream| stream.pipe.is_some());
    open.zip(&ready[N..]).filter(|(_, ready)| **ready).for_each(|(stream, _)| stream.read());
    Ok(Some(std::array::from_fn(|index| ready[index])))
}

/// The first and the last bytes of a pipe.
pub struct Capture {
    /// Closed at its end, or once it has flooded.
    pub pipe: Option<File>,
    pub kept: Vec<u8>,
    most_kept: usize,
    /// How many more bytes it may give; `None` after more than that.
    allowance: Option<u64>,
}

impl Capture {
    pub fn new(limit: u64, most_kept: usize) -> Capture {
        Capture {
            pipe: None,
            kept: Vec::with_capacity(most_kept + READ_BYTES),
            most_kept,
            allowance: Some(limit),
        }
    }

    pub fn flooded(&self) -> bool {
        self.allowance.is_none()
    }

    fn read(&mut self) {
        let mut bytes = [0; READ_BYTES];
        let count = self.pipe.as_ref().and_then(|mut pipe| pipe.read(&mut bytes).ok()).unwrap_or(0);
        self.kept.extend_from_slice(&bytes[..count]);
        if let Some(excess) = self.kept.len().checked_sub(self.most_kept) {
            self.kept.drain(self.most_kept / 2..self.most_kept / 2 + excess);
        }
        self.allowance = self.allowance.and_then(|left| left.checked_sub(count as u64));
        if count == 0 || self.flooded() {
            self.pipe = None;
        }
    }
}
