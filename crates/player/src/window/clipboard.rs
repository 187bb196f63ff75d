use anyhow::{Context, Result, bail};
use typein_session::Session;

/// Opened when first used, and then kept: on X11, what was copied lasts only as long as this does.
#[derive(Default)]
pub(super) struct Clipboard(Option<arboard::Clipboard>);

impl Clipboard {
    pub fn copy_screen(&mut self, session: &mut Session) -> Result<()> {
        let text = format!("{}\n", session.machine().text().to_string().trim_end());
        self.open()?.set_text(text).context("cannot copy")?;
        session.confirm("Copied the screen's text");
        Ok(())
    }

    pub fn paste(&mut self, session: &mut Session) -> Result<()> {
        session.paste(&self.text()?)?;
        session.confirm("Pasting; Esc stops it");
        Ok(())
    }

    pub fn text(&mut self) -> Result<String> {
        match self.open()?.get_text() {
            Err(arboard::Error::ContentNotAvailable) => bail!("there is no text on the clipboard"),
            text => text.context("cannot paste"),
        }
    }

    fn open(&mut self) -> Result<&mut arboard::Clipboard> {
        let clipboard = self.0.take().map_or_else(arboard::Clipboard::new, Ok);
        Ok(self.0.insert(clipboard.context("cannot reach the clipboard")?))
    }
}
