//! The two functions that JavaScript calls. It reads and writes their buffers between calls.
#![allow(unsafe_code)]

use crate::Core;
use crate::message::{Reply, Request};
use serde_json::json;
use std::cell::RefCell;

thread_local! {
    static CORE: RefCell<Core> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// Gives the place for a request of that many bytes: its JSON, and then its own bytes.
#[unsafe(no_mangle)]
pub extern "C" fn typein_reserve(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.clear();
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Answers the request. The reply is two 32-bit lengths, the bytes, and then the JSON, which is
/// `{"value": ...}` or `{"error": "..."}`.
#[unsafe(no_mangle)]
pub extern "C" fn typein_call(json_length: usize) -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| {
        let request = Request::parse(buffer, json_length);
        let reply = request.and_then(|request| CORE.with_borrow_mut(|core| core.answer(&request)));
        let (json, bytes) = match reply {
            Ok(Reply { value, bytes }) => (json!({ "value": value }).to_string(), bytes),
            Err(error) => (json!({ "error": format!("{error:#}") }).to_string(), Vec::new()),
        };
        let lengths = [bytes.len(), json.len()].map(|length| (length as u32).to_le_bytes());
        *buffer = [lengths.as_flattened(), &bytes, json.as_bytes()].concat();
        buffer.as_ptr()
    })
}
