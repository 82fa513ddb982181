//! Writes a file whole or not at all.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::failure::Failure;
use crate::interruption;

/// A failure leaves whatever was at `path` untouched. A link stays a link, and a file keeps its permissions.
pub(crate) fn save(
    path: &Path,
    encode: impl FnOnce(&mut BufWriter<&File>) -> Result<(), Box<dyn Error>>,
) -> Result<(), Failure> {
    save_through(path, |temporary| {
        let mut writer = BufWriter::new(temporary.as_file());
        encode(&mut writer)?;
        Ok(writer.flush()?)
    })
}

/// Saves as [`save`] does, where `fill` writes a temporary file.
pub(crate) fn save_through(
    path: &Path,
    fill: impl FnOnce(&NamedTempFile) -> Result<(), Box<dyn Error>>,
) -> Result<(), Failure> {
    let write = || -> Result<(), Box<dyn Error>> {
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let temporary = temporary_beside(&target)?;
        fill(&temporary)?;
        temporary.as_file().sync_all()?;
        if let Ok(former) = target.metadata() {
            if former.permissions().readonly() {
                return Err("it is read-only".into());
            }
            fs::set_permissions(&temporary, former.permissions())?;
        }
        temporary.persist(target)?;
        Ok(())
    };
    interruption::hold(write).map_err(|error| match error.downcast::<Failure>() {
        Ok(failure) => *failure,
        Err(error) => Failure::other(format!(
            "cannot write `{}`: {error}\n  remedy: check its permissions and the room on its disk; it is as it was",
            path.display()
        )),
    })
}

/// Checks that `path` can be written, before any time is spent on drawing.
pub(crate) fn require_writable(path: &Path) -> Result<(), Failure> {
    let folder = folder_of(path);
    if !folder.is_dir() {
        return Err(Failure::usage(format!("there is no folder `{}`", folder.display()), "create it, or name another"));
    }
    if path.is_dir() {
        return Err(Failure::usage(format!("`{}` is a folder", path.display()), "name a file"));
    }
    interruption::hold(|| temporary_beside(path).map(drop)).map_err(|error| {
        Failure::usage(format!("cannot write in `{}`: {}", folder.display(), error.kind()), "name another folder")
    })
}

/// Writes a command's result to standard output.
pub(crate) fn print(text: &str) -> Result<(), Failure> {
    io::stdout().write_all(text.as_bytes()).map_err(|error| Failure::other(format!("cannot print the result: {error}")))
}

pub(crate) fn save_text(path: &Path, text: &str) -> Result<(), Failure> {
    save(path, |file| Ok(file.write_all(text.as_bytes())?))
}

fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Opened by hand to get a new file's usual permissions, and not a temporary's private ones.
    tempfile::Builder::new().prefix(".limpid-").make_in(folder_of(path), |path| File::create_new(path))
}

pub(crate) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_save_that_fails_or_is_cut_short_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sea.toml");
        save_text(&path, "old").unwrap();
        let half_written = |file: &mut BufWriter<&File>| {
            file.write_all(&[b'x'; 100_000]).unwrap();
            // This is what a process killed here would leave.
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            Err(io::Error::from(io::ErrorKind::StorageFull).into())
        };
        let message = save(&path, half_written).unwrap_err().to_string();
        assert!(["sea.toml", "no storage space", "remedy"].iter().all(|it| message.contains(it)), "{message}");
        assert_eq!((fs::read_to_string(&path).unwrap(), folder.path().read_dir().unwrap().count()), ("old".into(), 1));
    }
}
