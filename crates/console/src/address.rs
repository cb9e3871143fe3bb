//! Choosing the address that students are shown.

use escape_protocol::Text;
use escape_protocol::control::{AddressReport, Op};

use crate::confirmation::Confirmation;
use crate::picker::{Picked, Picker};
use crate::{Console, Remote};

impl<R: Remote> Console<'_, R> {
    pub(crate) async fn choose_address(&mut self) -> anyhow::Result<()> {
        let report = &self.class.report;
        if report.addresses.is_empty() {
            self.class.refuse("this server is too old to change its address");
            return Ok(());
        }
        let line = |AddressReport { host, about, .. }: &AddressReport| {
            (format!("{:15}  {about}", &**host), Some(host.clone()))
        };
        let automatic = ("(Let the server choose)".to_owned(), None);
        let choices = report.addresses.iter().map(line).chain([automatic]);
        let picker = Picker::new("The address for students: pick one, or type a name", choices)
            .beginning_with_no_change(&format!("Keep {}", report.host));
        let host = match self.pick(picker).await? {
            Picked::Item(host) => host,
            Picked::Typed(host) => {
                let op = Op::Address { host: Some(Text::from(&host)) };
                return self.carry_out_if_sure(unlisted(&host), op).await;
            }
            Picked::Nothing => return Ok(()),
        };
        self.carry_out(Op::Address { host }).await
    }
}

/// Any word would pass for a host name, so one that was typed by mistake must not reach the screens.
fn unlisted(host: &str) -> Confirmation {
    let text = format!(
        "\"{host}\" is not in the list. Students can join by it only if the network knows this \
         machine by that name."
    );
    Confirmation::new("Show this address?", text, "Keep the address", "Show it on every screen")
}
