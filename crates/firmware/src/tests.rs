use super::*;
use crate::manifest::{Source, Substitute};
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use tempfile::{TempDir, tempdir};

/// With its hash, a test vector of FIPS 180.
const CONTENT: &[u8] = b"abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq";
const HASH: &str = "248d6a61d20638b8e5c026930c3e6039a33ce45964ff2167f6ecedd419db06c1";

fn set(sources: Vec<Source>) -> Set {
    let image = Image {
        name: "toy.rom".into(),
        machine: "Toy".into(),
        size: CONTENT.len(),
        sha256: HASH.into(),
        substitute: Some(Substitute { file: "free.rom".into(), name: "Free BASIC".into() }),
    };
    Set { images: vec![image], sources }
}

fn obtain_toy(
    set: &Set,
    places: &Places,
    tell: impl FnMut(&str),
) -> Result<Vec<u8>, FirmwareError> {
    obtain_from(&set.images[0], set, places, tell)
}

fn places(folder: &TempDir, offline: bool) -> Places {
    Places { search: vec![folder.path().into()], store: folder.path().into(), offline }
}

/// Answers one request, on the loopback interface.
fn serve_once(body: &'static [u8]) -> Source {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
        write!(stream, "HTTP/1.0 200 OK\r\nContent-Length: {}\r\n\r\n", body.len()).unwrap();
        stream.write_all(body).unwrap();
    });
    Source::Url(url)
}

#[test]
fn an_image_is_found_by_its_hash_whole_or_in_halves() {
    for files in [&[("any name", CONTENT)][..], &[("b", &CONTENT[..28]), ("a", &CONTENT[28..])]] {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("toy.rom"), [0; 56]).unwrap();
        for (name, bytes) in files {
            fs::write(folder.path().join(name), bytes).unwrap();
        }
        let found = obtain_toy(&set(vec![]), &places(&folder, true), |line| panic!("{line}"));
        assert_eq!(found.unwrap(), CONTENT);
    }
}

#[test]
fn offline_the_error_gives_the_name_hash_and_folder() {
    let folder = tempdir().unwrap();
    let set = set(vec![serve_once(CONTENT)]);
    let error = obtain_toy(&set, &places(&folder, true), |_| ()).unwrap_err().to_string();
    for part in ["toy.rom", HASH, folder.path().to_str().unwrap(), "TYPEIN_OFFLINE"] {
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn a_substitute_is_the_last_resort_and_is_announced() {
    let (folder, mut told) = (tempdir().unwrap(), String::new());
    fs::write(folder.path().join("free.rom"), [7; 56]).unwrap();
    let found = obtain_toy(&set(vec![]), &places(&folder, false), |line| told += line);
    assert_eq!(found.unwrap(), [7; 56]);
    assert!(told.contains("Free BASIC"), "{told}");
}

#[test]
#[ignore = "needs curl"]
fn a_wrong_hash_falls_to_the_next_source_and_the_users_file_stays() {
    let (folder, mut told) = (tempdir().unwrap(), Vec::new());
    fs::write(folder.path().join("toy.rom"), "mine").unwrap();
    let set = set(vec![serve_once(&[0; 56]), serve_once(CONTENT)]);
    let found = obtain_toy(&set, &places(&folder, false), |line| told.push(line.to_owned()));
    assert_eq!(found.unwrap(), CONTENT);
    assert!(
        told.len() == 2 && told[1].contains("Amstrad") && told[1].contains("127.0.0.1"),
        "{told:?}"
    );
    assert_eq!(fs::read(folder.path().join("toy.rom")).unwrap(), b"mine");
    assert_eq!(obtain_toy(&set, &places(&folder, true), |_| ()).unwrap(), CONTENT);
}

#[test]
#[ignore = "needs curl"]
fn racers_share_one_download() {
    let (folder, set) = (tempdir().unwrap(), set(vec![serve_once(CONTENT)]));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                assert_eq!(obtain_toy(&set, &places(&folder, false), |_| ()).unwrap(), CONTENT)
            });
        }
    });
    assert_eq!(fs::read(folder.path().join("toy.rom")).unwrap(), CONTENT);
}

#[test]
fn every_real_image_can_be_had() {
    let sizes: Vec<_> = names().map(|name| original_named(name, |_| ()).unwrap().len()).collect();
    assert_eq!(sizes, [[16384; 5].as_slice(), &[32768; 3], &[16384]].concat());
}

#[test]
fn images_are_found_joined_in_one_file() {
    for names in [["128-0.rom", "128-1.rom"], ["cpc6128.rom", "amsdos.rom"]] {
        let (folder, parts) =
            (tempdir().unwrap(), names.map(|name| original_named(name, |_| ()).unwrap()));
        fs::write(folder.path().join("joined"), parts.concat()).unwrap();
        for (name, part) in names.iter().zip(parts) {
            let (image, set) = manifest::find(name);
            assert_eq!(obtain_from(image, set, &places(&folder, true), |_| ()).unwrap(), part);
        }
    }
}

#[test]
#[ignore = "downloads"]
fn one_download_keeps_the_whole_set_and_no_second_copy() {
    let (folder, (image, set)) = (tempdir().unwrap(), manifest::find("128-0.rom"));
    fs::write(folder.path().join("48.rom"), original_named("48.rom", |_| ()).unwrap()).unwrap();
    obtain_from(image, set, &places(&folder, false), |_| ()).unwrap();
    for image in &set.images {
        assert!(image.matches(&fs::read(folder.path().join(&image.name)).unwrap()));
    }
    assert!(!folder.path().join("48-2.rom").exists());
}
