//! Files that are handed in as class lists, and cannot be read as one.

/// What a file is, and how to get a list out of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Foreign {
    #[error("it is rich text (RTF); save it as plain text, or in TextEdit choose Make Plain Text")]
    RichText,
    #[error("it is a PDF; export the list as CSV or .xlsx, or paste the names into a text file")]
    Pdf,
    #[error(
        "it is a web page (HTML) or XML, whatever its name ends in; open it in a spreadsheet and \
         save it as .xlsx, or export the list as CSV"
    )]
    Markup,
    #[error("it is JSON; export the list as CSV or .xlsx")]
    Json,
    #[error("it is a file of contact cards (vCard); export the contacts as CSV")]
    Cards,
    #[error(
        "it is an old Excel or Word file (.xls or .doc), or has a password; save it as .xlsx with \
         no password, or as \"CSV UTF-8\""
    )]
    OldOffice,
    #[error("it is a picture; type the names into a text file, one on each line")]
    Picture,
    #[error(
        "it is a Word or similar document; paste the names into a spreadsheet or a plain text file"
    )]
    Document,
    #[error("it is an Apple Numbers or Pages file; export it to Excel (.xlsx) or CSV")]
    Apple,
    #[error("it is a binary Excel workbook (.xlsb); save it as .xlsx")]
    BinaryWorkbook,
    #[error("it is an archive, and not a workbook; unpack it, and import the list that is inside")]
    Archive,
}

impl Foreign {
    /// By how a file begins.
    pub(crate) fn of(bytes: &[u8], text: &str) -> Option<Self> {
        let line = text.trim_start().lines().next().unwrap_or_default();
        // An address may be in angle brackets too.
        let tag = line.split(['>', ' ']).next().unwrap_or_default();
        Some(match bytes {
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Self::OldOffice,
            [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => Self::Picture,
            [0x1f, 0x8b, ..] | [b'7', b'z', 0xbc, ..] | [b'P', b'K', 5, 6, ..] => Self::Archive,
            _ if line.starts_with("%PDF") => Self::Pdf,
            _ if line.starts_with("{\\rtf") => Self::RichText,
            _ if line.starts_with("BEGIN:VCARD") => Self::Cards,
            _ if line.starts_with("MIME-Version:") => Self::Markup,
            _ if tag.starts_with('<') && !tag.contains('@') => Self::Markup,
            _ if line == "[" || ["{", "[{", "[\""].iter().any(|it| line.starts_with(it)) => {
                Self::Json
            }
            _ => return None,
        })
    }

    /// By the name of a part of a zip that is no workbook.
    pub(crate) fn with_part(name: &str) -> Option<Self> {
        match name {
            "word/document.xml" | "ppt/presentation.xml" | "content.xml" => Some(Self::Document),
            "Index/Document.iwa" => Some(Self::Apple),
            "xl/workbook.bin" => Some(Self::BinaryWorkbook),
            _ => None,
        }
    }
}
