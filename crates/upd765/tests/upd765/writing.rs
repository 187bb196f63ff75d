use crate::host::*;
use typein_media::Disc;

fn ids(count: u8, size_code: u8) -> Vec<[u8; 4]> {
    (1..=count).map(|record| [0, 0, record, size_code]).collect()
}

#[test]
fn a_write_gives_a_sector_new_data_and_a_new_mark() {
    let mut host = Host::new(|track| (track.sectors[1].st1, track.sectors[1].st2) = (0x20, 0x60));
    assert_eq!(host.write(WRITE, 2, 3, &[50]), [0x40, 0x80, 0, 0, 0, 3, 2]);
    host.write(WRITE_DELETED, 4, 4, &[60]);
    assert_eq!(host.read(READ, 1, 9), reply(&[1, 50, 50, 60], [0, 0, 0x40], 4));
    assert_eq!(host.chip.drive(0).writes(), 3);
}

#[test]
fn a_write_that_is_cut_short_leaves_a_crc_error() {
    let mut host = Host::new(|_| {});
    host.start(WRITE, 1, 1, 2);
    for _ in 0..100 {
        while host.chip.read_status() & 0x80 == 0 {
            host.wait(8);
        }
        host.chip.write_data(50);
    }
    host.chip.set_motor(false);
    host.serve(&[]);
    host.chip.set_motor(true);
    let Reply { data, result } = host.read(READ, 1, 1);
    assert_eq!((data[99], data[100], &result[..3]), (50, 1, &[0x40, 0x20, 0x20][..]));
}

#[test]
fn a_format_takes_one_turn_from_the_index_hole() {
    let mut host = Host::with_disc(Disc::unformatted());
    host.wait(1000);
    assert_eq!(host.format(2, 0x52, &ids(9, 2))[..3], [0; 3]);
    assert!(host.now.abs_diff(2 * TURN) < 16);
    assert_eq!(host.read(READ, 8, 9), reply(&[0xE5; 2], [0x40, 0x80, 0], 9));
}

#[test]
fn a_format_that_is_too_long_overwrites_its_start() {
    let mut host = Host::with_disc(Disc::unformatted());
    host.format(2, 0x20, &ids(10, 2));
    assert_eq!(host.next_record(), 1);
    host.format(2, 0x52, &ids(11, 2));
    assert_eq!([host.next_record(), host.next_record()], [11, 11]);
    host.format(6, 0x52, &ids(1, 6));
    assert_eq!(host.command(&[0x4A, 0])[..3], [0x40, 1, 0]);
}

#[test]
fn a_sector_that_claims_more_than_it_has_is_in_error_and_overwrites_the_next() {
    let mut host = Host::with_disc(Disc::unformatted());
    host.format(2, 0x52, &ids(3, 3));
    host.start(READ, 1, 1, 3);
    assert_eq!(host.serve(&[]).result[..3], [0x40, 0x20, 0x20]);
    host.start(WRITE, 1, 1, 3);
    host.serve(&[7]);
    assert_eq!([host.next_record(), host.next_record()], [3, 1]);
}
