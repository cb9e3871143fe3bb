//! Keeps the `.d.ts` files, by which the pages are type-checked, true to the Rust types.

use std::collections::BTreeMap;

use ts_rs::{Config, TS, TypeVisitor};

use crate::messages::{Hello, Offer, ToPage};
use crate::teacher;
use crate::workshop::Request;

const HEADING: &str = "\
// Made from the types in crates/pages/src. After changing those, make it again with
//     UPDATE_TYPES=1 cargo test -p escape-pages typescript
";
const UNDERIVED: &str = "
export type Cell = [number, number];

export type Command = \"N\" | \"E\" | \"S\" | \"W\" | \"stop\" | \"fire\" | \"warp\";
";

/// Each type's declaration, by name.
#[derive(Default)]
struct Declarations(BTreeMap<String, String>);

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        let is_ours = T::output_path().is_some();
        if is_ours && !self.0.contains_key(&T::ident(&config)) {
            let docs = T::docs().unwrap_or_default();
            self.0.insert(T::ident(&config), format!("\n{docs}export {}\n", T::decl(&config)));
            T::visit_dependencies(self);
        }
    }
}

#[test]
fn the_pages_types_are_those_of_the_messages() {
    let mut declarations = Declarations::default();
    declarations.visit::<Hello>();
    declarations.visit::<Offer>();
    declarations.visit::<Request>();
    declarations.visit::<ToPage>();
    check("messages.d.ts", UNDERIVED, declarations);
}

#[test]
fn the_teachers_types_are_those_of_the_views() {
    let mut declarations = Declarations::default();
    declarations.visit::<teacher::Status>();
    declarations.visit::<teacher::Answer>();
    declarations.visit::<teacher::Catalogue>();
    declarations.visit::<teacher::Classes>();
    declarations.visit::<teacher::Change>();
    declarations.visit::<teacher::Preview>();
    declarations.visit::<teacher::Work>();
    declarations.visit::<teacher::Exhibit>();
    declarations.visit::<teacher::Progress>();
    declarations.visit::<teacher::LatestAttempt>();
    declarations.visit::<teacher::ExerciseText>();
    declarations.visit::<teacher::Marks>();
    declarations.visit::<teacher::Results>();
    declarations.visit::<teacher::StoredLesson>();
    declarations.visit::<teacher::Seat>();
    declarations.visit::<teacher::Term>();
    declarations.visit::<teacher::Backup>();
    declarations.visit::<teacher::Files>();
    declarations.visit::<teacher::Upload>();
    check("teacher/views.d.ts", "", declarations);
}

fn check(file: &str, underived: &str, declarations: Declarations) {
    let path = format!("{}/web/{file}", env!("CARGO_MANIFEST_DIR"));
    let text = format!("{HEADING}{underived}{}", declarations.0.into_values().collect::<String>());
    let text: String = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
    if std::env::var_os("UPDATE_TYPES").is_some() {
        std::fs::write(&path, &text).unwrap();
    }
    let committed = std::fs::read_to_string(&path).unwrap();
    assert!(committed == text, "{path} is stale; its first lines say how to renew it");
}
