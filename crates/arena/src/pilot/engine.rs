//! The part of Rhai that pilots have.

use std::time::Duration;

use rhai::{Engine, EvalAltResult, FLOAT, INT, Position, Token};

/// The limit that a slow pilot meets first, and the same on every machine.
pub(super) const MAX_STEPS: u64 = 200_000;
/// Far more than the steps need, unless each is a search of a huge array.
pub(super) const MAX_TIME: Duration = Duration::from_secs(1);
pub(super) const MAX_CALL_DEPTH: usize = 16;

/// The crate's features leave out modules, closures' captures, the clock, and the optimiser, which
/// would run a script's constants before any limit applied.
pub(super) fn engine() -> Engine {
    let mut engine = Engine::new();
    engine
        .set_max_operations(MAX_STEPS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(64, 64)
        .set_max_variables(256)
        // Interning hashes every string that is made, however long.
        .set_max_strings_interned(0);
    for word in ["eval", "Fn", "curry", "this"] {
        engine.disable_symbol(word);
    }
    let no_clock = || Err::<(), Box<EvalAltResult>>("pilots cannot sleep".into());
    engine.register_fn("sleep", move |_: INT| no_clock());
    engine.register_fn("sleep", move |_: FLOAT| no_clock());
    engine
}

/// A script without its comments and blanks. The last token is always [`Token::EOF`].
pub(super) fn tokens(source: &str) -> Vec<(Token, Position)> {
    let engine = Engine::new_raw();
    let sources = [source];
    let (lexer, control) = engine.lex(&sources);
    let mut tokens: Vec<(Token, Position)> = Vec::new();
    // For each open brace, whether it began a `${..}`. The lexer must be told when text resumes.
    let mut braces = Vec::new();
    for (token, position) in lexer.take(source.len()).take_while(|(token, _)| *token != Token::EOF)
    {
        if token == Token::LeftBrace {
            braces.push(matches!(tokens.last(), Some((Token::InterpolatedString(_), _))));
        } else if token == Token::RightBrace && braces.pop() == Some(true) {
            control.borrow_mut().is_within_text = true;
        }
        tokens.push((token, position));
    }
    tokens.push((Token::EOF, Position::NONE));
    tokens
}
