//! What students bring from Python and JavaScript, and what Rhai has in its place.

use rhai::Token;

use super::source::Source;
use super::stop::Stop;

pub(super) const DOUBLE_QUOTES: &str = r#"text goes in double quotes; write "N", not 'N'"#;
/// In tokens, so that a very long line takes no longer.
const LOOK_BACK: usize = 50;
pub(super) const STEP_IS_NO_MOVE: &str =
    r#"`step` only works out a cell; to move, write `return "E";`"#;
const JOINING: &str =
    r#"to print text and a value, join them with `+`, as in `print("col " + col);`"#;
const IN_BRACES: &str = "a block goes in braces, not after a colon; write `if … { … } else { … }`";
const MAP: &str = "a map is written `#{ name: 1 }`, and an empty one `#{}`";
const COUNTING: &str = "to count, write `for i in 0..10 { … }`";
const ONE_NAME: &str = "`let` takes one name; write `let row = cell[0];` and `let col = cell[1];`";

/// What to write instead of a word or a sign.
pub(super) fn instead_of_word(word: &str) -> Option<String> {
    let cure = match word {
        "and" => "write `&&`",
        "or" => "write `||`",
        "not" => "write `!`, as in `!view.is_wall(cell)` or `cell !in seen`",
        "elif" | "elseif" => "write `else if`",
        "If" | "Else" | "For" | "While" | "Let" | "Return" => "write it in small letters",
        "True" => "write `true`",
        "False" => "write `false`",
        "None" | "null" | "nil" | "undefined" => "write `()`, as in `if memory.last == () { … }`",
        "def" | "function" => "write `fn name(view, cell) { … }`",
        "lambda" => "write `|x| x + 1`",
        "var" => "write `let`",
        "pass" => "leave the braces empty",
        "is" => "write `==`",
        "++" => "write `+= 1`",
        "--" => "write `-= 1`",
        "of" => "write `in`",
        "import" => "a pilot needs none, so take this line out",
        "global" => "keep what must last in `memory`, as in `memory.count = 0;`",
        "console" => "write `print(value)`",
        "Math" | "math" => "write `abs(x)`, `min(a, b)` or `max(a, b)`",
        _ => return None,
    };
    Some(format!("Rhai has no `{word}`; {cure}"))
}

/// The same for a function or a field that was asked of something that lacks it.
pub(super) fn instead_of_call(name: &str) -> Option<&'static str> {
    Some(match name {
        "length" | "size" => "write `list.len()`",
        "len" => "`list.len()` counts the items of a list, and this is no list",
        "range" => COUNTING,
        "add" | "append" => "to add an item to a list, write `list.push(item)`",
        "pop" | "popleft" => "`list.pop()` takes the last item, and `list.shift()` the first",
        "includes" | "has" => "write `item in list`",
        "index" | "indexOf" => "write `list.index_of(item)`",
        "unshift" | "appendleft" => "write `list.insert(0, item)`",
        "str" | "String" | "toString" => "write `value.to_string()`",
        "list" | "set" | "deque" | "tuple" => "use a list; an empty one is `[]`",
        "dict" => MAP,
        "print" => JOINING,
        "get" => "write `map[key] ?? 0`, with text for the key",
        "at" => "if this is a cell already, leave out `.at`; its row is `[0]`, in square brackets",
        "copy" => "`let other = list;` makes a copy by itself",
        "enumerate" => "write `for (item, i) in list { … }`",
        "row" | "col" | "x" | "y" => {
            "a cell is a list: `cell[0]` is its row, and `cell[1]` its column"
        }
        _ => return None,
    })
}

/// The move that a word is probably meant for.
pub(super) fn meant_move(word: &str) -> Option<&'static str> {
    match &*word.trim().to_lowercase() {
        "n" | "north" | "up" => Some("N"),
        "e" | "east" | "right" => Some("E"),
        "s" | "south" | "down" => Some("S"),
        "w" | "west" | "left" => Some("W"),
        "stop" | "wait" | "stay" => Some("stop"),
        "fire" | "decoy" => Some("fire"),
        _ => None,
    }
}

/// The first habit from the line before the token at which parsing failed, up to that token.
pub(super) fn before(source: &Source, failed: usize) -> Option<Stop> {
    let first = source.line_start(failed.saturating_sub(1)).max(failed.saturating_sub(LOOK_BACK));
    (first..=failed.min(source.end().saturating_sub(1))).find_map(|index| {
        let word = source.word(index);
        let is_own =
            || *source.before(index) == Token::Period || source.declaration(word).is_some();
        let of_word = instead_of_word(word).filter(|_| !is_own());
        let message =
            of_word.or_else(|| of_sign(source, index, index == failed).map(String::from))?;
        Some(Stop::mistake(source.position(index), message))
    })
}

/// Most signs are only wrong where `has_failed`.
fn of_sign(source: &Source, index: usize, has_failed: bool) -> Option<&'static str> {
    let is_unreadable = matches!(source.token(index), Token::LexError(_) | Token::Reserved(_));
    match source.first_char(index).filter(|_| is_unreadable) {
        Some('“' | '”' | '‘' | '’' | '„') => {
            return Some(r#"that quote is a curly one; type straight ones, as in "N""#);
        }
        Some('\'') => return Some(DOUBLE_QUOTES),
        Some('"') => {
            return Some(r#"this text is not closed; end it with a straight quote, as in "N""#);
        }
        Some('#') => return Some("a comment begins with `//`, not `#`"),
        Some('=' | '!') => return Some("to compare, write `==` or `!=`"),
        Some('?') => return Some("write `if test { one } else { other }`"),
        _ => {}
    }
    let opener = source.token(source.line_start(index));
    let has_test = matches!(opener, Token::If | Token::While);
    let bracket = source.open_brackets(index).pop();
    let is_in = |kind: Token| bracket.is_some_and(|open| *source.token(open) == kind);
    let is_call = bracket.is_some_and(|open| !source.word(open.wrapping_sub(1)).is_empty());
    let heads_block = has_test
        || matches!(opener, Token::Else | Token::For | Token::Fn | Token::Loop | Token::RightBrace);
    Some(match (source.before(index), source.token(index)) {
        (Token::For, Token::LeftParen)
            if matches!(
                source.token(index + 1),
                Token::Let | Token::Const | Token::Reserved(_)
            ) =>
        {
            COUNTING
        }
        (Token::Identifier(name), Token::StringConstant(_)) if **name == "f" => JOINING,
        _ if !has_failed => return None,
        (_, Token::DoubleArrow) if has_test => "write `>=`, with the `=` last",
        (Token::Else, _) if !source.starts_line(index) && *source.token(index) != Token::Colon => {
            "for another test, write `else if`"
        }
        (
            Token::And | Token::Or,
            Token::EqualsTo | Token::NotEqualsTo | Token::LessThan | Token::GreaterThan,
        ) => "each side of `&&` or `||` must be a whole test, as in `a > 0 && a != b`",
        (_, Token::Period) if *source.before(index.wrapping_sub(1)) == Token::Let => {
            "`let` is only for a new variable; leave it out, as in `memory.last = …;`"
        }
        (_, Token::Colon) if is_in(Token::LeftBracket) => {
            "for a part of a list, write `list.extract(1..3)`"
        }
        (_, Token::Colon) if heads_block => IN_BRACES,
        (_, Token::Colon) if is_in(Token::LeftBrace) => MAP,
        (_, Token::Equals) if has_test => {
            "one `=` gives a variable a value; to compare, write `==`"
        }
        (_, Token::Comma) if is_in(Token::LeftParen) && !is_call => {
            "a cell or a list goes in square brackets, as in `[3, 4]`"
        }
        (Token::Let | Token::Const, Token::LeftBracket | Token::LeftParen) => ONE_NAME,
        (_, Token::Comma) if *opener == Token::Return => {
            "`return` gives one value; for two, use a list such as `[a, b]`"
        }
        (Token::Identifier(_), Token::Comma) if bracket.is_none() || is_in(Token::LeftBrace) => {
            ONE_NAME
        }
        (_, Token::For) if is_in(Token::LeftBracket) => {
            "begin with `let list = [];`, and `push` to it in a `for` loop"
        }
        (Token::SemiColon, Token::Else) => "take away the `;` before `else`",
        (_, Token::Else) => "`else` must come straight after the `}` of an `if`",
        (_, Token::If) if source.line_start(index) < index => {
            "write `if test { one } else { other }`, or put `;` before this `if`"
        }
        _ => return None,
    })
}
