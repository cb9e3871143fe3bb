//! An exercise's text and hints: paragraphs, with code indented by four spaces.

use escape_pages::exercises::Block;

const INDENT: &str = "    ";

pub(crate) fn blocks(text: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    let mut is_after_gap = true;
    for line in text.replace('\t', INDENT).lines().map(str::trim_end) {
        let code = line.strip_prefix(INDENT);
        match blocks.last_mut().filter(|last| !is_after_gap && last.is_code == code.is_some()) {
            _ if line.is_empty() => {}
            Some(last) => last
                .text
                .extend([if last.is_code { "\n" } else { " " }, code.unwrap_or(line.trim_start())]),
            None => blocks.push(Block {
                is_code: code.is_some(),
                text: code.unwrap_or(line.trim_start()).into(),
            }),
        }
        is_after_gap = line.is_empty();
    }
    blocks
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_paragraph_is_joined_and_code_keeps_its_lines() {
        let blocks = super::blocks("\nOne\ntwo.\n    if a {\n\t\tb\n\nThree.  \n\nFour.");
        let blocks: Vec<_> = blocks.iter().map(|it| (it.is_code, &*it.text)).collect();
        assert_eq!(
            blocks,
            [(false, "One two."), (true, "if a {\n    b"), (false, "Three."), (false, "Four.")]
        );
    }
}
