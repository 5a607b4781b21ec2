//! A map, read from its whole text by splitting strings. It tells what is a map, and not why.
//! It knows tables only where each cell is one character, and it never doubts what it has read.

use super::parse::decode;

const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// Each square's character, and the characters that are walls. Any header is near the start.
pub fn map(bytes: &[u8], walls: Option<&str>, marks: &str) -> Option<(Vec<Vec<char>>, String)> {
    let text: String = decode(bytes).into_iter().collect::<Result<_, _>>().ok()?;
    let text = text.replace("\r\n", "\n");
    let lines: Vec<&str> = text.split(['\n', '\r']).collect();
    let words = |line: &str| {
        Vec::from_iter(line.split(SEPARATORS).filter(|word| !word.is_empty()).map(str::to_ascii_lowercase))
    };
    let filled: Vec<usize> = (0..lines.len()).filter(|&index| !words(lines[index]).is_empty()).collect();
    let head: Vec<Vec<String>> = filled.iter().take(4).map(|&index| words(lines[index])).collect();
    let is_moving_ai = head.first().is_some_and(|first| first.len() == 2 && first[0] == "type");

    let (free, solid) = if is_moving_ai { (".GS", "@OTW") } else { (".", "#") };
    let is_square = |one: char| match walls {
        Some(_) => one == ' ' || one.is_ascii_graphic(),
        None => free.contains(one) || solid.contains(one) || marks.contains(one),
    };
    let named = [walls.unwrap_or(""), marks].concat();
    let grid = |first: usize| grid(&lines[first..], is_square, &named);
    let shape = |rows: &[Vec<char>]| (rows.len(), rows.first().map_or(0, Vec::len));
    let rows = if is_moving_ai {
        let size = |name: &str| {
            head.get(1..3)?.iter().find(|line| line.len() == 2 && line[0] == name)?[1].parse().ok()
        };
        let said =
            size("height").zip(size("width")).filter(|_| head.get(3).is_some_and(|line| *line == ["map"]))?;
        grid(filled[3] + 1).filter(|rows| shape(rows) == said)?
    } else if let Some(said) = filled.first().and_then(|&first| sizes(lines[first])) {
        let fits = |rows: &[Vec<char>]| [said, (said.1, said.0)].contains(&shape(rows));
        let widths = |line: &[String]| Vec::from_iter(line.iter().map(String::len));
        let has_digits =
            head.get(1).is_some_and(|next| next.concat().bytes().any(|byte| byte.is_ascii_digit()));
        let has_walls = lines[filled[0]].chars().any(|one| walls.unwrap_or("").contains(one));
        if head.get(1).is_none_or(|next| widths(next) == widths(&head[0]) && (has_digits || has_walls)) {
            grid(0).filter(|rows| !fits(&rows[1..]))?
        } else {
            grid(filled[0] + 1).filter(|rows| fits(rows))?
        }
    } else {
        grid(0)?
    };
    let has_marks = marks.chars().all(|mark| rows.concat().contains(&mark));
    has_marks.then(|| (rows, walls.unwrap_or(solid).replace(|one| marks.contains(one), "")))
}

/// Whether the text may be a table that [`map`] does not know.
pub fn may_have_wide_cells(bytes: &[u8], walls: Option<&str>) -> bool {
    let text: String = decode(bytes).into_iter().map(|unit| unit.unwrap_or('?')).collect();
    let rows = Vec::from_iter(
        text.split(['\n', '\r'])
            .map(|line| Vec::from_iter(line.split(SEPARATORS).filter(|word| !word.is_empty()))),
    );
    let is_value = |cell: &&str| cell.contains(|one: char| one.is_ascii_digit() || "\"'eE".contains(one));
    let has_values = rows.iter().any(|row| row.len() > 1 && row.iter().any(is_value));
    let has_more = text.contains(|one: char| one.is_ascii_alphabetic() || "23456789".contains(one))
        || rows.concat().iter().any(|cell| cell.len() > 1);
    let is_even = rows
        .iter()
        .filter(|row| !row.is_empty())
        .all(|row| Some(row.len()) == rows.iter().map(Vec::len).max());
    walls.is_some_and(|walls| {
        let has_empty_cell = |line: &str| line.split([',', ';', '\t']).any(|cell| cell.trim().is_empty());
        text.contains(['[', '(', '{'])
            || text.split(['\n', '\r']).any(|line| line.contains([',', ';', '\t']) && has_empty_cell(line))
            || walls.contains(' ') && text.contains([',', ';', '\t'])
            || walls.split(',').any(|word| {
                word.len() > 1
                    && (text.contains(word)
                        || word.parse::<f64>().is_ok()
                        || word.starts_with(char::is_alphabetic))
            })
            || has_values && (has_more || !is_even)
    })
}

fn sizes(line: &str) -> Option<(usize, usize)> {
    let spaced = line.replace(['x', 'X', '\t', ',', ';'], " ");
    let number = |word: &str| {
        word.parse::<u32>().ok().filter(|_| !word.starts_with(['0', '+'])).map(|size| size as usize)
    };
    match spaced.split(' ').filter(|word| !word.is_empty()).map(number).collect::<Option<Vec<_>>>()?[..] {
        [side] if side <= 32_768 && !line.contains(['x', 'X']) => Some((side, side)),
        [rows, columns] => Some((rows, columns)),
        _ => None,
    }
}

/// The rows, in the first spelling that gives a rectangle. The `named` characters part nothing.
fn grid(lines: &[&str], is_square: impl Fn(char) -> bool, named: &str) -> Option<Vec<Vec<char>>> {
    let rectangle = |rows: Vec<Vec<char>>| {
        let rows = &rows
            [rows.iter().position(|row| !row.is_empty())?..=rows.iter().rposition(|row| !row.is_empty())?];
        rows.iter()
            .all(|row| row.len() == rows[0].len() && row.iter().all(|&one| is_square(one)))
            .then(|| rows.to_vec())
    };
    // Blanks past `width` are no squares, on a line that has more than blanks.
    let cut_to = |width: usize| {
        let cut = |line: &&str| {
            let kept = if named.contains(' ') {
                line.trim_end_matches('\t')
            } else {
                line.trim_end_matches([' ', '\t'])
            };
            let squares = line.trim_end_matches([' ', '\t']).len();
            let spaces = line[squares..].split('\t').next().unwrap_or("").len();
            let length = if kept.is_empty() {
                line.trim_end_matches('\t').len()
            } else {
                kept.len().max(width.min(squares + spaces))
            };
            line[..length].chars().collect()
        };
        rectangle(lines.iter().map(cut).collect())
    };
    let first = lines.iter().find(|line| !line.trim_matches('\t').is_empty())?.split('\t').next()?;
    let spaced = cut_to(first.len()).filter(|_| is_square(' '));
    let has_row_of_spaces = spaced.iter().flatten().any(|row| row.iter().all(|&one| one == ' '));
    if named.contains(' ') {
        return spaced;
    }
    let parts = |one: char| SEPARATORS.contains(&one) && !named.contains(one);
    let mut matrix = Vec::new();
    let mut is_matrix = true;
    let mut has_empty_cell = false;
    for line in lines.iter().map(|line| line.trim_end_matches(parts)) {
        // Beside a comma or a semicolon, a tab is a blank.
        let is_stop = |one: char| ",;".contains(one) && parts(one);
        let mut pieces = Vec::from_iter(line.split(is_stop).map(|piece| piece.trim_matches([' ', '\t'])));
        if !pieces[0].is_empty() && line.trim_start_matches(' ').starts_with('\t') {
            pieces.insert(0, "");
        }
        let mut row = Vec::new();
        for cell in pieces
            .iter()
            .flat_map(|piece| piece.split('\t'))
            .map(|cell| cell.trim_matches(' '))
            .filter(|_| !line.is_empty())
        {
            has_empty_cell |= cell.is_empty();
            is_matrix &= cell.split(' ').all(|word| word.len() <= 1);
            row.extend(if cell.is_empty() {
                vec![None]
            } else {
                cell.chars().filter(|&one| one != ' ').map(Some).collect()
            });
        }
        matrix.push(row);
    }
    let is_parted = matrix.iter().any(|row| row.iter().flatten().count() > 1);
    let filler = ('!'..='~').find(|&one| is_square(one))?;
    let matrix = matrix.into_iter().map(|row| row.into_iter().map(|cell| cell.unwrap_or(filler)).collect());
    match rectangle(matrix.collect()).filter(|_| is_matrix && is_parted) {
        Some(_) if has_empty_cell => None,
        Some(rows) => Some(rows),
        None => {
            let tight = rectangle(
                lines.iter().map(|line| line.trim_end_matches([' ', '\t']).chars().collect()).collect(),
            )
            .filter(|rows| !rows.concat().contains(&' '));
            let trimmed =
                || cut_to(first.trim_end().len()).filter(|_| is_square(' ') && !first.trim_end().is_empty());
            if tight.is_some() && has_row_of_spaces { None } else { tight.or(spaced).or_else(trimmed) }
        }
    }
}
