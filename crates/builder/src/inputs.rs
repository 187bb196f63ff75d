//! The files that a build reads.

use crate::Resolver;
use std::path::{Path, PathBuf};
use typein_basic::{Diagnostic, Word};
use typein_media::printable;

pub struct Inputs<'a> {
    resolver: &'a dyn Resolver,
    /// The listing first.
    pub paths: Vec<PathBuf>,
    pub notes: Vec<String>,
}

/// A text file that the listing names.
pub struct Text {
    pub path: PathBuf,
    pub text: String,
}

impl<'a> Inputs<'a> {
    pub fn new(listing: &Path, resolver: &'a dyn Resolver) -> Self {
        Self { resolver, paths: vec![listing.to_owned()], notes: Vec::new() }
    }

    /// Tells the user something about the listing.
    pub fn note(&mut self, text: &str) {
        self.notes.push(printable(&format!("{}: {text}", self.paths[0].display())));
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.resolver.path(name)
    }

    /// The error names the file and the cause.
    pub fn read(&mut self, name: &str) -> Result<Vec<u8>, String> {
        let (path, read) = (self.resolver.path(name), self.resolver.read(name));
        if !self.paths.contains(&path) {
            if read.is_ok() && self.resolver.is_outside(name) {
                self.note(&format!("reads {}, which is outside its folder", path.display()));
            }
            self.paths.push(path.clone());
        }
        read.map_err(|cause| format!("{}: {cause}", path.display()))
    }

    pub fn bytes(&mut self, name: &Word) -> Result<Vec<u8>, Diagnostic> {
        self.read(&name.text).map_err(|cause| Diagnostic::error("file", name.span, cause))
    }

    pub fn text(&mut self, name: &Word) -> Result<Text, Diagnostic> {
        let text = typein_files::decode_text(&self.bytes(name)?);
        Ok(Text { path: self.resolver.path(&name.text), text })
    }
}
