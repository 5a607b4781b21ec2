use gridhop::room::Chain;
use gridhop::workload::{self, SHAPES, Shape};
use gridhop::{Problem, reference};

use crate::room::grid;

#[test]
fn every_shape_makes_valid_input() {
    for shape in SHAPES {
        let largest = if shape.problem == Problem::Room { 50 } else { u32::MAX };
        for size in (1..=9).chain([largest]) {
            let cases = Shape::cases(shape.problem, shape.name, 20, size, 6);
            let reading = reference::read(shape.problem, size, &workload::input(&cases));
            assert_eq!((reading.cases, reading.warnings, reading.fault), (cases, vec![], None), "{shape:?}");
        }
    }
}

#[test]
fn room_shapes_hold_the_chains_that_they_promise() {
    for side in 3..40 {
        for (name, length) in [
            ("snake", side * side),
            ("spiral", side * side),
            ("columns", side * side),
            ("rows", side),
            ("stuck", 1),
        ] {
            let values = grid(Shape::find(Problem::Room, name).unwrap(), side, 7);
            assert_eq!(reference::room(side, &values), Chain { start: 1, length }, "{name} {side}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let text = |problem, name, size| {
        String::from_utf8(workload::input(&Shape::cases(problem, name, 1, size, 1))).unwrap()
    };
    assert_eq!(text(Problem::Knight, "random", 300), "1\n300\n169 223\n291 133\n");
    assert_eq!(text(Problem::Room, "random", 3), "1\n3\n1 2 5\n4 8 3\n7 9 6\n");
    assert_eq!(text(Problem::Torus, "random", 1_000_000), "1\n566562 745782 550133 331395 251703 568952\n");
}
