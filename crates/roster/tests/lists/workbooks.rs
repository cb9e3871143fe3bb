//! Files of Excel and LibreOffice.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::*;

fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each cell is a reference and a value, which is a number if it can be one as it stands.
fn xlsx(cells: &[(&str, &str)]) -> Vec<u8> {
    let cell = |(at, value): &(&str, &str)| match value.parse::<f64>() {
        Ok(_) if !value.starts_with('0') => format!(r#"<row><c r="{at}"><v>{value}</v></c></row>"#),
        _ => format!(r#"<row><c r="{at}" t="inlineStr"><is><t>{value}</t></is></c></row>"#),
    };
    let cells: String = cells.iter().map(cell).collect();
    let link = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
        )
    };
    zip(&[
        ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/a.xml")),
        ("xl/workbook.xml", r#"<workbook><sheets><sheet name="A" r:id="a"/></sheets></workbook>"#),
        ("xl/worksheets/a.xml", &format!("<worksheet><sheetData>{cells}</sheetData></worksheet>")),
    ])
}

fn ods(tables: &str) -> Vec<u8> {
    zip(&[("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", tables)])
}

fn table(name: &str, lines: &str) -> String {
    let cell = |text: &str| format!("<table:table-cell><text:p>{text}</text:p></table:table-cell>");
    let row = |line: &str| {
        let cells: String = line.split('|').map(cell).collect();
        format!("<table:table-row>{cells}</table:table-row>")
    };
    let rows: String = lines.split('\n').map(row).collect();
    format!(r#"<table:table table:name="{name}">{rows}</table:table>"#)
}

fn repeated(rows: u64, columns: u64, text: &str) -> String {
    format!(
        r#"<table:table-row table:number-rows-repeated="{rows}">
        <table:table-cell table:number-columns-repeated="{columns}">{text}</table:table-cell>
        </table:table-row>"#
    )
}

#[test]
fn a_workbook_keeps_accents_and_zeros() {
    for file in ["class.xlsx", "class.ods"] {
        assert_eq!(outcome(sample(file)), "Ada Quill=0042|Zoë Müller=0045|José Núñez=0046");
    }
    let text = "Name|Id\n<office:annotation>x</office:annotation>Zo&#235;<text:s/>d&apos;Arcy|07";
    assert_eq!(outcome(ods(&table("A", text))), "Zoë d'Arcy=07");
}

#[test]
fn a_number_is_an_id_as_it_is_shown() {
    let with_id = |id| xlsx(&[("B2", "Name"), ("C2", "Id"), ("B3", "Ada Quill"), ("C3", id)]);
    assert_eq!(outcome(with_id("4210001.0")), "Ada Quill=4210001");
    assert_refused(with_id("1.23456789012345E+17"), "line 3 has the id");
}

#[test]
fn a_sheet_needs_no_headings() {
    assert_eq!(outcome(xlsx(&[("A1", "Quill, Ada"), ("A2", "Sam Day")])), "Ada Quill=|Sam Day=");
    let cells = [("B1", "Period 3"), ("B2", "Ada Quill"), ("C2", "0042"), ("B3", "Sam Day")];
    assert_eq!(outcome(xlsx(&cells)), "Ada Quill=0042|Sam Day=");
}

#[test]
fn the_first_sheet_with_a_list_is_read_and_the_next_is_named() {
    let with = |first| {
        let cover = table("Cover", "Read this first\nAsk the office for help");
        ods(&(cover + &table("7A", first) + &table("7B", "Name\nKim Day")))
    };
    assert_eq!(outcome(with("Ada Quill\nSam Okoro")), "Ada Quill=|Sam Okoro=");
    assert_noted(with("Name\nAda Quill"), "also a list on `7B`");
    assert_refused(with("Name|Id\nAda|1\nSam|1"), "on the sheet `7A`, the id 1 repeats");
}

#[test]
fn a_small_file_cannot_cost_much() {
    assert_refused(xlsx(&[("A1", "Name"), ("XFD1048576", "x")]), "line 1048576 goes past");
    assert_refused(xlsx(&[("A1", &"x".repeat(17 << 20))]), "unpacks to more than 16 MB");
    let with =
        |rows: String| ods(&(table("A", "Name\nAda Quill").replace("</table:table>", &rows)));
    assert_eq!(outcome(with(repeated(u64::MAX, u64::MAX, ""))), "Ada Quill=");
    assert_refused(with(repeated(u64::MAX, u64::MAX, "x")), "goes past");
    assert_refused(with(repeated(9000, 1000, "x")), "unpacks to more");
    assert_refused(with(repeated(9000, 1, &"x".repeat(9000))), "unpacks to more");
    assert_refused(ods(&table("A", "x").repeat(65)), "64 sheets");
}

#[test]
fn a_broken_workbook_or_another_zip_is_refused() {
    assert_refused(&sample("class.xlsx")[..2000], "damaged");
    for at in ["A0", "A99999999999999999999", "ZZZZZZZZZZZZZZZZ1", "1A", ""] {
        assert!(read(xlsx(&[(at, "Name")])).is_err());
    }
    assert_refused(zip(&[("word/document.xml", "")]), "Word");
    assert_refused(zip(&[("class.csv", "Ada Quill")]), "unpack it");
}
