use crate::listings::Reading;
use crate::terminal::Reported;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "LISTING")]
    listings: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Exit with 1 on a warning too
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let options = args.reading.options();
    let mut all_pass = true;
    for path in &args.listings {
        let outcome = args.reading.build(path, &options)?;
        all_pass &= outcome.product.is_some() && (!args.strict || outcome.report.is_empty());
    }
    if all_pass { Ok(()) } else { Err(Reported.into()) }
}
