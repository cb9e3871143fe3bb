//! What a Java file declares, as far as building and running it needs.

/// The types that are declared outside any other, each with whether it is public.
pub(crate) fn outer_types<'a>(tokens: &[&'a str]) -> Vec<(&'a str, bool)> {
    let (mut depth, mut is_public, mut types) = (0, false, Vec::new());
    for pair in tokens.windows(2) {
        match pair[0] {
            "{" => depth += 1,
            "}" => depth -= 1,
            "public" if depth == 0 => is_public = true,
            word if depth == 0 && declares_type(word) => {
                types.push((pair[1], std::mem::take(&mut is_public)))
            }
            _ => {}
        }
    }
    types
}

fn declares_type(word: &str) -> bool {
    matches!(word, "class" | "interface" | "enum" | "record")
}

/// The class that has `main`, by the name that `java` takes.
pub(crate) fn main_class(tokens: &[&str]) -> Option<String> {
    // For each open brace, the type that it belongs to, if it is a type's.
    let mut open: Vec<Option<&str>> = Vec::new();
    let mut declared = None;
    for (index, pair) in tokens.windows(2).enumerate() {
        match pair[0] {
            "{" => open.push(declared.take()),
            "}" => _ = open.pop(),
            "void" if pair[1] == "main" => {
                let class = open.iter().flatten().copied().collect::<Vec<_>>().join("$");
                return Some(format!("{}{class}", package(tokens))).filter(|_| !class.is_empty());
            }
            word if declares_type(word)
                && is_a_name(pair[1])
                && tokens[..index].last() != Some(&".") =>
            {
                declared = Some(pair[1]);
            }
            _ => {}
        }
    }
    None
}

/// With a dot at its end, unless there is none.
fn package(tokens: &[&str]) -> String {
    let ["package", rest @ ..] = tokens else { return String::new() };
    rest.iter()
        .take_while(|token| is_a_name(token) || **token == ".")
        .copied()
        .chain(["."])
        .collect()
}

pub(crate) fn is_a_name(token: &str) -> bool {
    token.chars().all(|c| c.is_alphanumeric() || c == '_')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn main_is_found_in_whichever_class_has_it() {
        for (text, class) in [
            (
                "package a.b; class Aid {} public final class Racer { static void main() {} }",
                Some("a.b.Racer"),
            ),
            (
                "final class Bot { Object o = Bot.class; static void main() {} } public class Racer {}",
                Some("Bot"),
            ),
            ("class A { static class B { static void main() {} } }", Some("A$B")),
            ("class A { int main; }", None),
        ] {
            let spaced =
                text.replace('.', " . ").replace(';', " ;").replace('(', " (").replace("{}", "{ }");
            assert_eq!(
                main_class(&spaced.split_whitespace().collect::<Vec<_>>()).as_deref(),
                class,
                "{text}"
            );
        }
    }
}
