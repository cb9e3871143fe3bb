//! The bots that students start from.

/// The Python bot that `escape bot new` writes.
pub const STARTER_BOT: &str = include_str!("../starter/bot.py");
/// The pilot that `escape bot new` writes.
pub const STARTER_PILOT: &str = include_str!("../starter/pilot.rhai");

/// A language that has a starter, and whose programs can be marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Language {
    /// Python 3.
    Python,
    /// C++17.
    Cpp,
    /// Java 11 or later.
    Java,
}

impl Language {
    /// A whole bot in one file, which needs no library.
    pub fn starter(self) -> &'static str {
        match self {
            Self::Python => STARTER_BOT,
            Self::Cpp => include_str!("../starter/bot.cpp"),
            Self::Java => include_str!("../starter/Bot.java"),
        }
    }

    /// What the starter's file is called.
    pub fn starter_file(self) -> &'static str {
        match self {
            Self::Python => "bot.py",
            Self::Cpp => "bot.cpp",
            Self::Java => "Bot.java",
        }
    }
}
