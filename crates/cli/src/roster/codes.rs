//! `escape roster codes`.

use escape_pages::public_url::PublicUrlFlag;
use escape_store::{Member, Who};
use escape_teaching::export::Kind;
use escape_teaching::{Operation, Records, slips};

use crate::output::{note, say_table};
use crate::sheet::SheetFlags;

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
    pub(super) fn run(self, mut records: Records) -> anyhow::Result<()> {
        let roster = records.store.roster(&self.name)?;
        let kind = if self.wants_slips() { Kind::Slips } else { Kind::Codes };
        self.sheet.check(kind, &records.data)?;
        let members = match self.replace.clone().map(Who::Called) {
            Some(student) => {
                let done = records
                    .carry_out(Operation::ReplaceCode { roster: roster.name.clone(), student })?;
                note(done.words);
                Vec::from_iter(done.student)
            }
            None => roster.members.clone(),
        };
        let rows = members.iter().map(|Member { person, code, screen_name, .. }| {
            [person.id().to_owned(), person.name(), code.clone(), screen_name.to_string()]
        });
        if self.wants_slips() {
            let page = slips(&roster, &members, self.public_url.url());
            self.sheet.write(kind, &records.data, page.as_bytes())
        } else if self.csv || self.sheet.are_given() {
            let csv = self.sheet.separator().csv(["id", "name", "code", "screen_name"], rows)?;
            self.sheet.write(kind, &records.data, &csv)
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
