//! A script that does not compile.

use rhai::{ParseError, ParseErrorType, Token};

use super::source::Source;
use super::stop::Stop;
use super::{habits, layout};

pub(in crate::pilot) fn of_parsing(error: &ParseError, text: &str) -> Stop {
    let source = Source::new(text);
    let failed = source.index_at(error.position());
    let is_about_braces = match error.err_type() {
        ParseErrorType::MissingToken(token, _) if token == "}" => true,
        ParseErrorType::WrongFnDefinition => true,
        _ => matches!(source.token(failed), Token::RightBrace | Token::Else | Token::EOF),
    };
    // A missing `}` makes an `else` look misplaced.
    let brace = || layout::unmatched_brace(&source).filter(|_| is_about_braces);
    (brace().filter(|_| *source.token(failed) == Token::Else))
        .or_else(|| habits::before(&source, failed))
        .or_else(brace)
        .or_else(|| reworded(error.err_type(), &source, failed))
        .unwrap_or_else(|| Stop::mistake(source.position(failed), error.err_type().to_string()))
}

/// What is missing is blamed on the line where it belongs, which is before the token that `failed`.
fn reworded(error: &ParseErrorType, source: &Source, failed: usize) -> Option<Stop> {
    let last = failed.saturating_sub(1);
    let is_on_later_line = source.ends_line(last);
    let word = source.word(failed);
    let (index, message) = match error {
        ParseErrorType::MissingToken(token, _) => {
            match (token.as_str(), source.open_brackets(failed).pop()) {
                (";", _)
                    if is_on_later_line
                        && source.line_text(last).contains("//")
                        && source.line_text(last).ends_with(';') =>
                {
                    (
                        last,
                        "`//` begins a comment, which hides this line's `;`; to divide, write `/`"
                            .into(),
                    )
                }
                (";", _) if is_on_later_line => (last, "this line needs a `;` at its end".into()),
                (";", _)
                    if matches!(source.token(failed), Token::RightParen | Token::RightBracket) =>
                {
                    (
                        failed,
                        "this bracket closes nothing; take it away, or add the one that it needs"
                            .into(),
                    )
                }
                (";", _) => (
                    failed,
                    "something is missing here, such as a `;`, or a sign like `==` or `+`".into(),
                ),
                ("{", _) if *source.token(failed) == Token::SemiColon => {
                    (failed, "take away this `;`; a `{` must come next".into())
                }
                ("{", _) => {
                    (last, "a `{` must come next, since a block always goes in braces".into())
                }
                ("," | ")" | "]", Some(open)) if *source.token(open) != Token::MapStart => {
                    let (one, other) = if *source.token(open) == Token::LeftParen {
                        ('(', ')')
                    } else {
                        ('[', ']')
                    };
                    (
                        open,
                        format!(
                            "this `{one}` needs its `{other}`, and a comma between the things in it"
                        ),
                    )
                }
                _ => return None,
            }
        }
        ParseErrorType::Reserved(_) | ParseErrorType::VariableExpected
            if *source.before(failed) == Token::Let && word.starts_with(char::is_alphabetic) =>
        {
            (failed, format!("Rhai keeps the word `{word}` for itself; choose another name"))
        }
        ParseErrorType::UnexpectedEOF => {
            (last, "the pilot ends in the middle of this line; finish it".into())
        }
        _ if *source.before(failed) == Token::Equals
            && matches!(source.token(failed), Token::SemiColon | Token::Let) =>
        {
            (last, "a value must come after this `=`".into())
        }
        _ => return None,
    };
    Some(Stop::mistake(source.position(index), message))
}
