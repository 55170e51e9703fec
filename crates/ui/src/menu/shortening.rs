//! Fitting a long name into a row.

const GAP: &str = "..";
/// The characters that are shown before and after a place where two names part.
const CONTEXT: (usize, usize) = (7, 4);

/// Cuts out the middle.
pub fn shorten(text: &str, columns: usize) -> String {
    shorten_among(text, &[], columns)
}

/// Cuts out what is least telling: it keeps the start, the end, and the places where the text first
/// differs from those of `others` that are most like it.
pub fn shorten_among(text: &str, others: &[&str], columns: usize) -> String {
    let characters: Vec<char> = text.chars().collect();
    let length = characters.len();
    if length <= columns {
        return text.to_owned();
    }
    let shared = |other: &&str| {
        other
            .chars()
            .zip(&characters)
            .take_while(|(a, b)| a == *b)
            .count()
    };
    let mut partings: Vec<usize> = others.iter().map(shared).collect();
    partings.retain(|&at| at >= columns / 4 && at < length);
    partings.sort();
    partings.dedup();
    let near_partings = (partings.iter().rev().take(2))
        .flat_map(|&at| at.saturating_sub(CONTEXT.0)..length.min(at + CONTEXT.1));
    let from_the_ends =
        (0..length / 2).flat_map(|step| [2 * step, 2 * step + 1, length - 1 - step]);

    let mut kept = vec![false; length];
    let mut best = String::new();
    for index in near_partings.chain(from_the_ends) {
        kept[index] = true;
        let mut shown = String::new();
        for (index, &character) in characters.iter().enumerate() {
            match kept[index] {
                true => shown.push(character),
                false if index == 0 || kept[index - 1] => shown += GAP,
                false => {}
            }
        }
        if shown.chars().count() > columns {
            break;
        }
        best = shown;
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_names_that_differ_only_in_the_middle_show_it() {
        let name = |face, version| {
            format!(
                "The Long Way Round The Lagoon (UK) (128K) (Face {face}) (1990) (CPM) (v{version}) [Original] (Weak Sectors) (GAPS).dsk"
            )
        };
        let names = [name(1, 1), name(1, 2), name(2, 1), name(2, 2)];
        let names = names.each_ref().map(String::as_str);
        let shown = names.map(|name| shorten_among(name, &names, 58));
        for (shown, marks) in shown
            .iter()
            .zip([["1", "1"], ["1", "2"], ["2", "1"], ["2", "2"]])
        {
            assert!(
                shown.starts_with("The Long Way") && shown.ends_with(".dsk"),
                "{shown}"
            );
            assert!(shown.contains(&format!("(Face {})", marks[0])), "{shown}");
            assert!(shown.contains(&format!("(v{})", marks[1])), "{shown}");
        }
    }

    #[test]
    fn nothing_is_longer_than_its_room() {
        let text = "é".repeat(41);
        for columns in 0..45 {
            let shown = shorten_among(&text, &[&text[..60]], columns);
            assert!(shown.chars().count() <= columns, "{columns}");
        }
    }
}
