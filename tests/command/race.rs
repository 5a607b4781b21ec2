//! `race` judges first, and then reports on every round. No test here depends on a speed.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::{GRIDHOP, Outcome, gridhop, run};

fn race(folder: &Path, arguments: &str, script: &str) -> Outcome {
    let mut command = gridhop(&format!("race {arguments} -- sh -c"));
    command.args([script, GRIDHOP]).current_dir(folder);
    run(command, "")
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix shell")]
fn the_object_describes_the_input_and_each_contender() {
    let folder = tempfile::tempdir().unwrap();
    let options = "--shape snake --size 30 --cases 4 --seed 2";
    let script = r#"tee -a inputs | "$0" room"#;
    let object: Value = serde_json::from_str(
        &race(folder.path(), &format!("room {options} --rounds 3 --json"), script).quiet(),
    )
    .unwrap();
    let input = run(gridhop(&format!("gen room {options}")), "").quiet();
    // Once to be checked, and once a round.
    assert_eq!(fs::read_to_string(folder.path().join("inputs")).unwrap().matches(&input).count(), 4);
    assert!(
        object["bytes"] == input.len() && object["numbers"] == 1 + 4 * 901 && object["rounds"] == 3,
        "{object}"
    );
    let [program, gridhop, floor] =
        ["program", "gridhop", "floor"].map(|key| object[key]["median_seconds"].as_f64().unwrap());
    assert!(
        (object["ratio"].as_f64().unwrap() * gridhop / program - 1.0).abs() < 1e-9 && floor > 0.0,
        "{object}"
    );
    assert!(object["program"]["peak_memory_bytes"].as_u64() > Some(100_000), "{object}");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix shell")]
fn a_given_input_gets_a_table() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("far"), "1 20000 0 0 0 4").unwrap();
    let table = race(folder.path(), "knight --input far --rounds 1", "echo 2").quiet();
    assert!(
        ["6 numbers", "\nprogram ", "\ngridhop ", "\nread floor ", "few rounds"]
            .iter()
            .all(|part| table.contains(part)),
        "{table}"
    );
    race(folder.path(), "knight --input far --size 9", "true").fails(2, "cannot be used with");
    race(folder.path(), "room --input far", "true").fails(2, "far:1:3: case 1");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix shell")]
fn a_failure_ends_it_with_the_verdict_of_check() {
    let folder = tempfile::tempdir().unwrap();
    let later_crash = r#"[ -e once ] && kill -ABRT $$; : > once; "$0" torus"#;
    for (script, verdict) in
        [("cat", "wrong answer"), ("sleep 600", "time limit"), (later_crash, "crash (SIGABRT)")]
    {
        let report = race(folder.path(), "torus --cases 9 --time-limit 2", script).fails(1, "");
        assert!(report.contains(verdict) && !report.contains("floor"), "{report}");
    }
    let object: Value =
        serde_json::from_str(&race(folder.path(), "torus --json", "cat").fails(1, "expected: ")).unwrap();
    assert_eq!(object["verdict"], "wrong answer");
}

#[test]
fn each_rival_gets_a_verdict_and_an_interval() {
    let folder = crate::folder_with(&[("1.in", "1 3 3 0 0 2 2")]);
    let race = |options: &str| {
        let mut command = crate::gridhop(&format!("race torus --input 1.in --rounds 6{options} --against"));
        command
            .args([&format!("'{}' torus", crate::GRIDHOP), "--", crate::GRIDHOP, "torus"])
            .current_dir(&folder);
        crate::run(command, "").quiet()
    };
    assert_eq!(race("").lines().rev().take_while(|line| line.starts_with("Against ")).count(), 2);
    let object: serde_json::Value = serde_json::from_str(&race(" --json")).unwrap();
    let interval = &object["against"][0]["interval"];
    assert!(interval[0].as_f64().unwrap() <= interval[1].as_f64().unwrap());
}
