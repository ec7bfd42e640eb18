//! Keeps users' text as text, in each format that is written.

/// Puts a quote before what a spreadsheet would take for a formula.
pub fn csv(text: &str) -> String {
    let formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    if formula { format!("'{text}") } else { text.to_owned() }
}

/// For the content of an element, in HTML or SVG. XML allows no control characters.
pub fn html(text: &str) -> String {
    html_escape::encode_text(&text.replace(char::is_control, " ")).into_owned()
}

/// For one line or one cell. It escapes no more than it must, since people read it raw too.
pub fn markdown(text: &str) -> String {
    let characters: Vec<char> = text.replace(char::is_control, " ").chars().collect();
    let mut escaped = String::new();
    for (index, &character) in characters.iter().enumerate() {
        let [before, after] = [index.wrapping_sub(1), index + 1].map(|at| characters.get(at));
        let is_in_word = [before, after].iter().all(|it| it.is_some_and(|it| it.is_alphanumeric()));
        let is_markup = match character {
            '_' | '\\' => !is_in_word,
            other => "`*[]<>|&~$".contains(other),
        };
        escaped.extend(is_markup.then_some('\\').into_iter().chain([character]));
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn markup_is_escaped_and_plain_names_are_not() {
        assert_eq!(markdown(r"find_neighbours C:my\pile"), r"find_neighbours C:my\pile");
        assert_eq!(markdown("<b>_[a](b)_\n|`\\"), r"\<b\>\_\[a\](b)\_ \|\`\\");
        assert_eq!(html("<b>\u{1b}&"), "&lt;b&gt; &amp;");
        assert_eq!([csv(" =1"), csv("a=1")], ["' =1", "a=1"]);
    }
}
