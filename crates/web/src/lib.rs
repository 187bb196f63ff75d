//! A session as a WebAssembly module, for the one-page game and the playground.
//!
//! The module imports nothing. The page sends it requests, each a JSON object with a `do` and
//! perhaps some bytes, and gets a JSON value and bytes in reply. `web/src/core.ts` has their types.
#![doc(hidden)]

mod exports;
mod host;
mod keys;
mod message;
mod player;
#[cfg(feature = "playground")]
mod playground;
mod saved_tape;

use anyhow::{Context, Result};
use host::PageHost;
use message::{Reply, Request};
use player::Player;
use typein_machine::ModelSpec;

#[derive(Default)]
struct Core {
    host: PageHost,
    player: Option<Player>,
    #[cfg(feature = "playground")]
    playground: playground::Playground,
}

impl Core {
    fn answer(&mut self, request: &Request) -> Result<Reply> {
        #[cfg(feature = "playground")]
        if let Some(reply) = self.playground.answer(request, &self.host)? {
            return Ok(reply);
        }
        match request.text("do")? {
            "addFile" => self.host.add_file(request.text("name")?, request.bytes),
            "removeFile" => self.host.remove_file(request.text("name")?),
            "addStored" => self.host.add_stored(request.text("key")?, request.bytes),
            "takeChange" => return Ok(self.host.take_change()),
            "start" => self.player = Some(Player::start(&self.host, request)?),
            _ => return self.player.as_mut().context("no machine is running")?.answer(request),
        }
        Ok(Reply::default())
    }
}

fn models() -> impl Iterator<Item = &'static ModelSpec> {
    typein_spectrum::MODELS.iter().chain(typein_cpc::MODELS.iter())
}
