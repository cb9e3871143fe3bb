//! The address at which a proxy serves the pages.

use std::fmt;
use std::str::FromStr;

use escape_protocol::Address;

/// A scheme, a host and perhaps a port, written as a browser writes a page's origin.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

/// Why some text is no [`PublicUrl`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum PublicUrlError {
    /// It lacks the scheme or the host.
    #[error("write the address that browsers open, such as https://escape.school.example")]
    Malformed,
    /// Something follows the host and port.
    #[error(
        "the pages cannot be served under a path; give them a host name or a port of their own"
    )]
    HasPath,
}

impl FromStr for PublicUrl {
    type Err = PublicUrlError;

    fn from_str(text: &str) -> Result<Self, PublicUrlError> {
        let text = text.trim().trim_end_matches('/').to_ascii_lowercase();
        let (scheme, rest) = text.split_once("://").ok_or(PublicUrlError::Malformed)?;
        let address = Address::from_typed(&text).map_err(|_| PublicUrlError::Malformed)?;
        if rest.contains(['/', '?', '#']) {
            return Err(PublicUrlError::HasPath);
        } else if !address.host.is_ascii() {
            return Err(PublicUrlError::Malformed);
        }
        let whole = format!("{scheme}://{address}");
        let implied_port = if scheme == "https" { ":443" } else { ":80" };
        Ok(Self(whole.strip_suffix(implied_port).unwrap_or(&whole).to_owned()))
    }
}

impl PublicUrl {
    /// Whether the proxy encrypts.
    pub fn is_https(&self) -> bool {
        self.0.starts_with("https:")
    }
}

impl fmt::Display for PublicUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// `--public-url`, for every command that shows the pages' address.
#[derive(Clone, Debug, clap::Args)]
pub struct PublicUrlFlag {
    /// Where a proxy serves the pages, such as https://escape.school.example
    #[arg(long, value_name = "URL", env = "ESCAPE_PUBLIC_URL", value_parser = unless_empty)]
    #[arg(default_value = "", hide_default_value = true)]
    // The full path keeps clap from taking the `Option` for its own, so that the parser can give it.
    public_url: std::option::Option<PublicUrl>,
}

/// A compose file sets a variable to nothing to leave it unset.
fn unless_empty(text: &str) -> Result<Option<PublicUrl>, PublicUrlError> {
    (!text.is_empty()).then(|| text.parse()).transpose()
}

impl PublicUrlFlag {
    /// `None` if it was not given.
    pub fn url(&self) -> Option<&PublicUrl> {
        self.public_url.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_written_as_a_browser_writes_an_origin() {
        for (typed, origin) in [
            (" HTTPS://Play.Example/ ", "https://play.example"),
            ("https://play.example:443", "https://play.example"),
            ("https://play.example:8443", "https://play.example:8443"),
            ("http://play.example:443", "http://play.example:443"),
            ("http://[2001:db8::1]:80", "http://[2001:db8::1]"),
        ] {
            assert_eq!(typed.parse::<PublicUrl>().unwrap().to_string(), origin);
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_reason() {
        assert_eq!("https://a.example/escape".parse::<PublicUrl>(), Err(PublicUrlError::HasPath));
        for typed in ["play.example", "ftp://a", "https://", "https://u@a", "https://a b", "null"] {
            assert_eq!(typed.parse::<PublicUrl>(), Err(PublicUrlError::Malformed), "{typed}");
        }
    }
}
