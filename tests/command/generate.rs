use std::io::Read;
use std::process::Stdio;

use gridhop::workload::{self, SHAPES, Shape};

use crate::{gridhop, run};

#[test]
fn it_writes_what_the_tests_and_benches_use() {
    let help = run(gridhop("gen --help"), "").quiet();
    for shape in SHAPES {
        let arguments =
            format!("gen {} --shape {} --cases 3 --size 9 --seed 5", shape.problem.name(), shape.name);
        let expected = workload::input(&Shape::cases(shape.problem, shape.name, 3, 9, 5));
        assert_eq!(run(gridhop(&arguments), "").quiet().as_bytes(), expected);
        assert!(help.contains(shape.about));
    }
}

#[test]
fn it_streams_and_ends_quietly_on_a_closed_pipe() {
    let mut command = gridhop("gen torus --cases 4000000000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut first_line = [0; 11];
    child.stdout.take().unwrap().read_exact(&mut first_line).unwrap();
    let outcome = child.wait_with_output().unwrap();
    assert_eq!((&first_line, outcome.status.code(), &*outcome.stderr), (b"4000000000\n", Some(0), &[][..]));
}

#[test]
fn it_refuses_what_would_not_be_valid() {
    run(gridhop("gen knight --shape snake"), "").fails(2, "knight has no shape snake");
    run(gridhop("gen room --size 10001"), "").fails(2, "past the limit of 10000");
    run(gridhop("gen torus --size 0"), "").fails(2, "--size");
}
