//! The summary as one page, with a bar chart for each ladder. It needs no script and no other file.

use std::collections::BTreeMap;
use std::path::Path;

use crate::summary::{NOISE, Results, Source, duration, rounded};

/// Where times differ by more than this, the bars are on a logarithmic scale.
const WIDEST_LINEAR_RANGE: f64 = 100.0;

const MOST_TICKS: usize = 5;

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
  .axis { position: relative; height: 1.2rem; font-size: .7rem; white-space: nowrap }
  .axis span { position: absolute; padding-left: 2px; border-left: 1px solid }
  small { opacity: .7 }
  pre { font-size: .8rem; overflow-x: auto }
  pre :target { background: #e69f0066 }
  .baseline { background: #999 }
</style>
<h1>The gridhop study</h1>
<p>Each table is a ladder: ways to do one job, on one input, the fastest first. A shorter bar is
faster, and the grey one is the baseline. A rung's name leads to its source, and a ladder's to criterion's
own page. The spread is the range of the middle half of a rung's samples, as a share of their median.</p>
"#;

const HEADS: &str = r#"<tr><td class="name"><td class="figure"><small>time</small><td class="figure"><small>spread</small>
<td class="figure"><small>speed-up</small><td class="chart"><td>
"#;

/// `home` is the page's folder.
pub fn html(home: &Path, ladders: &[Results]) -> String {
    let links = ladders.iter().map(|ladder| format!("<a href=\"#{0}\">{0}</a>", title(ladder)));
    let sections = ladders.iter().map(|ladder| section(home, ladder));
    let sources =
        ladders.iter().flat_map(|ladder| &ladder.rungs).map(|rung| (&rung.source.file, &rung.source));
    let body = String::from_iter(sections.chain(BTreeMap::from_iter(sources).into_values().map(listing)));
    format!("{HEAD}<p>{NOISE}</p>\n<nav>{}</nav>\n{body}", String::from_iter(links))
}

fn title(ladder: &Results) -> String {
    escaped(&ladder.name) + if ladder.is_partial { ",&nbsp;in&nbsp;part" } else { "" }
}

fn anchor(source: &Source) -> String {
    format!("{}-{}", escaped(&source.file), source.line_of_function().unwrap_or(source.line))
}

fn listing(source: &Source) -> String {
    let (name, text) = (escaped(&source.file), source.text());
    let lines = text
        .lines()
        .zip(1..)
        .map(|(line, number)| format!("<span id=\"{name}-{number}\">{}</span>\n", escaped(line)));
    format!("<details><summary>{name}</summary><pre>{}</pre></details>\n", String::from_iter(lines))
}

fn section(home: &Path, ladder: &Results) -> String {
    let ranked = ladder.ranked();
    let fastest = ranked[0].seconds;
    let slowest = ranked[ranked.len() - 1].seconds;
    let is_logarithmic = slowest / fastest > WIDEST_LINEAR_RANGE;
    // Logarithmic bars start at a power of ten.
    let origin = (fastest / 1.5).log10().floor();
    let length = |seconds: f64| if is_logarithmic { seconds.log10() - origin } else { seconds };
    let ticks =
        (0..=length(slowest) as usize).step_by(1 + length(slowest) as usize / MOST_TICKS).map(|decades| {
            let left = 100.0 * decades as f64 / length(slowest);
            format!(
                "<span style=\"left: {left:.1}%\">{}</span>",
                duration(10f64.powf(origin + decades as f64))
            )
        });
    let axis = format!(
        "<tr><td><td><td><td><td class=\"chart\"><div class=\"axis\">{}</div><td>&emsp;&emsp;logarithmic scale\n",
        String::from_iter(ticks)
    );
    let rows = ranked.iter().map(|rung| {
        format!(
            "<tr><td class=\"name\"><a href=\"#{}\">{name}</a> {}\
             <td class=\"figure\">{}<td class=\"figure\"><small>{}</small><td class=\"figure\">{}×\
             <td class=\"chart\"><div class=\"bar{}\" style=\"width: {:.1}%\"></div><td>{}{}\n",
            anchor(&rung.source),
            ladder.mark(rung),
            duration(rung.seconds),
            rung.shown_spread(),
            rounded(rung.speed_up, 2),
            if Some(&rung.name) == ladder.baseline.as_ref() { " baseline" } else { "" },
            100.0 * length(rung.seconds) / length(slowest),
            escaped(&rung.about),
            ladder.compared_with.as_ref().map_or(String::new(), |_| format!("<br><b>{}</b>", rung.change())),
            name = escaped(&rung.name),
        )
    });
    // Criterion's folders have no slashes, and it has no page for a run by turns.
    let page = format!("{}/report/index.html", ladder.name.replace('/', "_"));
    let has_page = ladder.compared_with.is_none() && home.join(&page).is_file();
    let link = if has_page { format!(" href=\"{}\"", escaped(&page)) } else { String::new() };
    format!(
        "<h2 id=\"{name}\"><a{link}>{name}</a></h2>\n<p>{}: {}.<br><small>{}</small></p>\n<table>\n{HEADS}{}{}</table>\n",
        escaped(&ladder.about),
        escaped(&ladder.legend()),
        escaped(&ladder.machine),
        String::from_iter(rows),
        if is_logarithmic { &axis } else { "" },
        name = title(ladder),
    )
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}
