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
fn maps_with_marks_headers_and_other_walls() {
    let route = |arguments: &str, map: &str| run(gridhop(&format!("route {arguments}")), map);
    let marked = "2 6\nA..B.A\n#B#..#\n";
    assert_eq!(route("--piece step --from A --to B --path", marked).quiet(), "2\n0,5\n0,4\n0,3\n");
    assert_eq!(route("--piece step --from A --from 1,3 --to B", marked).quiet(), "1\n");
    route("--from A --to C", marked).fails(1, "<stdin>:2:4: unexpected 'B'");
    route("--from A --to C --walls #", marked).fails(1, "the mark 'C' is not on the map");
    route("--from 0,0", "10\n11").fails(1, "--walls CHARS");
    assert_eq!(route("--piece step --from 0,0 --walls 0", "1,0\n1,1").quiet(), "0 #\n1 2\n");
    let moving_ai = "type octile\nheight 2\nwidth 3\nmap\n.T.\n.@.\n";
    assert_eq!(
        route("--from 0,0 --to 1,2", moving_ai).fails(0, "warning: the default piece is a knight"),
        "1\n"
    );
    assert_eq!(route("--from 0,0 --to 1,2 --piece step", moving_ai).quiet(), "-1\n");
}

#[test]
fn doubtful_choices_get_a_warning() {
    let route = |arguments: &str, map: &str| run(gridhop(&format!("route {arguments}")), map);
    assert_eq!(route("--from A --to B", "A#.\n##B").fails(0, "the default piece is a knight"), "1\n");
    let digits = "--piece step --from 0,0 --walls 10";
    route(digits, "[[2,1],[2,0]]").fails(1, "--format table");
    assert_eq!(route(&format!("{digits} --format table"), "[[2,1],[2,0]]").quiet(), "0 1\n1 2\n");
    let signed = "--piece step --from 0,0 --walls=-1";
    assert_eq!(route(signed, "0,-1\n1,0").quiet(), "0 #\n1 2\n");
    assert_eq!(route(signed, "0,1\n0,0").quiet(), "0 1\n1 2\n");
    route("--from 0,0", "type octile\nheight 1\nwidth 2\nmap\n.E").fails(1, "--walls");

    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map"), "type octile\nheight 1\nwidth 3\nmap\n..W").unwrap();
    let trips =
        "version 2\n0 m 3 1 0 0 1 0 1\n0\tmy map 3\t1 2 0 0 0 2\n0 m 3 1 0 0 2 0 2\n0 m 3 1 1 0 1 0 0";
    fs::write(folder.path().join("scen"), trips).unwrap();
    let outcome = crate::gridhop_in(folder.path(), "route map --piece step --queries scen");
    assert!(
        outcome.errors.lines().count() == 2 && outcome.errors.contains("scen:1:1: warning: this version"),
        "{outcome:?}"
    );
    assert_eq!(
        outcome.fails(0, "scen:3:1: warning: trips that start or end on a wall got -1: 2 in all"),
        "1\n-1\n-1\n0\n"
    );
}

#[test]
fn components_are_listed_and_coloured() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("parts.png");
    let route =
        |arguments: &str| run(gridhop(&format!("route --components --piece step{arguments}")), MAP).quiet();
    assert_eq!(route(&format!(" --png {}", path.display())), "2\n6 0,0\n2 0,3\n");
    assert_eq!(route(" --wrap"), "1\n8 0,0\n");
    let mut reader = png::Decoder::new(std::io::Cursor::new(fs::read(&path).unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let centre = |row: usize, column: usize| pixels[(7 + 64 * row + 32) * 270 + 7 + 64 * column + 32];
    assert!(centre(0, 0) == centre(2, 2) && centre(0, 3) == centre(1, 3) && centre(0, 0) != centre(0, 3));
}

#[test]
fn queries_are_answered_up_to_the_first_bad_one() {
    let route = |queries: &str| run(gridhop("route tests/samples/map.txt --queries -"), queries);
    assert_eq!(route("5 6 38 74\n0 0 0 0\n").quiet(), "51\n0\n");
    assert_eq!(route("version 1\n0\tm\t90\t45\t6\t5\t74\t38\t9\n").quiet(), "51\n");
    assert_eq!(
        route("version 1\n0\tm\t45\t90\t6\t5\t74\t38\t9\n")
            .fails(0, ":2:1: warning: this query is for a map of 90x45"),
        "51\n"
    );
    assert_eq!(route("0 0 1 2\n0 0 x 2\n0 0 1 2").fails(1, "<stdin>:2:5: expected four"), "1\n");
    assert_eq!(route("0 0 1 2\n\n0 0 99 2").fails(1, "<stdin>:3:1: square 99,2 is off the board"), "1\n");
    run(gridhop("route --queries -"), MAP).fails(2, "cannot both be standard input");
}

#[test]
#[cfg_attr(windows, ignore = "it needs a Unix shell")]
fn a_picture_on_standard_output_is_all_that_is_there() {
    let folder = tempfile::tempdir().unwrap();
    for (target, said) in [("", ""), ("--to 7,7", "6\n")] {
        let route = format!(r#""$0" route --size 8x8 --from 0,0 {target} --png"#);
        let mut command = shell(&format!("{route} a.png > /dev/null && {route} - | cmp - a.png"));
        command.current_dir(&folder);
        let outcome = run(command, "");
        assert_eq!((outcome.status, &*outcome.errors), (Some(0), said));
    }
    let stats =
        |more: &str| run(gridhop(&format!("route --size 8x8 --from 0,0 --stats=json{more}")), "").errors;
    let levels = |stats: String| serde_json::from_str::<serde_json::Value>(&stats).unwrap()["levels"].clone();
    assert_eq!(levels(stats(" --to 7,7 --png /dev/null")), levels(stats("")));
}

#[test]
fn each_fault_is_a_clear_error() {
    let faults = [
        ("- --from 0,2", 1, "square 0,2 is a wall"),
        ("- --from 0,0 --to 3,0", 1, "square 3,0 is off the board"),
        ("- --from -1,0", 2, "expected a row and a column"),
        ("- --from 0,0 --piece 0,0", 2, "goes nowhere"),
        ("- --from 0,0 --to 0,2 --png /dev/null", 1, "square 0,2 is a wall"),
        ("--size 3x3 --from 5", 2, "no mark '5'"),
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
#[cfg_attr(windows, ignore = "it needs a Unix shell")]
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
    assert_eq!((height, width), (3 * 64 + 14 + 32, 4 * 64 + 14));
    // Below the board, the scale runs from the start's colour to the farthest square's, over "0" and "5".
    let scale = |x: usize, down: usize| pixels[(3 * 64 + 14 + down) * 270 + 7 + x];
    let digit = |x: usize| {
        (0..15).fold(0, |bits, dot| bits << 1 | u16::from(scale(x + dot % 3 * 2, 14 + dot / 3 * 2) == [0; 3]))
    };
    assert_eq!((scale(255, 0), digit(0), digit(250)), (centre(2, 2), 0o75557, 0o74717));
    let wall = centre(1, 1);
    let unreachable = centre(0, 3);
    let on_path = centre(1, 0);
    let target = centre(2, 1);
    let farthest = centre(2, 2);
    assert_eq!(
        [wall, unreachable, on_path, target, farthest],
        [[0; 3], [190; 3], [255; 3], [213, 94, 0], [253, 231, 37]]
    );

    draw("--size 1x100000 --piece step --from 0,0 --to 0,99999").quiet();
    let (height, width, pixels) = picture();
    assert!((height, width) == (48 + 206 + 256, 4096 + 206) && pixels.contains(&target));
}
