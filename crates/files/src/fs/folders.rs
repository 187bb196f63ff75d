use crate::FileError;
use etcetera::BaseStrategy;
use std::path::PathBuf;

/// Where ROMs, saved tapes and states are kept: `$XDG_DATA_HOME/typein` on Linux.
pub fn data_folder() -> Result<PathBuf, FileError> {
    Ok(home()?.data_dir().join("typein"))
}

/// Where the settings are kept: `$XDG_CONFIG_HOME/typein` on Linux.
pub fn config_folder() -> Result<PathBuf, FileError> {
    Ok(home()?.config_dir().join("typein"))
}

fn home() -> Result<impl BaseStrategy, FileError> {
    etcetera::choose_base_strategy().map_err(|_| FileError::NoHome)
}
