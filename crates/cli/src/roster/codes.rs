//! `escape roster codes`.

use std::path::Path;

use escape_pages::public_url::{PublicUrl, PublicUrlFlag};
use escape_store::{Member, Store};

use crate::out_file::Kind;
use crate::output::{note, say_table};
use crate::sheet::SheetFlags;

const SLIPS_PAGE: &str = include_str!("slips.html");

/// Shows each student's personal code, or writes slips to print and cut
#[derive(clap::Args)]
#[command(after_help = "Examples:
  escape roster codes period3
  escape roster codes period3 --out slips.html
  escape roster codes period3 --out codes.csv
  escape roster codes period3 --replace \"Ada Quill\"")]
pub(super) struct Codes {
    /// The roster
    name: String,
    /// Write CSV, with the columns id, name, code and screen_name
    #[arg(long)]
    csv: bool,
    /// Write a page of slips, as an --out that ends in .html does too
    #[arg(long, alias = "html", conflicts_with_all = ["csv", "separator"])]
    slips: bool,
    /// Give this student a new code in place of a lost one, and show only theirs
    #[arg(long, value_name = "STUDENT")]
    replace: Option<String>,
    #[command(flatten)]
    public_url: PublicUrlFlag,
    #[command(flatten)]
    sheet: SheetFlags,
}

impl Codes {
    pub(super) fn run(self, store: &Store, data: &Path) -> anyhow::Result<()> {
        let roster = store.roster(&self.name)?;
        let kind = if self.wants_slips() { Kind::Slips } else { Kind::Codes };
        self.sheet.check(kind, data)?;
        let members = match &self.replace {
            Some(student) => {
                let member = store.replace_code(&self.name, student)?;
                note(format!("The old code of {} no longer works.", member.person.label()));
                vec![member]
            }
            None => roster.members.clone(),
        };
        let rows = members.iter().map(|Member { person, code, screen_name, .. }| {
            [person.id().to_owned(), person.name(), code.clone(), screen_name.to_string()]
        });
        if self.wants_slips() {
            let url = self.public_url.url();
            let slips =
                members.iter().map(|member| slip(&roster.name, member, &roster.members, url));
            self.sheet.write(
                kind,
                data,
                SLIPS_PAGE.replace("<!-- slips -->\n", &slips.collect::<String>()).as_bytes(),
            )
        } else if self.csv || self.sheet.are_given() {
            self.sheet.write(
                kind,
                data,
                &self.sheet.csv(["id", "name", "code", "screen_name"], rows)?,
            )
        } else {
            say_table(["id", "name", "code", "on screen"], 4, rows)
        }
    }

    fn wants_slips(&self) -> bool {
        let extension = self.sheet.out.as_ref().and_then(|path| path.extension());
        let is_page = extension.is_some_and(|it| it.eq_ignore_ascii_case("html") || it == "htm");
        self.slips || is_page && !self.csv
    }
}

/// Slips get dropped, so one has an id only where it takes that to tell namesakes apart.
fn slip(roster: &str, member: &Member, everyone: &[Member], url: Option<&PublicUrl>) -> String {
    let name = member.person.name();
    let has_namesake = everyone.iter().filter(|other| other.person.name() == name).count() > 1;
    let name = if has_namesake { member.person.label() } else { name };
    let place = url.map(|url| format!(" at <b>{}</b>", escaped(&url.to_string())));
    format!(
        "<section>\n<p>Escape! · {}</p>\n<h2>{}</h2>\n<code>{}</code>\n\
         <p>Type this code to join{}, and keep it to yourself. On screen you are <b>{}</b>.</p>\n\
         </section>\n",
        escaped(roster),
        escaped(&name),
        escaped(&member.code),
        place.unwrap_or_default(),
        escaped(&member.screen_name),
    )
}

/// For the inside of an element.
fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
