use sha2::{Digest, Sha256};
use std::sync::LazyLock;
use toml_edit::{DocumentMut, Item, Table};

pub(crate) static SETS: LazyLock<Vec<Set>> = LazyLock::new(|| {
    let manifest = include_str!("../../../roms/manifest.toml");
    let manifest: DocumentMut = manifest.parse().expect("the manifest is TOML");
    tables(&manifest["set"]).map(Set::from_table).collect()
});

/// Images that are found in the same places.
#[derive(Debug)]
pub(crate) struct Set {
    pub images: Vec<Image>,
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug)]
pub(crate) struct Image {
    pub name: String,
    pub machine: String,
    pub size: usize,
    pub sha256: String,
    pub substitute: Option<Substitute>,
}

#[derive(Clone, Debug)]
pub(crate) struct Substitute {
    pub file: String,
    pub name: String,
}

/// A folder that holds each image of a set under its name.
#[derive(Debug)]
pub(crate) enum Source {
    Wheel { requirement: String, pip_options: Vec<String>, folder: String },
    Url(String),
}

/// # Panics
/// If the manifest has no image of that name.
pub(crate) fn find(name: &str) -> (&'static Image, &'static Set) {
    let mut images = SETS.iter().flat_map(|set| set.images.iter().map(move |image| (image, set)));
    images.find(|(image, _)| image.name == name).expect("the manifest has every ROM")
}

impl Set {
    fn from_table(table: &Table) -> Self {
        Self {
            images: tables(&table["image"]).map(Image::from_table).collect(),
            sources: tables(&table["source"]).map(Source::from_table).collect(),
        }
    }
}

impl Image {
    fn from_table(table: &Table) -> Self {
        let substitute =
            |item: &Item| Substitute { file: text(&item["file"]), name: text(&item["name"]) };
        Self {
            name: text(&table["name"]),
            machine: text(&table["machine"]),
            size: table["size"].as_integer().expect("a size is a number") as usize,
            sha256: text(&table["sha256"]),
            substitute: table.get("substitute").map(substitute),
        }
    }

    pub fn matches(&self, bytes: &[u8]) -> bool {
        bytes.len() == self.size && format!("{:x}", Sha256::digest(bytes)) == self.sha256
    }
}

impl Source {
    fn from_table(table: &Table) -> Self {
        if let Some(url) = table.get("url") {
            return Self::Url(text(url));
        }
        let options = table.get("pip-options").and_then(Item::as_array).into_iter().flatten();
        Self::Wheel {
            requirement: text(&table["wheel"]),
            pip_options: options.filter_map(|option| option.as_str().map(str::to_owned)).collect(),
            folder: text(&table["folder"]),
        }
    }
}

fn tables(item: &Item) -> impl Iterator<Item = &Table> {
    item.as_array_of_tables().into_iter().flatten()
}

fn text(item: &Item) -> String {
    item.as_str().expect("the manifest has text here").to_owned()
}
