//! Sends the server only the pixels that have changed.

use crate::window::view::{Canvas, Rect};
use anyhow::{Result, ensure};
use std::sync::Arc;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat, ImageOrder};
use x11rb::rust_connection::RustConnection;

/// What a socket takes without waiting, and any server in one request.
const MAX_BYTES: usize = 128 << 10;

pub(super) struct Patcher {
    connection: Arc<RustConnection>,
    window: u32,
    context: u32,
    depth: u8,
    bytes: Vec<u8>,
}

impl Patcher {
    /// minifb has made sure that a pixel is four bytes.
    pub fn new(connection: Arc<RustConnection>, window: u32) -> Result<Self> {
        ensure!(
            connection.setup().image_byte_order == ImageOrder::LSB_FIRST,
            "the display is big-endian"
        );
        let (context, depth) =
            (connection.generate_id()?, connection.get_geometry(window)?.reply()?.depth);
        connection.create_gc(context, window, &Default::default())?.check()?;
        Ok(Self { connection, window, context, depth, bytes: Vec::new() })
    }

    pub fn patch(&mut self, canvas: &Canvas, area: Rect) -> Result<()> {
        let (stride, width) = (canvas.size().width as usize, area.width as usize);
        let max_rows = (MAX_BYTES / (4 * width).max(1)).max(1);
        for top in (area.y..area.bottom()).step_by(max_rows) {
            let rows = max_rows.min((area.bottom() - top) as usize);
            self.bytes.clear();
            for row in canvas.pixels().chunks_exact(stride).skip(top as usize).take(rows) {
                self.bytes.extend(
                    row[area.x as usize..][..width].iter().flat_map(|pixel| pixel.to_le_bytes()),
                );
            }
            let (format, [x, y]) = (ImageFormat::Z_PIXMAP, [area.x as i16, top as i16]);
            self.connection.put_image(
                format,
                self.window,
                self.context,
                width as u16,
                rows as u16,
                x,
                y,
                0,
                self.depth,
                &self.bytes,
            )?;
        }
        Ok(self.connection.flush()?)
    }
}
