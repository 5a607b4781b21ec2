use std::fs;

use crate::{gridhop, run, shell};

const MAP: &str = "..#.\n.##.\n...#\n";

#[test]
fn a_distance_a_path_and_a_distance_map() {
    let route = |arguments: &str| run(gridhop(&format!("route - --piece step {arguments}")), MAP).quiet();
    assert_eq!(route("--from 0,1 --to 2,1"), "4\n");
    assert_eq!(route("--from 0,1 --to 2,1 --path"), "4\n0,1\n0,0\n1,0\n2,0\n2,1\n");
    assert_eq!(route("--from 0,1 --to 0,1 --path"), "0\n0,1\n");
    assert_eq!(route("--from 0,1 --to 0,3 --path"), "-1\n");
    assert_eq!(route("--from 0,1 --to 0,3 --wrap --engine queue"), "2\n");
    assert_eq!(route("--from 0,0 --from 2,2"), "0 1 # -1\n1 # # -1\n2 1 0 #\n");
    assert_eq!(
        run(gridhop("route --size 8x8 --from 0,0 --to 7,7 --stats"), "").fails(0, "levels          6"),
        "6\n"
    );
}

#[test]
fn each_fault_is_a_clear_error() {
    let faults = [
        ("- --from 0,2", 1, "square 0,2 is a wall"),
        ("- --from 0,0 --to 3,0", 1, "square 3,0 is off the board"),
        ("- --from -1,0", 2, "expected a row and a column"),
        ("- --from 0,0 --piece 0,0", 2, "goes nowhere"),
        ("- --from 0,0 --path", 2, "--to"),
        ("- --size 3x3 --from 0,0", 2, "cannot be used with"),
        ("--size 99999999999x1 --from 0,0", 1, "too large"),
        ("--size 0x4 --from 0,0", 1, "at least 1"),
    ];
    for (arguments, status, message) in faults {
        assert_eq!(run(gridhop(&format!("route {arguments}")), MAP).fails(status, message), "");
    }
    run(gridhop("route - --from 0,0"), "..\n.").fails(1, "<stdin>:2:2: ragged row");
}

#[test]
fn a_picture_that_cannot_be_written_does_not_cost_the_answer() {
    for name in ["absent/map.png", "absent/", "tests"] {
        let outcome = run(gridhop(&format!("route - --from 0,0 --to 2,1 --png {name}")), MAP);
        assert_eq!(outcome.fails(1, &format!("cannot write {name}")), "1\n");
    }
}

#[test]
fn the_map_is_never_drawn_over() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("m.txt"), MAP).unwrap();
    for names in ["m.txt --png m.txt", "m.txt --png ./soft", "hard --png m.txt", "- --png m.txt < m.txt"] {
        let mut command =
            shell(&format!(r#"ln -sf m.txt soft; ln -f m.txt hard; "$0" route --from 0,0 {names}"#));
        command.current_dir(&folder);
        assert_eq!(run(command, "").fails(2, "would be overwritten"), "");
        assert_eq!(fs::read_to_string(folder.path().join("m.txt")).unwrap(), MAP);
    }
}

#[test]
fn a_picture_shows_each_kind_of_square() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.png");
    let draw = |arguments: &str| run(gridhop(&format!("route {arguments} --png {}", path.display())), MAP);
    draw("- --from 0,2").fails(1, "is a wall");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);

    let picture = || {
        let mut decoder = png::Decoder::new(std::io::Cursor::new(fs::read(&path).unwrap()));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let frame = reader.next_frame(&mut pixels).unwrap();
        (frame.height, frame.width, pixels.as_chunks::<3>().0.to_vec())
    };
    assert_eq!(draw("- --piece step --from 0,1 --to 2,1").quiet(), "4\n");
    let (height, width, pixels) = picture();
    let centre = |row: usize, column: usize| pixels[(7 + 64 * row + 32) * 270 + 7 + 64 * column + 32];
    assert_eq!((height, width), (3 * 64 + 14, 4 * 64 + 14));
    let (wall, unreachable, on_path, target, farthest) =
        (centre(1, 1), centre(0, 3), centre(1, 0), centre(2, 1), centre(2, 2));
    assert_eq!(
        [wall, unreachable, on_path, target, farthest],
        [[0; 3], [190; 3], [255; 3], [213, 94, 0], [253, 231, 37]]
    );

    draw("--size 1x100000 --piece step --from 0,0 --to 0,99999").quiet();
    let (height, width, pixels) = picture();
    assert!((height, width) == (48 + 206, 4096 + 206) && pixels.contains(&target));
}
