//! `gridhop gen`.

use std::io::{self, ErrorKind, Write};

use gridhop::workload::{self, Random, SHAPES, Shape};
use gridhop::{Error, Problem};

use crate::failure::Failure;
use crate::names;
use crate::problems::Profile;
use crate::streams;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem to make an input for
    #[arg(value_name = "PROBLEM", value_parser = names::problems())]
    profile: &'static Profile,
    /// How many cases
    #[arg(long, value_name = "N", default_value_t = 1)]
    cases: u32,
    #[command(flatten)]
    recipe: Recipe,
}

/// The options that `race` shares.
#[derive(clap::Args)]
pub struct Recipe {
    /// What the cases look like; `gridhop gen --help` lists the shapes
    #[arg(long, value_name = "NAME", default_value = "random", value_parser = names::any_of(SHAPES.iter().map(|shape| shape.name)), hide_possible_values = true)]
    shape: String,
    /// The side, or the largest side [default: the judge's largest: 300, 1000 or 1000000]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    size: Option<u32>,
    /// Picks the random choices
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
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

/// A recipe that suits its problem.
pub struct Generator {
    pub shape: &'static Shape,
    pub size: u32,
    seed: u64,
}

impl Recipe {
    pub fn generator(&self, profile: &Profile) -> Result<Generator, Failure> {
        let problem = profile.problem;
        let name = &self.shape;
        let limit = *profile.sides.end();
        let shape = Shape::find(problem, name).ok_or_else(|| {
            let known: Vec<_> = Shape::all(problem).map(|shape| shape.name).collect();
            Failure::usage(format_args!("{problem} has no shape {name}; it has: {}", known.join(", ")))
        })?;
        match self.size.unwrap_or(workload::judge_side(problem)) {
            side if side > limit => Err(Failure::usage(Error::SideTooLarge { side, limit })),
            size => Ok(Generator { shape, size, seed: self.seed }),
        }
    }
}

impl Generator {
    pub fn write(&self, cases: u32, output: &mut impl Write) -> io::Result<()> {
        let mut random = Random::new(self.seed);
        workload::write_line(output, &[cases])?;
        (0..cases).try_for_each(|_| {
            self.shape.case(self.size, &mut random).or(Err(ErrorKind::OutOfMemory))?.write(output)
        })
    }
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let generator = arguments.recipe.generator(arguments.profile)?;
    streams::print_buffered(|output| generator.write(arguments.cases, output))
}
