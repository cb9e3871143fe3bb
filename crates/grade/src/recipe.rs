//! The files and commands that make a program of a project, in each language.

use std::collections::BTreeSet;
use std::path::Path;

use escape_arena::Language;

use crate::java;
use crate::project::Project;
use crate::sandbox::Limits;
use crate::source::Source;

const RUNNING: Limits = Limits { mebibytes: 512, processes: 16, may_write: false };
/// Java reserves far more than it uses, and has threads of its own. Its heap is bounded by a flag.
const RUNNING_JAVA: Limits = Limits { mebibytes: 1024, processes: 48, may_write: false };
const JAVA_FLAGS: [&str; 6] = [
    "-Xmx256m",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:CompressedClassSpaceSize=64m",
    "-XX:ReservedCodeCacheSize=32m",
];
/// In the order that they are tried, by the names that the oldest compilers know.
const CPP_STANDARDS: [&str; 3] = ["gnu++2a", "gnu++17", "gnu++2b"];
/// No student's file has this name, since [`crate::project::safe_path`] allows no `~`.
const OURS: &str = "escape~built";
const MAX_FOLDERS: usize = 64;

/// The commands are run in the folder that the files are written to.
pub(crate) struct Recipe {
    pub(crate) files: Vec<(String, Vec<u8>)>,
    /// The first that succeeds will do.
    pub(crate) builds: Vec<Vec<String>>,
    pub(crate) run: Vec<String>,
    pub(crate) limits: Limits,
}

fn words(line: &str) -> Vec<String> {
    line.split(' ').map(String::from).collect()
}

impl Recipe {
    pub(crate) fn new(language: Language, project: &Project, start: &Source) -> Self {
        let own: Vec<_> =
            project.sources.iter().filter(|source| source.kind == start.kind).collect();
        let mut recipe = match language {
            Language::Python => python(&own, start),
            Language::Cpp => cpp(project, &own, start),
            Language::Java => java(project, &own, start),
        };
        recipe.files.extend(project.data.iter().cloned());
        recipe.builds.dedup();
        recipe
    }
}

fn python(own: &[&Source], start: &Source) -> Recipe {
    let python = if cfg!(windows) { "python" } else { "python3" };
    // Without a line that names its encoding, a stray byte is nearly always in a comment.
    let bytes = |source: &Source| {
        let is_declared = source.text.lines().take(2).any(|line| line.contains("coding"));
        if is_declared { source.bytes.clone() } else { source.text.clone().into_bytes() }
    };
    let mut files: Vec<_> = own.iter().map(|source| (source.path.clone(), bytes(source))).collect();
    let is_in_package = start.tokens().windows(2).any(|pair| pair == ["from", "."]);
    let mut script = start.path.clone();
    if !start.folder().is_empty() {
        // It finds what is beside it, and what is in any folder above.
        script = format!("{OURS}.py");
        let run = match is_in_package {
            true => {
                format!("run_module(\"{}\"", start.path.trim_end_matches(".py").replace('/', "."))
            }
            false => format!("run_path(\"{}\"", start.path),
        };
        let folders: Vec<_> = Path::new(start.folder())
            .ancestors()
            .map(|it| format!("\"./{}\"", it.display()))
            .collect();
        let text = format!(
            "import runpy, sys\nsys.path[:1] = [{}]\nrunpy.{run}, run_name=\"__main__\")\n",
            folders.join(", ")
        );
        files.push((script.clone(), text.into()));
    }
    // Isolated, so that a student's `random.py` cannot stand in for the library's.
    let build = [words(&format!("{python} -I -m py_compile")), vec![start.path.clone()]].concat();
    Recipe {
        files,
        builds: vec![build],
        run: vec![python.into(), "-B".into(), script],
        limits: RUNNING,
    }
}

/// All the `parts`, and then fewer, since a project may hold an old copy of some of them.
fn selections<'a>(start: &'a Source, parts: &[&'a Source]) -> [Vec<&'a Source>; 3] {
    let beside = parts.iter().copied().filter(|part| part.folder() == start.folder());
    [[&[start], parts].concat(), std::iter::once(start).chain(beside).collect(), vec![start]]
}

fn cpp(project: &Project, own: &[&Source], start: &Source) -> Recipe {
    let is_part = |it: &&Source| {
        !it.is_header() && !it.runs_something() && !project.is_included(it) && it.path != start.path
    };
    let parts: Vec<_> = own.iter().copied().filter(is_part).collect();
    let above = |source: &&Source| {
        Path::new(source.folder())
            .ancestors()
            .map(|it| format!("./{}", it.display()))
            .collect::<Vec<_>>()
    };
    let folders: BTreeSet<_> = own.iter().flat_map(above).collect();
    let build = |standard: &str, sources: &[&Source]| {
        let mut build =
            words(&format!("g++ -std={standard} -O2 -w -fmax-errors=3 -pthread -o {OURS}.exe"));
        // After the system's own, so that a student's `math.h` does not hide it.
        build.extend(
            folders
                .iter()
                .take(MAX_FOLDERS)
                .flat_map(|folder| ["-idirafter".into(), folder.clone()]),
        );
        build.extend(sources.iter().map(|source| source.path.clone()));
        build
    };
    let selections = selections(start, &parts);
    let mut builds: Vec<_> =
        selections.iter().map(|sources| build(CPP_STANDARDS[0], sources)).collect();
    builds.extend(CPP_STANDARDS[1..].iter().map(|standard| build(standard, &selections[0])));
    // One compiler's headers bring in others that another's do not.
    builds
        .push([build(CPP_STANDARDS[0], &selections[0]), words("-include bits/stdc++.h")].concat());
    Recipe {
        files: own.iter().map(|source| (source.path.clone(), source.bytes.clone())).collect(),
        builds,
        run: vec![if cfg!(windows) { format!("{OURS}.exe") } else { format!("./{OURS}.exe") }],
        limits: RUNNING,
    }
}

fn java(project: &Project, own: &[&Source], start: &Source) -> Recipe {
    // Java wants a file to be named after its public type, whatever a platform has called it.
    let path = |source: &Source| {
        let public = java::outer_types(&source.tokens())
            .into_iter()
            .find(|&(name, is_public)| is_public && java::is_a_name(name));
        let nth = own.iter().position(|other| other.path == source.path).unwrap_or_default();
        format!(
            "{OURS}/{nth}/{}",
            public.map_or(source.name().into(), |(name, _)| format!("{name}.java"))
        )
    };
    let own_types = java::outer_types(&start.tokens());
    let is_part = |it: &&Source| {
        let is_copy = java::outer_types(&it.tokens())
            .iter()
            .any(|(name, _)| own_types.iter().any(|(own, _)| own == name));
        it.path != start.path && !is_copy && !it.is_a_test() && it.name() != "module-info.java"
    };
    let parts: Vec<_> = own.iter().copied().filter(is_part).collect();
    // The usual encoding on Windows is not UTF-8, and this one takes any byte.
    let is_utf8 = own.iter().all(|source| str::from_utf8(&source.bytes).is_ok());
    let build = |sources: Vec<&Source>| {
        let flags = JAVA_FLAGS.map(|flag| format!("-J{flag}")).join(" ");
        let encoding = if is_utf8 { "UTF-8" } else { "ISO-8859-1" };
        let mut build =
            words(&format!("javac {flags} -encoding {encoding} -nowarn -proc:none -d {OURS}"));
        build.extend(sources.into_iter().map(path));
        build
    };
    // A resource is found from a folder above it, and each kind of project has its own.
    let above = project.data.iter().flat_map(|(path, _)| Path::new(path).ancestors().skip(1));
    let folders: BTreeSet<_> = above.map(|it| format!("./{}", it.display())).collect();
    let class_path: Vec<_> = [OURS.into()].into_iter().chain(folders).take(MAX_FOLDERS).collect();
    let class_path = class_path.join(if cfg!(windows) { ";" } else { ":" });
    let class =
        java::main_class(&start.tokens()).unwrap_or_else(|| start.name().replace(".java", ""));
    Recipe {
        files: own.iter().map(|source| (path(source), source.bytes.clone())).collect(),
        builds: selections(start, &parts).map(build).into(),
        run: [words(&format!("java {} -cp", JAVA_FLAGS.join(" "))), vec![class_path, class]]
            .concat(),
        limits: RUNNING_JAVA,
    }
}
