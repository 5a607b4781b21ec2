//! The worked values and the pictures of `docs/how-it-works.md`, made by the kernel.
//!
//! After a change to the kernel, `GRIDHOP_UPDATE_DOCS=1 cargo test --lib guide` writes them again.

mod knight;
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
fn the_parsers_worked_values_are_current() {
    let page = PAGE.replace('\r', "");
    let (before, rest) = page.split_once("<!-- parser -->\n").unwrap();
    let after = rest.split_once("<!-- end -->").unwrap().1;
    let made = format!("{before}<!-- parser -->\n```text\n{}```\n<!-- end -->{after}", parser::worked());
    assert_current("how-it-works.md", PAGE, &made);
}

#[test]
fn the_knights_picture_is_current() {
    assert_current("knight.svg", include_str!("../../docs/knight.svg"), &knight::picture());
}

#[test]
fn the_rooms_picture_is_current() {
    assert_current("room.svg", include_str!("../../docs/room.svg"), &room::picture());
}
