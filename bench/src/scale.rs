//! How much longer a teacher's commands take for ten times the students.

use std::fs;
use std::process::Command;
use std::time::Instant;

use anyhow::ensure;
use tempfile::TempDir;

use crate::process::beside_us;
use crate::spread::{Runs, Spread, in_turn};

/// The second is the most that a roster holds.
const SIZES: [usize; 2] = [200, 2000];
/// One race each, so that playing does not hide the rest.
const JOBS: [(&str, &str); 2] = [
    ("Printing slips", "roster codes school --slips"),
    ("Marking", "grade work --roster school --games 1 --seed 1 --out marks"),
];

pub(crate) fn run(Runs { runs }: Runs) -> anyhow::Result<()> {
    let [few, many] = SIZES;
    println!("| Job | {few} students, s | {many}, s | Times as long |\n|---|---|---|---|");
    for (job, arguments) in JOBS {
        let all = in_turn(&SIZES, runs, |&students| escape(&school(students)?, arguments))?;
        let [few, many] = [0, 1].map(|nth| Spread::of(all[nth].clone()).median());
        let growth = Spread::of_ratios(&all[1], &all[0], |&seconds| seconds);
        println!("| {job} | {few:.3} | {many:.3} | {growth:.1} |");
    }
    Ok(())
}

/// A roster in which many share a first name, and a pilot from each student.
fn school(students: usize) -> anyhow::Result<TempDir> {
    let folder = tempfile::tempdir()?;
    let work = folder.path().join("work");
    fs::create_dir(&work)?;
    let mut list = "name,id\n".to_owned();
    let letters = |number: usize| -> String {
        number.to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect()
    };
    for student in 0..students {
        let name = format!("Given{} Family{}", letters(student % 50), letters(student));
        list += &format!("{name},{}\n", 10_000 + student);
        fs::write(work.join(format!("{name}.rhai")), format!("let mine = {student};\n\"E\""))?;
    }
    fs::write(folder.path().join("list.csv"), list)?;
    escape(&folder, "roster import school list.csv")?;
    Ok(folder)
}

/// Gives the seconds that it took.
fn escape(folder: &TempDir, arguments: &str) -> anyhow::Result<f64> {
    let mut command = Command::new(beside_us("escape")?);
    command.args(arguments.split(' ')).args(["--data", "data"]).current_dir(folder);
    let began = Instant::now();
    let output = command.output()?;
    ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok(began.elapsed().as_secs_f64())
}
