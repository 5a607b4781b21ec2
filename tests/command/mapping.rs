//! A large file is mapped, and nothing but `--stats` shows it.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom, Write};
use std::process::{Output, Stdio};

use gridhop::workload::{self, Shape};
use gridhop::{Problem, reference};
use serde_json::Value;

use crate::{gridhop, run, shell};

fn tori(count: u32) -> (String, String) {
    let cases = Shape::cases(Problem::Torus, "random", count, 1_000_000, 1);
    (String::from_utf8(workload::input(&cases)).unwrap(), reference::answers(&cases))
}

/// On `text` as standard input, which stands at `offset` in its file. Also gives `--stats`.
fn solved(text: &[u8], offset: usize, options: &str) -> (Output, Value) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(&[&b"x".repeat(offset), text].concat()).unwrap();
    file.seek(SeekFrom::Start(offset as u64)).unwrap();
    let mut outcome =
        gridhop(&format!("torus --stats=json {options}")).stdin(file.try_clone().unwrap()).output().unwrap();
    let errors = String::from_utf8(outcome.stderr).unwrap();
    let (stats, messages): (Vec<_>, Vec<_>) = errors.lines().partition(|line| line.starts_with('{'));
    outcome.stderr = messages.join("\n").into();
    assert!(!outcome.status.success() || file.read(&mut [0]).unwrap() == 0);
    (outcome, serde_json::from_str(stats[0]).unwrap())
}

#[test]
fn mapping_changes_no_answer_and_no_message() {
    let (clean, answers) = tori(40_000);
    let on_edge = " ".repeat(4096 - clean.trim_end().len() % 4096) + clean.trim_end();
    let mut faulty = clean.clone();
    faulty.insert(1_200_000, 'é');
    let texts = [
        (on_edge, ""),
        (format!("\u{feff}Sample\r\n{}more", clean.replace('\n', "\r\n")), "title"),
        (clean.replacen("\n", &format!("\n{}", "0".repeat(200_000)), 1), ""),
        (faulty, "unexpected 'é'"),
        (clean[..1_300_000].to_owned(), "cut short"),
    ];
    for (text, message) in texts {
        let (expected, stats) = solved(text.as_bytes(), 0, "--no-mmap");
        assert!(stats["input"] == "read" && String::from_utf8_lossy(&expected.stderr).contains(message));
        assert!(!expected.status.success() || expected.stdout == answers.as_bytes());
        for (offset, threads) in [(0, 1), (0, 2), (4096, 7), (5, 1), (70_001, 2)] {
            let (outcome, stats) = solved(text.as_bytes(), offset, &format!("--threads {threads}"));
            assert!(stats["input"] == "mmap" && outcome == expected, "{message}, {offset}, {threads}");
        }
    }
    let utf16 = Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes));
    for text in [&utf16[..], b"1 3 3 0 0 2 2"] {
        let (outcome, stats) = solved(text, 0, "--threads 1");
        assert!(stats["input"] == "read" && outcome.status.success());
    }
}

#[test]
fn memory_does_not_grow_with_the_file() {
    let folder = tempfile::tempdir().unwrap();
    // A release build starts with under 6 MB, and this one with more.
    let (_, stats) = solved(b"1 3 3 0 0 2 2", 0, "--threads 1");
    let idle = stats["peak_memory_bytes"].as_u64().unwrap();
    let makers = [r#""$0" gen room --cases 6"#, r#"(yes '' | head -c 40000000; echo 1 1 1)"#];
    for make in makers {
        let mut command =
            shell(&format!(r#"{make} > in; "$0" room in --threads 1 --stats=json > /dev/null"#));
        command.current_dir(&folder);
        let stats: Value = serde_json::from_str(&run(command, "").errors).unwrap();
        assert!(stats["input"] == "mmap" && stats["bytes"].as_u64() > Some(40_000_000), "{stats}");
        assert!(stats["peak_memory_bytes"].as_u64().unwrap() < idle + 10_000_000, "{stats}");
    }
}

#[test]
fn rooms_on_four_threads_take_bounded_memory() {
    let folder = tempfile::tempdir().unwrap();
    let room = workload::input(&Shape::cases(Problem::Room, "shifted", 1, 1000, 1));
    // Four indexes of the larger side would take 134 MB.
    let large = workload::input(&Shape::cases(Problem::Room, "rows", 1, 2100, 1));
    for (room, count) in [(room, 60), (large, 4)] {
        let mut file = File::create(folder.path().join("in")).unwrap();
        write!(file, "{count}").unwrap();
        (0..count).for_each(|_| file.write_all(&room[1..]).unwrap());
        for way in ["--threads 4", "--threads 4 --no-mmap"] {
            let outcome = crate::gridhop_in(folder.path(), &format!("room in --stats=json {way}"));
            let stats: Value = serde_json::from_str(&outcome.errors).unwrap();
            let peak = stats["peak_memory_bytes"].as_u64().unwrap();
            assert!(stats["cases"] == count && stats["threads"] == 4 && peak < 60_000_000, "{stats}");
        }
    }
}

#[test]
fn linux_is_asked_for_large_pages_in_order() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, tori(100_000).0).unwrap();
    let mut child = gridhop("torus").arg(file.path()).stdout(Stdio::piped()).spawn().unwrap();
    // It has started, and cannot end while the pipe is full.
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let mappings = std::fs::read_to_string(format!("/proc/{}/smaps", child.id())).unwrap();
    assert!(child.wait_with_output().unwrap().status.success());

    let ours = mappings.split_once(file.path().to_str().unwrap()).unwrap().1;
    let flags = ours.lines().find(|line| line.starts_with("VmFlags")).unwrap();
    let has_large_pages = std::fs::exists("/sys/kernel/mm/transparent_hugepage").unwrap();
    assert!(flags.contains(" sr") && flags.contains(" hg") == has_large_pages, "{flags}");
}

#[test]
fn a_file_that_changes_is_named_after_right_answers() {
    let (text, answers) = tori(100_000);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tori.txt");
    let text = text.trim_end();
    let other = text.replace('7', "1");
    type Change<'a> = &'a dyn Fn(&mut File) -> std::io::Result<()>;
    let changes: [Change; 5] = [
        &|file| file.set_len(0),
        &|file| file.set_len(2_000_003),
        &|file| file.set_len(text.len() as u64 - 1),
        &|file| file.seek(SeekFrom::End(0)).and_then(|_| file.write_all(b"23")),
        &|file| file.write_all(other.as_bytes()),
    ];
    for change in changes {
        for options in ["--threads 1", "--threads 3", "--no-mmap"] {
            std::fs::write(&path, text).unwrap();
            File::open(&path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
            let mut command = gridhop(&format!("torus tori.txt {options}"));
            let mut child =
                command.current_dir(&folder).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
            // It has started, and cannot get far before the pipe is full.
            let mut output = vec![0];
            child.stdout.as_mut().unwrap().read_exact(&mut output).unwrap();
            change(&mut File::options().write(true).open(&path).unwrap()).unwrap();
            let outcome = child.wait_with_output().unwrap();
            output.extend(outcome.stdout);
            let errors = String::from_utf8(outcome.stderr).unwrap();
            assert!(
                outcome.status.code() == Some(1)
                    && errors.starts_with("gridhop: cannot read tori.txt: it changed"),
                "{errors}"
            );
            assert!(answers.as_bytes().starts_with(&output) && output.ends_with(b"\n"));
        }
    }
}
