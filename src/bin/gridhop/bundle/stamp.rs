//! The last line of what we write is a hash of the rest, so a file that the user has edited is known.

const OPENING: &str = "// gridhop stamp ";
/// The bytes that a stamp adds.
pub const BYTES: usize = OPENING.len() + 10;

pub fn stamped(mut text: Vec<u8>) -> Vec<u8> {
    if !text.ends_with(b"\n") {
        text.push(b'\n');
    }
    text.extend(format!("{}\n", line_for(&text)).bytes());
    text
}

/// Whether `text` is as some version of gridhop wrote it.
pub fn is_unedited(text: &[u8]) -> bool {
    let text = text.trim_ascii_end();
    let (rest, last_line) = text.split_at(memchr::memrchr(b'\n', text).map_or(0, |end| end + 1));
    last_line == line_for(rest).as_bytes()
}

/// Git and editors change line ends, which is no edit.
fn line_for(text: &[u8]) -> String {
    let mut hasher = crc32fast::Hasher::new();
    text.split(|&byte| byte == b'\r').for_each(|part| hasher.update(part));
    format!("{OPENING}{:08x}", hasher.finalize())
}
