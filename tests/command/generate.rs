use gridhop::workload::{self, SHAPES, Shape};

use crate::{gridhop, run, shell};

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
    assert_eq!(run(shell(r#""$0" gen torus --cases 4000000000 | head -n 1"#), "").quiet(), "4000000000\n");
}

#[test]
fn it_refuses_what_would_not_be_valid() {
    run(gridhop("gen knight --shape snake"), "").fails(2, "knight has no shape snake");
    run(gridhop("gen room --size 10001"), "").fails(2, "past the limit of 10000");
    run(gridhop("gen torus --size 0"), "").fails(2, "--size");
}
