//! A script as a list of tokens, in which to look for the cause of an error.

use rhai::{Position, Token};

use crate::pilot::engine;

/// Tokens are named by their index. One past either end reads as the end of the script.
pub(super) struct Source<'a> {
    lines: Vec<&'a str>,
    tokens: Vec<(Token, Position)>,
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { lines: text.lines().collect(), tokens: engine::tokens(text) }
    }

    /// The index of the end of the script.
    pub(super) fn end(&self) -> usize {
        self.tokens.len() - 1
    }

    pub(super) fn token(&self, index: usize) -> &Token {
        self.tokens.get(index).map_or(&Token::EOF, |(token, _)| token)
    }

    pub(super) fn before(&self, index: usize) -> &Token {
        self.token(index.wrapping_sub(1))
    }

    /// The end of the script is placed at its last token.
    pub(super) fn position(&self, index: usize) -> Position {
        self.tokens[index.min(self.end().saturating_sub(1))].1
    }

    pub(super) fn line(&self, index: usize) -> usize {
        self.position(index).line().unwrap_or(1)
    }

    /// The first token that is not before `position`.
    pub(super) fn index_at(&self, position: Position) -> usize {
        let place = |it: Position| (it.line(), it.position());
        let found = (0..self.end()).find(|&index| place(self.position(index)) >= place(position));
        found.filter(|_| !position.is_none()).unwrap_or(self.end())
    }

    /// Empty unless the token is a name, or a word or sign that Rhai has reserved.
    pub(super) fn word(&self, index: usize) -> &str {
        match self.token(index) {
            Token::Identifier(word) | Token::Reserved(word) => word,
            _ => "",
        }
    }

    /// As it was typed, even if it began no token that makes sense.
    pub(super) fn first_char(&self, index: usize) -> Option<char> {
        let column = self.position(index).position()?.checked_sub(1)?;
        self.line_text(index).chars().nth(column)
    }

    /// The first token of the line that this one is on.
    pub(super) fn line_start(&self, index: usize) -> usize {
        let line = self.line(index);
        (0..=index).rev().take_while(|&other| self.line(other) == line).last().unwrap_or(index)
    }

    pub(super) fn starts_line(&self, index: usize) -> bool {
        index == 0 || self.line(index - 1) < self.line(index)
    }

    /// As it was typed, with any comment.
    pub(super) fn line_text(&self, index: usize) -> &str {
        self.lines.get(self.line(index) - 1).unwrap_or(&"")
    }

    pub(super) fn ends_line(&self, index: usize) -> bool {
        index + 1 >= self.end() || self.line(index + 1) > self.line(index)
    }

    /// Of the line that the token is on.
    pub(super) fn indent(&self, index: usize) -> usize {
        self.position(self.line_start(index)).position().unwrap_or(0)
    }

    /// The brackets of any kind that are open before this token, the innermost last.
    pub(super) fn open_brackets(&self, index: usize) -> Vec<usize> {
        let mut open = Vec::new();
        for earlier in 0..index {
            match self.token(earlier) {
                Token::LeftBrace | Token::MapStart | Token::LeftParen | Token::LeftBracket => {
                    open.push(earlier)
                }
                Token::RightBrace | Token::RightParen | Token::RightBracket => _ = open.pop(),
                _ => {}
            }
        }
        open
    }

    pub(super) fn is_in_function(&self, index: usize) -> bool {
        self.open_brackets(index)
            .first()
            .is_some_and(|&open| *self.token(self.line_start(open)) == Token::Fn)
    }

    /// Whether the block that `made` is in has ended before `later`.
    pub(super) fn has_left_block_of(&self, made: usize, later: usize) -> bool {
        let is_counter = *self.before(made) == Token::For;
        is_counter
            || self
                .open_brackets(made)
                .pop()
                .is_some_and(|block| !self.open_brackets(later).contains(&block))
    }

    /// Where `name` is made by `let`, `const` or `for`.
    pub(super) fn declaration(&self, name: &str) -> Option<usize> {
        let declares = |index| matches!(self.before(index), Token::Let | Token::Const | Token::For);
        (0..self.end()).find(|&index| self.word(index) == name && declares(index))
    }
}
