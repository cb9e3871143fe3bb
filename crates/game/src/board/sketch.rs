//! A board while it is being drawn, when it may not be playable yet.

use std::fmt;

use super::{Features, Header, parse};
use crate::Fault;
use crate::text::Decoded;

/// A board file's grid and features, unchecked. It prints as a file with a true header.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sketch {
    /// The grid, as it was typed.
    pub lines: Vec<String>,
    /// The digits that mark portals.
    pub portals: String,
    /// How many keys (`$`) open the X; 0 where `$` is only a drawing.
    pub keys_needed: u8,
}

impl Sketch {
    /// Reads a board file, which need have nothing right but its header.
    pub fn read(bytes: &[u8]) -> Result<Self, Fault> {
        let file = Decoded::new(bytes)?;
        let (_, header, lines) = parse::split(&file)?;
        let Features { portals, keys } = header.features;
        let lines = lines.into_iter().map(|(_, line)| line.to_owned()).collect();
        let mut sketch = Self { lines, portals, keys_needed: 0 };
        let all = u8::try_from(sketch.count(parse::KEY)).unwrap_or(u8::MAX);
        sketch.keys_needed = keys.map_or(0, |needed| needed.parse().unwrap_or(all));
        Ok(sketch)
    }

    fn count(&self, marker: char) -> usize {
        self.lines.iter().map(|line| line.matches(marker).count()).sum()
    }
}

impl fmt::Display for Sketch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = Header {
            rows: self.lines.len(),
            cols: self.lines.iter().map(|line| parse::visible(line).count()).max().unwrap_or(0),
            spawns: Some(self.count('Z')).filter(|&spots| spots > 0).unwrap_or(self.count('z')),
            features: Features::new(&self.portals, self.keys_needed),
        };
        writeln!(f, "{header}")?;
        self.lines.iter().try_for_each(|line| writeln!(f, "{line}"))
    }
}
