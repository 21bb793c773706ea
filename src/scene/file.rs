//! Reading a file that has a size limit.

use std::io::{self, Read};
use std::path::Path;

/// The file's bytes, or `None` if it is larger than the limit. It stops reading there, so even an endless file ends.
pub fn read_at_most(path: &Path, megabytes: u64) -> io::Result<Option<Vec<u8>>> {
    let most_bytes = megabytes * 1_000_000;
    let mut bytes = Vec::new();
    std::fs::File::open(path)?.take(most_bytes + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= most_bytes).then_some(bytes))
}
