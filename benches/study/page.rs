//! The summary as one page, with a bar chart for each ladder. It needs no script and no other file.

use crate::summary::{NOISE, Results, duration, rounded};

/// Where times differ by more than this, the bars are on a logarithmic scale.
const WIDEST_LINEAR_RANGE: f64 = 100.0;

const HEAD: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>The gridhop study</title>
<style>
  :root { color-scheme: light dark; font: 15px/1.45 system-ui, sans-serif }
  body { max-width: 72rem; margin: 2rem auto; padding: 0 1rem }
  h2 { margin: 2rem 0 0 }
  p { margin: .3rem 0 .6rem }
  nav a { margin-right: .8rem; display: inline-block }
  table { width: 100%; border-collapse: collapse; table-layout: fixed }
  td { padding: .25rem .5rem; border-top: 1px solid #8883 }
  .name { width: 12rem; font-family: ui-monospace, monospace; overflow-wrap: anywhere }
  .figure { width: 4.5rem; text-align: right; font-variant-numeric: tabular-nums }
  .chart { width: 25% }
  .bar { height: .9rem; min-width: 2px; background: #0072b2 }
  .baseline { background: #999 }
</style>
<h1>The gridhop study</h1>
<p>Each table is a ladder: ways to do one job, on one input, the fastest first. A shorter bar is
faster, and the grey one is the baseline. The names lead to criterion's own pages.</p>
"#;

pub fn html(ladders: &[Results]) -> String {
    let links = ladders.iter().map(|ladder| format!("<a href=\"#{0}\">{0}</a>", escaped(&ladder.name)));
    let sections = ladders.iter().map(section);
    format!("{HEAD}<p>{NOISE}</p>\n<nav>{}</nav>\n{}", String::from_iter(links), String::from_iter(sections))
}

fn section(ladder: &Results) -> String {
    let ranked = ladder.ranked();
    let fastest = ranked[0].seconds;
    let slowest = ranked[ranked.len() - 1].seconds;
    let is_logarithmic = slowest / fastest > WIDEST_LINEAR_RANGE;
    let length = |seconds: f64| if is_logarithmic { (2.0 * seconds / fastest).ln() } else { seconds };
    // Criterion's folders have no slashes.
    let folder = escaped(&ladder.name.replace('/', "_"));
    let rows = ranked.iter().map(|rung| {
        format!(
            "<tr><td class=\"name\"><a href=\"{folder}/{name}/report/index.html\">{name}</a>\
             <td class=\"figure\">{}<td class=\"figure\">{}×\
             <td class=\"chart\"><div class=\"bar{}\" style=\"width: {:.1}%\"></div><td>{}\n",
            duration(rung.seconds),
            rounded(rung.speed_up),
            if Some(&rung.name) == ladder.baseline.as_ref() { " baseline" } else { "" },
            100.0 * length(rung.seconds) / length(slowest),
            escaped(&rung.about),
            name = escaped(&rung.name),
        )
    });
    // Criterion writes a group's page only if it has rungs to compare.
    let page =
        if ranked.len() > 1 { folder.clone() } else { format!("{folder}/{}", escaped(&ranked[0].name)) };
    format!(
        "<h2 id=\"{name}\"><a href=\"{page}/report/index.html\">{name}</a></h2>\n<p>{}: {}.{}</p>\n<table>\n{}</table>\n",
        escaped(&ladder.about),
        escaped(&ladder.legend()),
        if is_logarithmic { " The bars are on a logarithmic scale." } else { "" },
        String::from_iter(rows),
        name = escaped(&ladder.name),
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
