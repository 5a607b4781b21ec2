//! `gridhop gen`.

use clap::builder::PossibleValuesParser;
use gridhop::workload::{self, Random, SHAPES, Shape};
use gridhop::{Error, Problem};

use crate::failure::Failure;
use crate::problems::Profile;
use crate::{names, streams};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem to make an input for
    #[arg(value_name = "PROBLEM", value_parser = names::problems())]
    profile: &'static Profile,
    /// What the cases look like; see below
    #[arg(long, value_name = "NAME", default_value = "random", value_parser = shape_names(), hide_possible_values = true)]
    shape: String,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    cases: u32,
    /// The side, or the largest side [default: the judge's largest: 300, 1000 or 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// Picks the random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

fn shape_names() -> PossibleValuesParser {
    let names: std::collections::BTreeSet<_> = SHAPES.iter().map(|shape| shape.name).collect();
    PossibleValuesParser::new(names)
}

pub fn help() -> String {
    let mut help = String::new();
    for &problem in Problem::ALL {
        help += &format!("Shapes for {}:\n", problem.name());
        help.extend(Shape::all(problem).map(|shape| format!("  {:9}{}\n", shape.name, shape.about)));
    }
    help + "\nA knight's side past 10000 needs `--engine formula`.\n\n\
            Example:\n  gridhop gen room --shape spiral --cases 27 > rooms.txt"
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let &Arguments { profile, ref shape, cases, size, seed } = arguments;
    let (problem, limit) = (profile.problem, profile.sides.1);
    let shape = Shape::find(problem, shape).ok_or_else(|| {
        let known: Vec<_> = Shape::all(problem).map(|shape| shape.name).collect();
        Failure::usage(format_args!("{} has no shape {shape}; it has: {}", problem.name(), known.join(", ")))
    })?;
    let size = size.unwrap_or(workload::judge_side(problem));
    if size > limit {
        return Err(Failure::usage(Error::SideTooLarge { side: size, limit }));
    }
    let (mut random, mut made) = (Random::new(seed), Ok(()));
    streams::print_buffered(|output| {
        workload::write_line(output, &[cases])?;
        for _ in 0..cases {
            match shape.case(size, &mut random) {
                Ok(case) => case.write(output)?,
                Err(error) => {
                    made = Err(Failure::new(error));
                    break;
                }
            }
        }
        Ok(())
    })?;
    made
}
