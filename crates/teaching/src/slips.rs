//! A page of personal codes, to print and cut.

use std::collections::BTreeMap;

use escape_pages::public_url::PublicUrl;
use escape_store::{Member, Roster};
use html_escape::encode_text;

/// For some of the roster's `members`.
pub fn slips(roster: &Roster, members: &[Member], url: Option<&PublicUrl>) -> String {
    let mut bearers = BTreeMap::<String, usize>::new();
    for member in &roster.members {
        *bearers.entry(member.person.name()).or_default() += 1;
    }
    let place = url.map(|url| format!(" at <b>{}</b>", encode_text(&url.to_string())));
    let slip = |Member { person, code, screen_name, .. }: &Member| {
        // Slips get dropped, so one has an id only where it takes that to tell namesakes apart.
        let has_namesake = bearers.get(&person.name()) > Some(&1);
        let name = if has_namesake { person.label() } else { person.name() };
        format!(
            "<section>\n<p>Escape! · {}</p>\n<h2>{}</h2>\n<code>{}</code>\n\
             <p>Type this code to join{}, and keep it to yourself. On screen you are <b>{}</b>.</p>\n\
             </section>\n",
            encode_text(&roster.name),
            encode_text(&name),
            encode_text(code),
            place.as_deref().unwrap_or_default(),
            encode_text(&**screen_name),
        )
    };
    let slips: String = members.iter().map(slip).collect();
    include_str!("slips.html").replace("<!-- slips -->\n", &slips)
}
