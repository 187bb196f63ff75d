//! A Spectrum's file behind the 128 bytes that the +3 and esxDOS put before it.

use crate::reader::{Fault, word};
use crate::{ReadError, SpectrumFile, SpectrumFileKind, file_stem};

pub(crate) const SIGNATURE: &[u8] = b"PLUS3DOS\x1a";

const FORMAT: &str = "PLUS3DOS";
const HEADER_SIZE: usize = 128;

/// The header has no name, so the file gets the one that it has in `path`.
pub(crate) fn read(bytes: &[u8], path: &str) -> Result<SpectrumFile, ReadError> {
    let cut_short = || Fault::CutShort.at(bytes.len(), FORMAT);
    let (header, rest) = bytes.split_at_checked(HEADER_SIZE).ok_or_else(cut_short)?;
    let kind = SpectrumFileKind::from_fields(header[15], word(header, 18), word(header, 20));
    let kind = kind.ok_or(Fault::Wrong("its type is unknown").at(15, FORMAT))?;
    let data = rest.get(..word(header, 16).into()).ok_or_else(cut_short)?;
    let name = path.rsplit(['/', '\\']).next().and_then(|name| name.split('.').next());
    let name = file_stem(name.unwrap_or_default().as_bytes()).unwrap_or("file".into());
    Ok(SpectrumFile::new(name.as_bytes(), kind, data.to_vec()))
}
