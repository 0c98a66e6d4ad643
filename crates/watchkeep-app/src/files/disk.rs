//! Reading files of bounded size, and writing them so that a failure loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use watchkeep::World;
use watchkeep_levels::MAX_FILE_BYTES;

use super::BINARY_MARK;

/// Reads one byte past the limit at most, which is enough for the decoder to refuse the file.
pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let (mut bytes, mut file) = (Vec::new(), File::open(path)?.take(MAX_FILE_BYTES as u64 + 1));
    file.read_to_end(&mut bytes)?;
    if bytes.starts_with(BINARY_MARK) {
        file.set_limit((World::MAX_FILE_BYTES + 1 - bytes.len()) as u64);
        file.read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}

/// Writes through a temporary file and a rename, keeping the old file's permissions and any link
/// that leads to it. A named pipe or a device is written to, and not replaced.
pub fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Ok(present) = fs::metadata(path) {
        if let Some(mut stream) = own_stream(&present) {
            return stream.write_all(bytes);
        } else if !present.is_file() && !present.is_dir() {
            return File::options().write(true).open(path)?.write_all(bytes);
        }
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    // Made by hand, since a temporary file is otherwise readable by its owner alone.
    let mut temporary = tempfile::Builder::new()
        .make_in(path.parent().unwrap_or(&path), |name| File::create_new(name))?;
    temporary.write_all(bytes)?;
    if let Some(permissions) = permissions {
        temporary.as_file().set_permissions(permissions)?;
    }
    temporary.as_file().sync_all()?;
    temporary.persist(&path)?;
    Ok(())
}

/// Standard output or error, if that is the file, as it is for `/dev/stdout`. The shell may have
/// sent the stream to a plain file, and replacing that would lose what else is written there.
#[cfg(unix)]
fn own_stream(file: &fs::Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;
    let streams = [io::stdout().as_fd(), io::stderr().as_fd()].map(|it| it.try_clone_to_owned());
    let is_it = |its: fs::Metadata| (its.dev(), its.ino()) == (file.dev(), file.ino());
    streams.into_iter().flatten().map(File::from).find(|stream| stream.metadata().is_ok_and(is_it))
}

#[cfg(not(unix))]
fn own_stream(_: &fs::Metadata) -> Option<File> {
    None
}

/// For a file that the user is to have.
pub fn hand_over(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write(path, bytes)
}

/// Not a folder, nor a device or a pipe, which might never end.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(super) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

pub(super) fn copy(from: &Path, to: &Path) -> io::Result<()> {
    fs::copy(from, to).map(drop)
}

pub fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    one == other
        || fs::canonicalize(one)
            .is_ok_and(|one| fs::canonicalize(other).is_ok_and(|other| one == other))
}

/// The wanted files of that folder, or else of the nearest one above it that has any. They are in
/// order, as paths from that folder.
pub fn nearest(folder: &Path, is_wanted: fn(&str) -> bool) -> Vec<String> {
    let Ok(start) = fs::canonicalize(folder) else { return Vec::new() };
    let wanted_in = |(levels_up, folder): (usize, &Path)| {
        let entries = fs::read_dir(folder).ok()?.flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        let names = names.filter(|name| is_wanted(name) && is_file(&folder.join(name)));
        let mut paths = Vec::from_iter(names.map(|name| "../".repeat(levels_up) + &name));
        paths.sort();
        (!paths.is_empty()).then_some(paths)
    };
    start.ancestors().enumerate().find_map(wanted_in).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_write_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("map.txt");
        write(&path, b"old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();
        assert!(write(&path, b"new").is_err());
        assert_eq!(read(&path).unwrap(), b"old");

        fs::create_dir(folder.path().join("taken")).unwrap();
        assert!(write(&folder.path().join("taken"), b"new").is_err());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[cfg(unix)]
    #[test]
    fn a_write_keeps_links_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (real, link) = (folder.path().join("real"), folder.path().join("link"));
        write(&real, b"old").unwrap();
        fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&real, &link).unwrap();
        write(&link, b"new").unwrap();
        assert_eq!(read(&real).unwrap(), b"new");
        assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    }
}
