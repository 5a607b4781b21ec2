//! Reads a program's two output streams without a thread.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::os::unix::net::UnixStream;

use nix::poll::{PollFd, PollFlags, poll};

use crate::process::capture::Capture;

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
