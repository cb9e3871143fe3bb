//! Operations as JSON lines, and `--control`'s stream of events.

use std::sync::Arc;

use escape_arena::trace::json_line;
use escape_protocol::control::{MAX_LINE, Op, Reply};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};

use super::error::OpError;
use super::operations::Control;

/// The next line that is not blank. `None` at the end of the input.
pub(super) async fn read_line(
    input: &mut (impl AsyncBufRead + Unpin),
) -> Option<Result<Vec<u8>, OpError>> {
    let mut overlong = false;
    loop {
        let mut line = Vec::new();
        let read = (&mut *input).take(MAX_LINE as u64).read_until(b'\n', &mut line).await.ok()?;
        if read == MAX_LINE && !line.ends_with(b"\n") {
            overlong = true;
        } else if overlong {
            return Some(Err(OpError::TooLong));
        } else if read == 0 {
            return None;
        } else if !line.trim_ascii().is_empty() {
            return Some(Ok(line));
        }
    }
}

/// By way of a map, as serde would also take `["quit"]` for an operation.
fn parse(line: &[u8]) -> Result<Op, OpError> {
    let fields = serde_json::from_slice(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line))?;
    Ok(serde_json::from_value(serde_json::Value::Object(fields))?)
}

/// Reads and carries out one operation, and gives the answer. `None` at the end of the input.
pub(super) async fn answer(
    control: &Control,
    input: &mut (impl AsyncBufRead + Unpin),
) -> Option<Vec<u8>> {
    let line = control.class.tasks.stop.run_until_cancelled(read_line(input)).await??;
    Some(match line.and_then(|line| parse(&line)) {
        Ok(op) => json_line(&control.execute(op).await),
        Err(error) => json_line(&Reply::from(error)),
    })
}

/// Serves `--control`. The end of stdin ends the operations, but not the server or its events.
pub(crate) async fn serve_stdio(control: Arc<Control>) {
    let class = control.class.clone();
    let Some(mut events) = class.events.reader() else { return };
    class.refresh_rooms().await;
    tokio::spawn(async move {
        let mut stdout = tokio::io::stdout();
        while let Some(lines) = events.next().await {
            let _ = stdout.write_all(&lines).await.and(stdout.flush().await);
        }
    });
    class.tasks.spawn(async move {
        let mut stdin = BufReader::new(tokio::io::stdin());
        while let Some(line) = answer(&control, &mut stdin).await {
            control.class.events.push(line);
        }
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[tokio::test]
    async fn an_overlong_line_is_one_error_and_the_next_line_is_read() {
        let text = format!("\r\n{}\n\u{feff}{{\"op\":\"quit\"}}\r\n", "x".repeat(5 * MAX_LINE));
        let mut input = text.as_bytes();
        assert!(read_line(&mut input).await.unwrap().unwrap_err().to_string().contains("limit"));
        assert_eq!(parse(&read_line(&mut input).await.unwrap().unwrap()).unwrap(), Op::Quit);
        assert!(read_line(&mut input).await.is_none());
    }

    #[test]
    fn a_list_is_no_operation() {
        assert!(parse(br#"["quit"]"#).unwrap_err().to_string().contains("one object a line"));
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(4),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn a_line_is_refused_with_a_cure_or_means_what_it_says(
            op in "match|kick|freeze|void|hold|x",
            field in "name|mode|duration|message|heat|on|x",
            value in r#"-?[0-9]{1,22}|"(\\u001b|[a-z]){0,16}"|true|null|\[|"#,
        ) {
            match parse(format!(r#"{{"op":"{op}","{field}":{value}}}"#).as_bytes()) {
                Ok(parsed) => prop_assert_eq!(parse(&json_line(&parsed)).unwrap(), parsed),
                Err(error) => prop_assert!(error.to_string().contains("one object a line")),
            }
        }
    }
}
