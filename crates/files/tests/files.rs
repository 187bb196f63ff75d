use std::fs;
use std::io::Write;
use typein_files::*;

#[test]
fn an_unfinished_write_leaves_the_old_file_and_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.tap");
    write(&path, b"old").unwrap();
    PendingFile::create(&path).unwrap().write_all(b"half of the new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_read_only_file_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.tap");
    write(&path, b"old").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(write(&path, b"new").unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let (target, link) = (folder.path().join("target"), folder.path().join("link"));
    write(&target, b"old").unwrap();
    std::os::unix::fs::symlink(&target, &link).unwrap();
    write(&link, b"new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read(&target).unwrap(), b"new");
}

#[test]
fn a_file_past_its_limit_is_refused_by_the_limits_name() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(4 << 20).unwrap();
    assert_eq!(read(file.path(), Limit::LISTING).unwrap().len(), 4 << 20);
    file.as_file().set_len((4 << 20) + 1).unwrap();
    let message = read(file.path(), Limit::LISTING).unwrap_err().to_string();
    assert!(message.ends_with("the limit for a listing is 4 MiB"), "{message}");
}

#[cfg(unix)]
#[test]
fn an_endless_device_is_refused() {
    assert!(read("/dev/zero".as_ref(), Limit::TEXT).unwrap_err().to_string().contains("too big"));
}

#[test]
fn a_new_name_is_never_one_in_use() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["shot.png", "shot-2.png", "shot-3.png"] {
        let path = unused_path(folder.path(), "shot", "png");
        assert_eq!(path, folder.path().join(name));
        write(&path, b"").unwrap();
    }
}

fn wav(rate: u32, channels: u8) -> Vec<u8> {
    let rates = [rate, rate * 2 * u32::from(channels)].map(u32::to_le_bytes).concat();
    let head = b"RIFF\x24\0\0\0WAVEfmt \x10\0\0\0\x01\0";
    [&head[..], &[channels, 0], &rates, &[2 * channels, 0, 16, 0], b"data\0\0\0\0"].concat()
}

#[test]
fn a_wav_in_a_form_that_we_never_write_is_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cassette.wav");
    for (bytes, kind) in [(wav(22_050, 1), Kind::TapeWav), (wav(48_000, 2), Kind::Sound)] {
        std::fs::write(&path, bytes).unwrap();
        assert!(Outputs::default().claim(&path, kind).is_err());
    }
}

fn samples() -> Vec<(Kind, Vec<u8>)> {
    let rom = [&[0xf3, 0xaf][..], &[0x11; 0x3ffe]].concat();
    vec![
        (Kind::Tape, b"\x03\0\xff\x01\xfe".to_vec()),
        (Kind::Tape, b"ZXTape!\x1a\x01\x14".to_vec()),
        (Kind::TapeWav, wav(44_100, 1)),
        (Kind::Sound, wav(44_100, 2)),
        (Kind::Snapshot, [&[0; 23][..], &[0, 0x80, 1, 7], &[0; 49152]].concat()),
        (Kind::Snapshot, b"MV - SNA\0\0".to_vec()),
        (Kind::Disc, b"EXTENDED CPC DSK File\r\n".to_vec()),
        (Kind::Png, b"\x89PNG\r\n\x1a\n".to_vec()),
        (Kind::Gif, b"GIF89a".to_vec()),
        (Kind::Profile, b"line,runs,t_states\n10,1,99\n".to_vec()),
        (Kind::Rom, rom),
        (Kind::Listing, b"# mine\r\n10 PRINT 1\r\n".to_vec()),
        (Kind::Page, b"<!doctype html><meta name=\"generator\" content=\"Typein\">".to_vec()),
    ]
}

#[test]
fn an_output_replaces_only_an_empty_file_or_its_own_kind_whatever_the_name() {
    let folder = tempfile::tempdir().unwrap();
    let strangers =
        [&b"my notes\n"[..], b"1,2\n3,4\n", b"<!doctype html>", b"PK\x03\x04", &[7; 99]];
    for name in ["a.tap", "a.bas", "a"] {
        let path = folder.path().join(name);
        for (kind, _) in samples() {
            let may_replace = |bytes: &[u8]| {
                fs::write(&path, bytes).unwrap();
                Outputs::default().claim(&path, kind).is_ok()
            };
            assert!(may_replace(b""));
            for (found, bytes) in samples() {
                assert_eq!(may_replace(&bytes), found == kind, "{kind:?} over {found:?}");
            }
            assert!(!strangers.into_iter().any(may_replace), "{kind:?}");
        }
    }
}

#[cfg(unix)]
#[test]
fn inputs_and_other_outputs_are_known_by_any_of_their_names() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("in"), b"").unwrap();
    fs::create_dir(path("sub")).unwrap();
    fs::hard_link(path("in"), path("hard")).unwrap();
    std::os::unix::fs::symlink("in", path("soft")).unwrap();
    std::os::unix::fs::symlink("new", path("dangling")).unwrap();
    let mut outputs = Outputs::default();
    outputs.input(&path("in")).unwrap();
    for name in ["in", "hard", "soft", "sub/../in"] {
        assert!(matches!(outputs.claim(&path(name), Kind::Png), Err(OutputError::Input(..))));
    }
    outputs.claim(&path("new"), Kind::Png).unwrap();
    for name in ["new", "dangling", "sub/../new"] {
        assert!(matches!(outputs.claim(&path(name), Kind::Png), Err(OutputError::Twice(..))));
        assert!(outputs.input(&path(name)).is_err());
        assert!(outputs.claim_again(&path(name), Kind::Snapshot).is_err());
        outputs.claim_again(&path(name), Kind::Png).unwrap();
    }
    for kind in [Kind::Sound, Kind::Profile] {
        outputs.claim("/dev/null".as_ref(), kind).unwrap();
        outputs.claim("/dev/stdout".as_ref(), kind).unwrap();
    }
}

#[test]
fn a_growing_file_is_whole_after_every_step_and_is_not_shared() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("film.gif");
    let mut film = GrowingFile::create(&path, b"GIF89a", Some(b';')).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"GIF89a;");
    film.append(b"one").unwrap();
    film.patch(4, b"7").unwrap();
    film.append(b"two").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"GIF87aonetwo;");
    assert!(matches!(Outputs::default().claim(&path, Kind::Gif), Err(OutputError::InUse(_))));
    film.finish().unwrap();
    Outputs::default().claim(&path, Kind::Gif).unwrap();
}

#[test]
fn writers_that_take_the_lock_lose_nothing_and_leave_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shared");
    let add = || {
        for _ in 0..10 {
            let _lock = Lock::acquire(&path).unwrap();
            let old = fs::read(&path).unwrap_or_default();
            write(&path, &[&old[..], b"x"].concat()).unwrap();
        }
    };
    std::thread::scope(|scope| (0..4).for_each(|_| drop(scope.spawn(add))));
    assert_eq!(fs::read(&path).unwrap().len(), 40);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn only_drafts_that_nobody_is_writing_are_cleared() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let live = PendingFile::create(&path("live")).unwrap();
    let names = [".typein-abc123.draft", ".typein-old123", ".typein-new123", ".typein-my notes"];
    for name in names {
        let file = fs::File::create(path(name)).unwrap();
        if !name.contains("new") {
            file.set_modified(std::time::UNIX_EPOCH).unwrap();
        }
    }
    clear_stale_drafts(folder.path());
    assert_eq!(names.map(|name| path(name).exists()), [false, false, true, true]);
    live.commit().unwrap();
}

#[test]
fn a_name_puts_no_control_code_in_a_message() {
    let error = read("gone\x1b[2J\u{9b}/a".as_ref(), Limit::TEXT).unwrap_err();
    assert_eq!(error.to_string(), "gone?[2J?/a: no such file");
}
