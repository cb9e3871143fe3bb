//! Who may use the page: a browser on this computer that asked for it by its own address, and has
//! its key.

use axum::http::{HeaderMap, header};
use escape_store::new_code;
use subtle::ConstantTimeEq;

/// Only a proxy sends these.
const PROXY_HEADERS: [&str; 6] =
    ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"];

pub(super) struct Guard {
    port: u16,
    /// A new one for each run, so that a tab left open gives nothing to whoever has the port next.
    key: String,
}

impl Guard {
    pub(super) fn new(port: u16) -> Self {
        Self { port, key: new_code::<32>() }
    }

    /// A browser never sends what comes after the `#`.
    pub(super) fn url(&self) -> String {
        format!("http://127.0.0.1:{}/#key={}", self.port, self.key)
    }

    /// Refuses a proxy, a name that was pointed at loopback, and another site's page.
    pub(super) fn is_direct(&self, headers: &HeaderMap) -> bool {
        let mut hosts = headers.get_all(header::HOST).iter();
        let (Some(host), None) = (hosts.next(), hosts.next()) else { return false };
        let is_ours = |name: &str| host == &format!("{name}:{}", self.port);
        let own_origin = [b"http://", host.as_bytes()].concat();
        (is_ours("127.0.0.1") || is_ours("localhost"))
            && headers.get_all(header::ORIGIN).iter().all(|origin| origin.as_bytes() == own_origin)
            && !PROXY_HEADERS.iter().any(|name| headers.contains_key(*name))
    }

    /// The key is no cookie, since a browser would send that to the students' port too.
    pub(super) fn has_key(&self, headers: &HeaderMap) -> bool {
        let given = headers.get(header::AUTHORIZATION).map(|value| value.as_bytes());
        let key = given.and_then(|value| value.strip_prefix(b"Bearer "));
        key.is_some_and(|key| key.ct_eq(self.key.as_bytes()).into())
    }
}
