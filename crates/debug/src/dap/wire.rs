//! How the protocol's messages are framed: headers, an empty line, and so many bytes of JSON.

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use std::io::{BufRead, Read};

const MAX_HEADER_BYTES: u64 = 1024;
const MAX_MESSAGE_BYTES: usize = 16 << 20;

/// `None` at the end of the input.
pub fn read_message(input: &mut impl BufRead) -> Result<Option<Value>> {
    let mut length = None;
    loop {
        let mut header = Vec::new();
        if input.by_ref().take(MAX_HEADER_BYTES).read_until(b'\n', &mut header)? == 0 {
            return Ok(None);
        }
        let header = String::from_utf8_lossy(&header);
        match header.split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("Content-Length") => {
                length = Some(value.trim().parse().context("Content-Length is not a number")?);
            }
            Some(_) if !header.starts_with('{') => {}
            _ if header.trim().is_empty() && length.is_some() => break,
            _ => ensure!(header.trim().is_empty(), "a message must start with Content-Length"),
        }
    }
    let length = length.filter(|&it| it <= MAX_MESSAGE_BYTES).context("a message is too long")?;
    let mut body = vec![0; length];
    input.read_exact(&mut body).context("a message is cut short")?;
    serde_json::from_slice(&body).context("a message is not JSON").map(Some)
}

pub(super) fn framed(message: &Value) -> String {
    let body = message.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}
