//! What only a process shows: descriptors, typed input, failed writes, memory and threads.

use std::io::{BufRead, BufReader, Seek, Write};
use std::process::Stdio;

use gridhop::workload::{self, Shape};
use gridhop::{Problem, reference};
use serde_json::Value;

use crate::{gridhop, run, shell};

#[test]
fn the_samples_from_a_file_and_from_a_pipe() {
    for (problem, answers) in
        [("knight", "5\n28\n0\n"), ("room", "#1 1 2\n#2 3 3\n"), ("torus", "#1 2\n#2 3\n#3 218\n")]
    {
        let path = format!("tests/samples/{problem}.txt");
        assert_eq!(run(gridhop(&format!("{problem} {path}")), "").quiet(), answers);
        assert_eq!(
            run(gridhop(&format!("{problem} - --simd portable")), std::fs::read(path).unwrap()).quiet(),
            answers
        );
    }
}

#[test]
fn a_fault_comes_after_the_answers_and_a_warning_exits_0() {
    assert_eq!(
        run(gridhop("knight"), "2\n8 0 0 7 0\n8 0 x").fails(1, "<stdin>:3:5: case 2: unexpected 'x'"),
        "5\n"
    );
    run(gridhop("knight"), "1 10001").fails(1, "limit of 10000; --engine formula takes any side");
    assert_eq!(run(gridhop("knight"), "Sample\n1\n8 0 0 7 0\n").fails(0, "<stdin>:1:1: warning: "), "5\n");
}

#[test]
fn utf32_is_named() {
    for bytes_of in [u32::to_le_bytes, u32::to_be_bytes] {
        let text = Vec::from_iter("\u{feff}1 8 0 0 7 0".chars().flat_map(|one| bytes_of(one.into())));
        run(gridhop("knight"), text).fails(1, "UTF-32");
    }
}

#[test]
fn a_descriptor_that_is_partly_read() {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(b"99 99\n1 8 0 0 7 0").unwrap();
    file.seek(std::io::SeekFrom::Start(6)).unwrap();
    assert_eq!(gridhop("knight").stdin(file).output().unwrap().stdout, b"5\n");
}

#[test]
fn typed_cases_are_answered_at_once_and_the_last_ends_the_run() {
    let mut child = gridhop("torus").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut keyboard = child.stdin.take().unwrap();
    let screen = BufReader::new(child.stdout.take().unwrap());
    let (sender, lines) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        screen.lines().map(Result::unwrap).chain(["end".into()]).try_for_each(|line| sender.send(line))
    });
    for (typed, answer) in [("2\n3 3 0 0 2 2\n", "#1 2"), ("4 6 3 4 2 0\n", "#2 3"), ("", "end")] {
        keyboard.write_all(typed.as_bytes()).unwrap();
        assert_eq!(lines.recv_timeout(std::time::Duration::from_secs(60)).unwrap(), answer);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix shell")]
fn a_closed_pipe_ends_quietly() {
    let script = r#""$0" gen torus --cases 1000000 | ("$0" torus || echo failed >&2) | head -c 3"#;
    assert_eq!(run(shell(script), "").quiet(), "#1 ");
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_reported() {
    for command in [
        "torus tests/samples/torus.txt",
        "gen room",
        "bundle room",
        "completions zsh",
        "route --size 8x8 --from 0,0",
    ] {
        run(shell(&format!(r#""$0" {command} > /dev/full"#)), "").fails(1, "cannot write the output");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_that_cannot_be_had_is_an_error() {
    let limited = |command: &str| shell(&format!(r#"ulimit -v 80000; exec "$0" {command}"#));
    assert_eq!(run(limited("room"), "2 1 1 10000 1").fails(1, "case 2: not enough memory"), "#1 1 1\n");
    let queue = shell(r#"ulimit -v 20000; exec "$0" knight --engine queue"#);
    assert_eq!(run(queue, "2 8 0 0 1 2 10000 0 0 1 2").fails(1, "case 2: not enough memory"), "1\n");
    run(limited("gen room --size 10000"), "").fails(1, "not enough memory");
    run(limited("route --size 9000x9000 --from 0,0"), "").fails(1, "not enough memory");
}

#[test]
#[cfg(target_os = "linux")]
fn no_limit_on_memory_makes_a_command_abort() {
    let folder = tempfile::tempdir().unwrap();
    let commands = [
        ("route --size 4096x4096 --from 0,0 --to 9,9 --png o.png", (70_000..110_000).step_by(14_000)),
        (r#"check room -- "$0" room"#, (16_000..30_000).step_by(2500)),
    ];
    for (arguments, limits) in commands {
        let mut refusals = 0;
        for limit in limits {
            let mut command = shell(&format!(r#"ulimit -v {limit}; exec "$0" {arguments}"#));
            command.current_dir(&folder);
            let outcome = run(command, "");
            let refused = (outcome.errors.clone() + &outcome.output).contains("not enough memory");
            assert!(
                outcome.status == Some(0) || refused && matches!(outcome.status, Some(1 | 2)),
                "{limit}: {outcome:?}"
            );
            refusals += u32::from(refused);
        }
        assert!(refusals > 0, "{arguments}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn memory_does_not_grow_with_the_input_or_its_lines() {
    for (problem, cases) in [("room", 5), ("torus", 1_000_000)] {
        let script = format!(
            r#""$0" gen {problem} --cases {cases} | tr '\n' ' ' | "$0" {problem} --stats=json > /dev/null"#
        );
        let stats: Value = serde_json::from_str(&run(shell(&script), "").errors).unwrap();
        assert!(stats["cases"] == cases && stats["bytes"].as_u64() > Some(30_000_000), "{stats}");
        assert!(stats["peak_memory_bytes"].as_u64().unwrap() < 16_000_000, "{stats}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_few_values_of_a_large_room_take_little_memory() {
    for (engine, count) in [("index", 200), ("index", 100_000), ("neighbours", 200), ("neighbours", 100_000)]
    {
        let values: String =
            (0..count).map(|index| format!(" {}", 1 + index * (100_000_000 / count))).collect();
        let outcome =
            run(gridhop(&format!("room --engine {engine} --stats=json")), format!("1 10000{values}"));
        let stats: Value = serde_json::from_str(outcome.errors.lines().next().unwrap()).unwrap();
        assert!(
            stats["peak_memory_bytes"].as_u64().unwrap() < 32_000_000 && stats["engine"] == engine,
            "{stats}"
        );
        outcome.fails(1, &format!("{count} of 100000000"));
    }
}

#[test]
fn every_thread_count_says_the_same() {
    let cases = Shape::cases(Problem::Room, "shifted", 9, 200, 1);
    let mut input = workload::input(&cases);
    let in_last_case = input.len() - 1000;
    input[in_last_case] = b'x';
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(&input).unwrap();
    let (location, ..) = reference::read(Problem::Room, 200, &input).fault.unwrap();
    for (threads, engine) in
        [1, 2, 7].into_iter().flat_map(|threads| [(threads, "index"), (threads, "neighbours")])
    {
        let outcome = run(
            gridhop(&format!("room --threads {threads} --engine {engine} {}", file.path().display())),
            "",
        );
        assert_eq!(outcome.fails(1, &format!(":{location}: case 9: ")), reference::answers(&cases[..8]));
    }
}

#[test]
fn stats_tell_what_was_done() {
    let outcome = run(gridhop("knight tests/samples/knight.txt --simd portable --stats=json"), "");
    let stats: Value = serde_json::from_str(&outcome.errors).unwrap();
    let expected = serde_json::json!({ "cases": 3, "tier": "portable", "engine": "bitboard", "threads": 1, "levels": 27 });
    assert!(expected.as_object().unwrap().iter().all(|(key, value)| stats[key] == *value), "{stats}");
    assert!(stats["peak_memory_bytes"].as_u64() > Some(100_000), "{stats}");
    assert!(stats["phases"]["scan"]["seconds"].as_f64() > Some(0.0), "{stats}");
    assert_eq!(
        run(gridhop("knight tests/samples/knight.txt --stats"), "").fails(0, "words expanded"),
        outcome.output
    );
}
