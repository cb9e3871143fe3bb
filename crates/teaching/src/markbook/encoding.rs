//! The text of a sheet that Excel saved as plain CSV, which is in the computer's own code page.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use encoding_rs::{Encoding, UTF_8};

/// A tie goes to the first.
const CODE_PAGES: &str = "windows-1252 macintosh windows-1250 windows-1251 windows-1253 \
    windows-1254 windows-1255 windows-1256 windows-1257 windows-874 shift_jis gbk big5 euc-kr";

/// A file does not say what its code page is, so this takes the one that spells most words of the
/// known `names`. `None` if none does, since a guess could garble what the teacher typed.
pub(super) fn decode<'a, 'n>(
    bytes: &'a [u8],
    names: impl Iterator<Item = &'n str>,
) -> Option<Cow<'a, str>> {
    if let (text, _, false) = UTF_8.decode(bytes) {
        return Some(text);
    }
    let words: BTreeSet<_> =
        names.flat_map(str::split_whitespace).filter(|word| !word.is_ascii()).collect();
    let reading = |label: &str| {
        let encoding = Encoding::for_label(label.as_bytes())?;
        let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
        let spelled = words.iter().filter(|&&word| text.contains(word)).count();
        (spelled > 0).then_some((spelled, text))
    };
    let readings = CODE_PAGES.split(' ').filter_map(reading);
    readings.min_by_key(|(spelled, _)| Reverse(*spelled)).map(|(_, text)| text)
}

/// Whether `cell` is still `written`, but for a `?` in place of letters that the code page lacks.
pub(super) fn is_unchanged(cell: &str, written: &str) -> bool {
    let is_same = |(now, was): (char, char)| now == was || now == '?' && !was.is_ascii();
    cell.chars().count() == written.chars().count()
        && cell.chars().zip(written.chars()).all(is_same)
}
