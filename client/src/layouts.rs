//! Keyboard layouts that are not Latin. A terminal tells of the letter, and not of where its key
//! is.

/// Each layout's small letters, and those on the same keys of a US keyboard.
const LAYOUTS: [(&str, &str); 5] = [
    // Russian, and the letter in which Ukrainian and Belarusian differ from it.
    ("йцукенгшщзфывапролдячсмить", "qwertyuiopasdfghjklzxcvbnm"),
    ("і", "s"),
    ("ς΅ερτυθιοπασδφγηξκλζχψωβνμ", "wwertyuiopasdfghjklzxcvbnm"),
    // Arabic and Persian, and Thai.
    ("صشسيی", "wasdd"),
    ("ไฟหก", "wasd"),
];

/// With Caps Lock on, a Greek keyboard may type this in the places of both `w` and `s`.
pub(crate) const CAPITAL_SIGMA: char = 'Σ';

/// What the key that typed `typed` gives on a US keyboard, in lower case. Other characters stay.
pub(crate) fn latin(typed: char) -> char {
    let narrow = match typed {
        '\u{3000}' => ' ',
        // An input method's full-width forms are in the order of ASCII.
        '！'..='～' => char::from((u32::from(typed) - u32::from('！')) as u8 + b'!'),
        _ => typed,
    };
    let small = narrow.to_lowercase().next().unwrap_or(narrow);
    let mut keys = LAYOUTS.iter().flat_map(|(own, us)| own.chars().zip(us.chars()));
    keys.find(|&(own, _)| own == small).map_or(small, |(_, us)| us)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_keys_in_the_places_of_wasd_give_those_letters() {
        let typed =
            ["цфыв", "ЦФЫВ", "ЦФІВ", "ςασδ", "΅ΑΣΔ", "ｗａｓｄ", "ＷＡＳＤ", "صشسي", "WASD"];
        for keys in typed {
            assert_eq!(keys.chars().map(latin).collect::<String>(), "wasd", "{keys}");
        }
        assert_eq!("\u{3000}？é7".chars().map(latin).collect::<String>(), " ?é7");
        assert!(LAYOUTS.iter().all(|(own, us)| own.chars().count() == us.len()));
    }
}
