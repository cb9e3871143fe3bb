//! The bots that students start from.

use std::sync::LazyLock;

use crate::Helper;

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
        static CPP: LazyLock<String> =
            LazyLock::new(|| whole_cpp(include_str!("../starter/bot.cpp")));
        static JAVA: LazyLock<String> =
            LazyLock::new(|| whole_java(include_str!("../starter/Bot.java")));
        match self {
            Self::Python => STARTER_BOT,
            Self::Cpp => &CPP,
            Self::Java => &JAVA,
        }
    }

    /// A bot that stands still, with a pilot's names but for those that it `lacks`. `task` is put at
    /// the top, as a comment.
    pub fn exercise_starter(self, task: &str, lacks: &[Helper]) -> String {
        let (comment, source) = match self {
            Self::Python => ("#", include_str!("../starter/exercise.py").into()),
            Self::Cpp => ("//", whole_cpp(include_str!("../starter/exercise.cpp"))),
            Self::Java => (
                "//",
                whole_java(
                    &include_str!("../starter/Exercise.java")
                        .replace("class Exercise", "class Bot"),
                ),
            ),
        };
        // `way_to` and `steps_left` call `steps_between`, so without it they go too.
        let is_kept = |name: &str| {
            lacks.iter().all(|helper| ![name, Helper::StepsBetween.name()].contains(&helper.name()))
        };
        let mut text = commented(task, comment) + "\n";
        let mut is_on = true;
        for line in source.lines() {
            match line.trim_start().strip_prefix(comment).map(str::trim_start) {
                Some("end") => is_on = true,
                Some(mark) if let Some(name) = mark.strip_prefix("begin ") => is_on = is_kept(name),
                _ if is_on => text.extend([line, "\n"]),
                _ => {}
            }
        }
        text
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

/// A backslash would join two lines in C++, and may begin an escape even in a comment in Java.
fn commented(text: &str, comment: &str) -> String {
    let line =
        |line: &str| format!("{comment} {}", line.replace('\\', "/")).trim_end().to_owned() + "\n";
    text.lines().map(line).collect()
}

/// A student gets one file, with what the two C++ starters share.
fn whole_cpp(source: &str) -> String {
    source.replace("#include \"common.inc\"\n", include_str!("../starter/common.inc"))
}

/// The same for Java, where each shared class takes the place of a comment that names its file.
fn whole_java(source: &str) -> String {
    let shared = [
        ("Cell", include_str!("../starter/Cell.java")),
        ("Json", include_str!("../starter/Json.java")),
        ("JsonReader", include_str!("../starter/JsonReader.java")),
    ];
    shared.into_iter().fold(source.to_owned(), |source, (name, file)| {
        let lines = file.lines().skip_while(|line| line.is_empty() || line.starts_with("import "));
        let class: String =
            lines.map(|line| format!("{}\n", format!("    {line}").trim_end())).collect();
        source.replace(
            &format!("    // {name}.java\n"),
            &class.replace("final class", "static final class"),
        )
    })
}
