use crate::listings::Reading;
use crate::terminal::Reported;
use clap::builder::{PossibleValuesParser, TypedValueParser};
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
    /// Hold each listing to the ten-liner contest's ten lines of this many characters
    #[arg(long, value_name = "LENGTH", value_parser = PossibleValuesParser::new(["80", "120", "256"]).try_map(|it| it.parse::<usize>()))]
    ten_liner: Option<usize>,
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let mut options = args.reading.options();
    options.ten_liner = args.ten_liner;
    let mut all_pass = true;
    for path in &args.listings {
        let outcome = args.reading.build(path, &options)?;
        all_pass &= outcome.product.is_some() && (!args.strict || outcome.report.is_empty());
    }
    if all_pass { Ok(()) } else { Err(Reported.into()) }
}
