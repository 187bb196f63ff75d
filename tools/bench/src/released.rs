//! Today's headless commands beside those of the release, on the same files.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use typein_machine::{Family, ModelId};
use typein_media::{Tape, TapeFormat};

use crate::files::{self, Loaded};
use crate::frames::FRAMES;
use crate::programs::{PROGRAMS, START_FRAMES, Started};
use crate::race::{Entrant, Race, Ratio, geometric_mean, print_heading};
use crate::scene::{Scene, differing};
use crate::{cpc, shell, spectrum};

pub const NAME: &str = "the release";

/// A file whose two runs end further apart than this has not done the same work. Nearer ones may
/// be a moment out of step, for the release's timing has since been mended here and there.
const MAX_DIFFERING: usize = 0x1_0000 / 16;

struct Job {
    work: String,
    file: PathBuf,
    model: ModelId,
    frames: u32,
    /// The frames are those of a tape's load.
    is_load: bool,
}

struct Comparison<'a> {
    race: &'a Race,
    /// The folders of the release's commands and of today's.
    commands: [PathBuf; 2],
    /// Stands in for the user's settings.
    settings: PathBuf,
}

pub fn measure(race: &Race, commands: &[PathBuf], paths: &[PathBuf]) -> Result<Vec<Ratio>> {
    let folder = tempfile::tempdir()?;
    let commands = match commands {
        [old, new] => [old.clone(), new.clone()],
        _ => build()?,
    };
    for command in commands.iter().flat_map(|folder| ["zxemu", "cpcemu"].map(|it| folder.join(it)))
    {
        ensure!(command.is_file(), "there is no {}", command.display());
    }
    let comparison = Comparison { race, commands, settings: folder.path().join("settings.toml") };
    std::fs::write(&comparison.settings, "")?;
    let own = own_jobs(race, folder.path())?;
    print_heading();
    // Of frames, and of loads.
    let (mut ours, mut named) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
    for (job, started) in own {
        if let Some((ratio, ends)) = comparison.run(&job)? {
            match started {
                Some(started) => ends.iter().try_for_each(|end| started.check(end))?,
                None => ensure!(ends[0] == ends[1], "{} ended with other memory", job.work),
            }
            ours[usize::from(job.is_load)].push(ratio);
        }
    }
    for path in paths.iter().filter(|path| race.wants(&files::name(path))) {
        match file_job(path).and_then(|job| Ok((comparison.run(&job)?, job))) {
            Ok((Some((ratio, [old, new])), job)) if differing(&old, &new) <= MAX_DIFFERING => {
                named[usize::from(job.is_load)].push(ratio)
            }
            Ok((Some(_), _)) => println!("  left out, as that is not the same work"),
            Ok((None, _)) => {}
            Err(error) => println!("{} is left out: {error:#}", files::name(path)),
        }
    }
    println!();
    let names = ["released", "released-tape", "released-files", "released-files-tape"];
    Ok(names.into_iter().zip(ours.iter().chain(&named).map(|it| geometric_mean(it))).collect())
}

fn build() -> Result<[PathBuf; 2]> {
    let output = shell::output(&mut Command::new(shell::in_checkout("tools/bench/build-commands")))
        .context("`released` needs the repository's git history")?;
    let (old, new) = output.trim_end().split_once('\n').context("no folders were named")?;
    Ok([old.into(), new.into()])
}

/// Our own work, but for the 128K's, as files in `folder`.
fn own_jobs(race: &Race, folder: &Path) -> Result<Vec<(Job, Option<Started>)>> {
    let mut jobs = Vec::new();
    let job = |scene: &Scene, tape: Option<&Tape>| -> Result<Job> {
        let (extension, bytes) = match tape {
            Some(tape) => ("tzx", tape.to_bytes(TapeFormat::Tzx)?),
            None => scene.to_file()?,
        };
        let file = folder.join(format!("{}.{extension}", scene.work));
        std::fs::write(&file, bytes)?;
        let (model, is_load) = (scene.machine.model_id(), tape.is_some());
        let frames = scene.frames + if is_load { START_FRAMES } else { 0 };
        Ok(Job { work: scene.work.into(), file, model, frames, is_load })
    };
    for scene in [spectrum::busy()?, cpc::busy()?] {
        jobs.push((job(&scene, None)?, None));
    }
    for program in &PROGRAMS {
        if program.model != ModelId::Spectrum128K && race.wants(program.work) {
            let started = program.start()?;
            jobs.push((job(&started.scene, started.tape.as_ref())?, Some(started)));
        }
    }
    Ok(jobs)
}

fn file_job(path: &Path) -> Result<Job> {
    let loaded = Loaded::of(path)?;
    let (model, is_load) = (loaded.session.model().id, loaded.is_long());
    let frames = loaded.frames + if is_load { 0 } else { FRAMES };
    Ok(Job { work: files::name(path), file: path.to_owned(), model, frames, is_load })
}

impl Comparison<'_> {
    /// The ratio, and the memory that each ended with; `None` if they did not both run.
    fn run(&self, job: &Job) -> Result<Option<(f64, [Vec<u8>; 2])>> {
        let ([old, new], work) = (&self.commands, &*job.work);
        let (mut old_end, mut new_end) = (Vec::new(), Vec::new());
        let [theirs, ours] = self.race.rows(
            "frames/s",
            [
                Entrant { name: NAME, work, run: &mut || self.rate(old, job, &mut old_end) },
                Entrant { name: "typein", work, run: &mut || self.rate(new, job, &mut new_end) },
            ],
        )?;
        let Some(ratio) = ours.zip(theirs).map(|(ours, theirs)| ours / theirs) else {
            return Ok(None);
        };
        let (frames, differing) = (job.frames, differing(&old_end, &new_end));
        println!("  {ratio:.2} times as fast over {frames} frames; {differing} bytes different");
        Ok(Some((ratio, [old_end, new_end])))
    }

    /// Frames for each second of the whole process's CPU time, which bash can tell.
    fn rate(&self, folder: &Path, job: &Job, memory: &mut Vec<u8>) -> Result<f64> {
        let command =
            folder.join(if job.model.family() == Family::Cpc { "cpcemu" } else { "zxemu" });
        // Unless it is told the model, today's command loads a tape twice: first to choose one.
        let model =
            ["--model", job.model.name()].into_iter().filter(|_| folder == self.commands[1]);
        let output = Command::new("bash")
            .args(["-c", r#"LC_ALL=C TIMEFORMAT='%3U %3S'; time "$@""#, "bash"])
            .arg(command)
            .args(model)
            .args(["--headless", "--do", &format!("wait {}", job.frames), "--do", "peek 0 65536"])
            .args([
                "--settings".as_ref(),
                self.settings.as_os_str(),
                "--".as_ref(),
                job.file.as_ref(),
            ])
            .output()
            .context("cannot run bash")?;
        let errors = String::from_utf8_lossy(&output.stderr);
        let (errors, times) = errors.trim_end().rsplit_once('\n').unwrap_or(("", &errors));
        ensure!(output.status.success(), "{errors}");
        *memory = shell::peeked(&String::from_utf8(output.stdout)?)?;
        let seconds = times.split_whitespace().map(str::parse::<f64>).sum::<Result<f64, _>>()?;
        Ok(f64::from(job.frames) / seconds)
    }
}
