//! `forgetful PROBLEM VALUE`: an ordinary solution with its state in globals. It resets each between cases,
//! but for the `VALUE` named.

use std::collections::VecDeque;

const SIDE: usize = 1002;

#[derive(Default)]
struct Globals {
    kept: String,
    grid: Vec<Vec<i64>>,
    flags: Vec<bool>,
    places: Vec<(i64, i64)>,
    queue: VecDeque<(i64, i64)>,
    best: i64,
    start: i64,
    count: i64,
    steps: [i64; 2],
}

fn main() {
    let problem = std::env::args().nth(1).unwrap();
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut numbers = text.split_whitespace().map(|word| word.parse::<i64>().unwrap());
    let mut take = |count: i64| Vec::from_iter(numbers.by_ref().take(count as usize));
    let mut all = Globals {
        kept: std::env::args().nth(2).unwrap(),
        grid: vec![vec![0; SIDE]; SIDE],
        flags: vec![false; SIDE * SIDE],
        places: vec![(-9, -9); SIDE * SIDE],
        ..Globals::default()
    };
    for case in 1..=take(1)[0] {
        let kept = all.kept.clone();
        let resets = |value: &str| case == 1 || value != kept;
        match &*problem {
            "knight" => println!("{}", all.knight(&take(5), resets)),
            "room" => {
                let side = take(1)[0];
                all.room(side, &take(side * side), resets);
                println!("#{case} {} {}", all.start, all.best);
            }
            _ => println!("#{case} {}", all.torus(&take(6), resets)),
        }
    }
}

impl Globals {
    fn clear_grid(&mut self, side: i64) {
        self.grid[..side as usize + 2].iter_mut().for_each(|row| row[..side as usize + 2].fill(0));
    }

    fn knight(&mut self, case: &[i64], resets: impl Fn(&str) -> bool) -> i64 {
        let &[side, r1, c1, r2, c2] = case else { unreachable!() };
        if resets("marks") {
            self.clear_grid(side);
        }
        if resets("queue") {
            self.queue.clear();
        }
        if resets("levels") {
            self.count = 0;
        }
        if resets("answer") {
            self.start = 0;
        }
        if resets("least") {
            self.best = i64::MAX;
        }
        self.queue.push_back((r1, c1));
        self.grid[r1 as usize][c1 as usize] = 1;
        while !self.queue.is_empty() && self.grid[r2 as usize][c2 as usize] == 0 {
            self.count += 1;
            self.start = self.count;
            for _ in 0..self.queue.len() {
                let (row, column) = self.queue.pop_front().unwrap();
                for (down, across) in [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
                {
                    let (row, column) = (row + down, column + across);
                    let is_inside = (0..side).contains(&row) && (0..side).contains(&column);
                    if is_inside && std::mem::replace(&mut self.grid[row as usize][column as usize], 1) == 0 {
                        self.queue.push_back((row, column));
                    }
                }
            }
        }
        self.best = self.best.min(self.start);
        self.best
    }

    fn room(&mut self, side: i64, values: &[i64], resets: impl Fn(&str) -> bool) {
        let rooms = values.len();
        if resets("border") {
            self.clear_grid(side);
        }
        if resets("flags") {
            self.flags[..rooms].fill(false);
        }
        if resets("last-flag") {
            self.flags[rooms] = false;
        }
        if resets("places") {
            self.places[rooms + 1] = (-9, -9);
        }
        if resets("start") {
            self.start = 1;
        }
        if resets("length") {
            self.best = 1;
        }
        if resets("run") {
            self.count = 0;
        }
        for (cell, &value) in (0..).zip(values) {
            self.places[value as usize] = (cell / side + 1, cell % side + 1);
            self.grid[(cell / side + 1) as usize][(cell % side + 1) as usize] = value;
        }
        for value in 1..=rooms {
            let (row, column) = self.places[value];
            for next in [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)] {
                let follows = self.grid[next.0 as usize][next.1 as usize] == value as i64 + 1;
                self.flags[value] |= follows || self.places[value + 1] == next;
            }
            self.count = if value == 1 || self.flags[value - 1] { self.count + 1 } else { 1 };
            let length = self.count + i64::from(self.flags[value]);
            if length > self.best {
                (self.start, self.best) = (value as i64 + 1 - self.count, length);
            }
        }
    }

    fn torus(&mut self, case: &[i64], resets: impl Fn(&str) -> bool) -> i64 {
        for (axis, name) in ["rows", "columns"].into_iter().enumerate() {
            if resets(name) {
                self.steps[axis] = 0;
            }
            let gap = (case[2 + axis] - case[4 + axis]).abs();
            if gap > 0 {
                self.steps[axis] = gap.min(case[axis] - gap);
            }
        }
        if resets("sum") {
            self.count = 0;
        }
        if resets("least") {
            self.best = i64::MAX;
        }
        if resets("answer") {
            self.start = 0;
        }
        self.count += self.steps[0] + self.steps[1];
        if self.count > 0 {
            self.start = self.count;
        }
        self.best = self.best.min(self.start);
        self.best
    }
}
