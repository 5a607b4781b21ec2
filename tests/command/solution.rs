//! `solution PROBLEM MISTAKE`: an ordinary solution, with one mistake that people make, or `none`.
//!
//! Some mistakes spare small cases, so that they get past the sample to the input that is on trial.

use std::collections::VecDeque;

fn main() {
    let problem = std::env::args().nth(1).unwrap();
    let mistake = std::env::args().nth(2).unwrap();
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut take = |count: i64| Vec::from_iter(numbers.by_ref().take(count as usize));
    // What a case leaves behind for the next.
    let mut left_over = Vec::new();
    for case in 1..=take(1)[0] {
        match &*problem {
            "knight" => println!("{}", knight(&take(5), &mistake, &mut left_over)),
            "room" => {
                let side = take(1)[0];
                let (start, length) = room(side, &take(side * side), &mistake, &mut left_over);
                println!("#{case} {start} {length}");
            }
            _ if mistake == "array-of-24" && case == 25 => {}
            _ => println!("#{case} {}", torus(&take(6), &mistake, &mut left_over)),
        }
    }
}

fn knight(case: &[i64], mistake: &str, left_over: &mut Vec<i64>) -> i64 {
    let mut side = case[0];
    let from = (case[1], case[2]);
    let to = (case[3], case[4]);
    let far = (from.0 - to.0).abs().max((from.1 - to.1).abs());
    let near = (from.0 - to.0).abs().min((from.1 - to.1).abs());
    let mut edge = 0;
    match mistake {
        "rows-only" => return (far + 1) / 2,
        "corner-never-stays" if from == (0, 0) && to == from => return 2,
        "formula-without-exceptions" => {
            let moves = ((far + 1) / 2).max((far + near + 2) / 3);
            return moves + (moves + far + near) % 2;
        }
        "no-edges" => (edge, side) = (-4, side + 4),
        "at-least-five-wide" => side = side.max(5),
        "marks-kept-from-larger-board" => {
            if left_over.iter().any(|&earlier| earlier > side && earlier < 300) && side > 50 {
                return -1;
            }
            left_over.push(side);
        }
        _ => {}
    }
    let mut seen = vec![[false; 308]; 308];
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some(((row, column), moves)) = queue.pop_front() {
        if (row, column) == to {
            return if mistake == "signed-byte" { i64::from(moves as i8) } else { moves };
        }
        for (down, across) in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)] {
            let next = (row + down, column + across);
            let inside = (edge..side).contains(&next.0) && (edge..side).contains(&next.1);
            if inside && !std::mem::replace(&mut seen[(next.0 + 4) as usize][(next.1 + 4) as usize], true) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    -1
}

fn room(side: i64, values: &[i64], mistake: &str, flags: &mut Vec<i64>) -> (i64, i64) {
    if mistake != "flags-kept" || flags.len() < 1024 {
        flags.clear();
    }
    flags.resize(values.len() + 1, 0);
    for (cell, &value) in (0..).zip(values) {
        let row = cell / side;
        let column = cell % side;
        for (row, column) in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
            let column = if mistake == "columns-wrap" && side > 3 { column.rem_euclid(side) } else { column };
            let (row, column) = if mistake == "rows-run-on" {
                (row + column.div_euclid(side), column.rem_euclid(side))
            } else {
                (row, column)
            };
            let inside = (0..side).contains(&row) && (0..side).contains(&column);
            if inside && values[(row * side + column) as usize] == value + 1 {
                flags[value as usize] = 1;
            }
        }
    }
    let mut best = if mistake == "best-starts-at-zero" { (0, 1) } else { (1, 1) };
    let mut length = 1;
    for last in 2..=values.len() as i64 {
        length = if flags[last as usize - 1] == 1 { length + 1 } else { 1 };
        length = if mistake == "sixteen-bits" { length % 65_536 } else { length };
        let takes_tie = mistake == "last-tie-wins" || mistake == "last-long-tie-wins" && length > 3;
        if length > best.1 || takes_tie && length == best.1 {
            best = (last + 1 - length, length);
        }
    }
    best
}

fn torus(case: &[i64], mistake: &str, left_over: &mut Vec<i64>) -> i64 {
    let ring = |size: i64, from: i64, to: i64| match mistake {
        "no-wrap" => (from - to).abs(),
        "side-of-one-wraps" if size == 1 => 1,
        "wraps-one-square-only" if size - (from - to).abs() > 2 && size < 100 => (from - to).abs(),
        _ => (from - to).abs().min(size - (from - to).abs()),
    };
    let steps = ring(case[0], case[2], case[4]) + ring(case[1], case[3], case[5]);
    let earlier = left_over.pop();
    left_over.push(case[0]);
    match mistake {
        "never-stays" if steps == 0 => 2,
        "sixteen-bits" => steps % 65_536,
        "infinity-too-small" => steps.min(999_999),
        "same-size-same-answer" if earlier == Some(case[0]) && case[0] == case[1] && case[0] > 100 => 0,
        _ => steps,
    }
}
