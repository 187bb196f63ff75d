use crate::manifest::{Image, Set, Source};
use crate::search;
use std::error::Error;
use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::Path;
use std::process::{Command, Stdio};

const PYTHON: &str = if cfg!(windows) { "py" } else { "python3" };

type Outcome<T = Vec<u8>> = Result<T, Box<dyn Error>>;

/// Tries each source in turn and keeps the image in `store`, with the rest of its set if they came
/// along. The error says why each source failed.
pub(crate) fn into_store(
    image: &Image,
    set: &Set,
    store: &Path,
    tell: &mut impl FnMut(&str),
) -> Result<Vec<u8>, Vec<String>> {
    // Whoever had to wait for the lock finds the image there.
    let _lock = lock(store);
    if let Some(bytes) = search::original(image, &[store.to_owned()]) {
        return Ok(bytes);
    }
    let mut causes = Vec::new();
    for source in &set.sources {
        let origin = match source {
            Source::Wheel { requirement, .. } => format!("the Python package {requirement}"),
            Source::Url(url) => format!("{url}/{}", image.name),
        };
        tell(&format!(
            "fetching {}, the {}'s ROM (copyright Amstrad), from {origin}",
            image.name, image.machine
        ));
        match download(source, image, set) {
            Ok(mut files) => {
                files.retain(|(image, bytes)| image.matches(bytes));
                if let Err(error) = files.iter().try_for_each(|(i, bytes)| keep(i, bytes, store)) {
                    tell(&format!("the ROM will be fetched again next time: {error}"));
                }
                match files.into_iter().find(|(found, _)| found.name == image.name) {
                    Some((_, bytes)) => return Ok(bytes),
                    None => causes.push(format!("{origin}: the file has the wrong hash")),
                }
            }
            Err(cause) => causes.push(format!("{origin}: {cause}")),
        }
    }
    Err(causes)
}

/// Only spares a second download: the write is safe without it.
fn lock(store: &Path) -> Option<File> {
    fs::create_dir_all(store).ok()?;
    let file = File::create(store.join(".fetch-lock")).ok()?;
    file.lock().ok().map(|()| file)
}

fn keep(image: &Image, bytes: &[u8], store: &Path) -> Result<(), typein_files::FileError> {
    if search::original(image, &[store.to_owned()]).is_some() {
        return Ok(());
    }
    typein_files::create_folder(store)?;
    // A file of that name with another hash is the user's own, and stays.
    let stem = image.name.trim_end_matches(".rom");
    typein_files::write(&typein_files::unused_path(store, stem, "rom"), bytes)
}

fn download<'a>(
    source: &Source,
    image: &'a Image,
    set: &'a Set,
) -> Outcome<Vec<(&'a Image, Vec<u8>)>> {
    match source {
        Source::Wheel { requirement, pip_options, folder } => {
            let mut wheel = zip::ZipArchive::new(Cursor::new(wheel(requirement, pip_options)?))?;
            let mut extract = |image: &'a Image| {
                let (member, mut bytes) =
                    (wheel.by_name(&format!("{folder}/{}", image.name))?, vec![]);
                member.take(image.size as u64 + 1).read_to_end(&mut bytes)?;
                Ok((image, bytes))
            };
            set.images.iter().map(&mut extract).collect()
        }
        Source::Url(url) => {
            let mut curl = Command::new("curl");
            curl.args(["--fail", "--silent", "--show-error", "--location", "--max-time", "30"]);
            curl.args(["--max-filesize", &image.size.to_string()]);
            Ok(vec![(image, run(curl.arg(format!("{url}/{}", image.name)))?)])
        }
    }
}

fn wheel(requirement: &str, options: &[String]) -> Outcome {
    let folder = tempfile::tempdir()?;
    let mut pip = Command::new(PYTHON);
    // From an empty folder, since `-m` would prefer a `pip.py` in the user's.
    pip.current_dir(folder.path());
    pip.args(["-m", "pip", "download", "--no-deps", "--only-binary", ":all:"]);
    pip.args(["--quiet", "--no-input", "--disable-pip-version-check", "--retries", "1"]);
    run(pip.args(options).arg(requirement))?;
    let wheel = fs::read_dir(folder.path())?.next().ok_or("pip gave no file")??;
    Ok(fs::read(wheel.path())?)
}

/// The command's output, or the last line of its complaint.
fn run(command: &mut Command) -> Outcome {
    let program = command.get_program().to_string_lossy().into_owned();
    let output = command.stdin(Stdio::null()).output();
    let output = output.map_err(|cause| format!("cannot run {program}: {cause}"))?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let complaint = String::from_utf8_lossy(&output.stderr);
    Err(complaint.trim().lines().last().map_or(format!("{program} failed"), str::to_owned).into())
}
