//! The protocol's messages: JSON, each after a header that gives its length.

use std::io::{BufRead, Read, stdin};
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::terminal;

const MAX_MESSAGE: u64 = 16 << 20;
const MAX_HEADER_LINE: u64 = 1024;

pub type Outcome = Result<Value, String>;

#[derive(Deserialize)]
pub struct Request {
    seq: i64,
    pub command: String,
    #[serde(default)]
    pub arguments: Value,
}

impl Request {
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, String> {
        let arguments = Some(self.arguments.clone()).filter(|it| !it.is_null());
        serde_json::from_value(arguments.unwrap_or(json!({})))
            .map_err(|cause| format!("{}: {cause}", self.command))
    }

    pub fn answer(&self, outcome: Outcome) {
        let mut response = json!({
            "type": "response",
            "request_seq": self.seq,
            "command": self.command,
            "success": outcome.is_ok(),
        });
        match outcome {
            Ok(Value::Null) => {}
            Ok(body) => response["body"] = body,
            Err(cause) => response["message"] = cause.into(),
        }
        send(response);
    }
}

/// `None` at the end of the input. A message that is no request is passed over, but after a bad
/// header there is no telling where the next begins.
pub fn read() -> Result<Option<Request>> {
    let (mut input, mut length) = (stdin().lock(), None);
    loop {
        let mut line = String::new();
        if input.by_ref().take(MAX_HEADER_LINE).read_line(&mut line)? == 0 {
            return Ok(None);
        }
        match line.trim().split_once(':') {
            Some((name, value)) if name.eq_ignore_ascii_case("content-length") => {
                length = value.trim().parse::<u64>().ok();
            }
            Some(_) => {}
            None => {
                let length = length
                    .take()
                    .context("standard input: a message has no Content-Length")?;
                ensure!(
                    length <= MAX_MESSAGE,
                    "standard input: a message is over 16 MB"
                );
                let mut message = Vec::new();
                input.by_ref().take(length).read_to_end(&mut message)?;
                match serde_json::from_slice(&message) {
                    Ok(request) => return Ok(Some(request)),
                    Err(cause) => output(&format!("a message is no request: {cause}\n")),
                }
            }
        }
    }
}

fn send(mut message: Value) {
    static LAST_NUMBER: Mutex<u64> = Mutex::new(0);
    let mut number = LAST_NUMBER.lock().expect("nothing fails under it");
    *number += 1;
    message["seq"] = (*number).into();
    let text = message.to_string();
    // If the editor has gone, the end of its input ends the run.
    let _ = terminal::write(format!("Content-Length: {}\r\n\r\n{text}", text.len()).as_bytes());
}

pub fn event(name: &str, body: Value) {
    send(json!({ "type": "event", "event": name, "body": body }));
}

pub fn output(text: &str) {
    event("output", json!({ "category": "console", "output": text }));
}
