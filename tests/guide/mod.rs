//! The worked values and the pictures of `docs/how-it-works.md`, made by the kernel.
//!
//! After a change to the kernel, `GRIDHOP_UPDATE_DOCS=1 cargo test --lib guide` writes them again.

mod knight;
mod pacer;
mod parser;
mod room;

const PAGE: &str = include_str!("../../docs/how-it-works.md");

fn assert_current(name: &str, saved: &str, made: &str) {
    if std::env::var_os("GRIDHOP_UPDATE_DOCS").is_some() {
        return std::fs::write(format!("docs/{name}"), made).unwrap();
    }
    assert!(
        saved.replace('\r', "") == made,
        "docs/{name} is stale: GRIDHOP_UPDATE_DOCS=1 cargo test --lib guide"
    );
}

fn svg(width: u32, height: u32, body: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" font-family=\"sans-serif\" font-size=\"14\">\n\
         <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n{body}</svg>\n"
    )
}

fn square(x: u32, y: u32, side: u32, colour: &str) -> String {
    format!("<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" fill=\"{colour}\"/>\n")
}

fn label(x: u32, y: u32, anchor: &str, text: impl std::fmt::Display) -> String {
    format!("<text x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\">{text}</text>\n")
}

#[test]
fn the_worked_values_are_current() {
    let fenced = |text: String| format!("```text\n{text}```\n");
    let parts = [
        ("slots", fenced(parser::worked())),
        ("lags", pacer::lags()),
        ("window", fenced(pacer::short_trip())),
        ("slide", fenced(pacer::long_trip())),
    ];
    let made = parts.iter().fold(PAGE.replace('\r', ""), |page, (name, text)| {
        let start = format!("<!-- worked {name} -->\n");
        let (before, rest) = page.split_once(&start).unwrap();
        format!("{before}{start}{text}{}", &rest[rest.find("<!-- end -->").unwrap()..])
    });
    assert_current("how-it-works.md", PAGE, &made);
}

/// A listing after `<!-- from FILE -->` holds only lines of that file, in their order.
#[test]
fn the_listings_are_those_of_the_source() {
    let listings = Vec::from_iter(PAGE.split("<!-- from ").skip(1));
    assert!(!listings.is_empty());
    for listing in listings {
        let (file, rest) = listing.split_once(" -->").unwrap();
        let source = std::fs::read_to_string(file).unwrap();
        let mut source = source.lines().map(str::trim);
        for line in rest.split("```").nth(1).unwrap().lines().skip(1).map(str::trim) {
            assert!(line.is_empty() || source.any(|own| own == line), "{file} lacks: {line}");
        }
    }
}

#[test]
fn the_knights_picture_is_current() {
    assert_current("knight.svg", include_str!("../../docs/knight.svg"), &knight::picture());
}

#[test]
fn the_rooms_picture_is_current() {
    assert_current("room.svg", include_str!("../../docs/room.svg"), &room::picture());
}
