use crate::host::*;
use typein_media::{Disc, Sector, SectorId, crc16};

const RAN_OFF_THE_END: [u8; 3] = [0x40, 0x80, 0];

#[test]
fn sectors_come_in_one_turn_at_32_microseconds_a_byte() {
    let mut host = Host::new(|_| {});
    assert_eq!(host.read(READ, 1, 9), reply(&[1, 2, 3, 4, 5, 6, 7, 8, 9], RAN_OFF_THE_END, 9));
    // The lead-in, and nine sectors with 62 bytes of marks each and a gap between them.
    assert_eq!(host.now, 32 * (146 + 9 * (62 + 512) + 8 * 0x52));
    let start = host.now;
    host.read(READ, 9, 9);
    assert_eq!(host.now - start, TURN);
}

#[test]
fn read_id_gives_the_sectors_in_their_order_round_the_track() {
    let mut host = Host::new(|track| {
        track.sectors.truncate(4);
        track.sectors.swap(0, 2);
        track.sectors[3].st1 = 0x20;
    });
    assert_eq!([(); 5].map(|()| host.next_record()), [3, 2, 1, 3, 2]);
}

#[test]
fn an_image_can_say_where_its_sectors_lie() {
    let mut host = Host::new(|track| {
        track.sectors.truncate(2);
        (track.sectors[0].position, track.sectors[1].position) = (Some(1000), Some(1100));
    });
    host.next_record();
    assert_eq!(host.now, 32 * 1010);
    host.next_record();
    assert_eq!(host.now, 32 * 1110);
}

#[test]
fn sectors_with_the_same_number_are_read_as_they_come() {
    let mut host = Host::new(|track| track.sectors[4].id.record = 1);
    assert_eq!([(); 3].map(|()| host.read(READ, 1, 1).data[0]), [1, 5, 1]);
}

#[test]
fn a_missing_sector_is_given_up_at_the_second_index_hole() {
    let mut host = Host::new(|_| {});
    host.wait(1000);
    assert_eq!(host.read(READ, 10, 10), reply(&[], [0x40, 0x04, 0], 10));
    assert!(host.now.abs_diff(2 * TURN) < 16 && host.next_record() == 1);
    for (cylinder, st2) in [(3, 0x10), (0xFF, 0x12)] {
        let mut host = Host::new(|track| track.sectors[0].id.cylinder = cylinder);
        assert_eq!(host.read(READ, 1, 1), reply(&[], [0x40, 0x04, st2], 1));
    }
}

#[test]
fn a_blank_track_the_wrong_density_and_a_stopped_drive_each_have_their_error() {
    assert_eq!(Host::with_disc(Disc::unformatted()).read(READ, 1, 1), reply(&[], [0x40, 1, 0], 1));
    let mut host = Host::new(|_| {});
    assert_eq!(host.read(READ & !0x40, 1, 1), reply(&[], [0x40, 1, 0], 1));
    host.start(READ, 1, 1, 2);
    host.chip.set_motor(false);
    assert_eq!(host.serve(&[]), reply(&[], [0xC8, 0, 0], 1));
    assert_eq!(host.read(READ, 1, 1), reply(&[], [0x48, 0, 0], 1));
}

#[test]
fn the_other_kind_of_mark_ends_a_read_or_is_skipped() {
    let mut host = Host::new(|track| track.sectors[1].st2 = 0x40);
    assert_eq!(host.read(READ, 1, 3), reply(&[1, 2], [0, 0, 0x40], 2));
    assert_eq!(host.read(READ | SKIP, 1, 3), reply(&[1, 3], [0x40, 0x80, 0x40], 3));
    assert_eq!(host.read(READ_DELETED, 2, 2), reply(&[2], RAN_OFF_THE_END, 2));
    assert_eq!(host.read(READ_DELETED | SKIP, 1, 3), reply(&[2], [0x40, 0x80, 0x40], 3));
}

#[test]
fn errors_in_the_image_come_out_as_they_were_read() {
    for (st1, st2, records) in [(0x20, 0x20, &[1, 2][..]), (0x20, 0, &[1]), (1, 1, &[1])] {
        let mut host = Host::new(|track| (track.sectors[1].st1, track.sectors[1].st2) = (st1, st2));
        assert_eq!(host.read(READ, 1, 3), reply(records, [0x40, st1, st2], 2));
    }
}

#[test]
fn a_weak_sector_differs_from_one_read_to_the_next() {
    let mut host = Host::new(|track| {
        track.sectors[0] = Sector::new(id(1, 2), [[7; 512], [8; 512]].concat());
        (track.sectors[0].st1, track.sectors[0].st2) = (0x20, 0x20);
    });
    let mut read = || (host.read(READ, 2, 2).data[0], host.read(READ, 1, 1).data[511]);
    assert_eq!([read(), read(), read()], [(2, 7), (2, 8), (2, 7)]);
}

#[test]
fn a_slow_cpu_overruns_which_ends_the_command_with_that_sector() {
    let mut host = Host::new(|_| {});
    host.start(READ, 1, 9, 2);
    // It is busy, then executing, then has bytes to give.
    let statuses = [0, 100, 32 * 206 - 100, 32 * 500].map(|microseconds| {
        host.wait(microseconds);
        host.chip.read_status()
    });
    assert_eq!(statuses, [0x10, 0x70, 0xF0, 0xF0]);
    host.chip.set_motor(false);
    assert_eq!(host.serve(&[]), Reply { data: vec![1; 12], ..reply(&[], [0x40, 0x10, 0], 1) });
}

#[test]
fn an_8k_sector_goes_round_the_track_and_meets_its_own_id() {
    let mut host = Host::new(|track| track.sectors = vec![Sector::new(id(1, 6), vec![9; 5000])]);
    host.start(READ, 1, 1, 6);
    let data = host.serve(&[]).data;
    assert_eq!((data.len(), &data[..5000]), (8192, &[9; 5000][..]));
    assert_eq!(data[6250 - 48..][..8], [0xA1, 0xA1, 0xA1, 0xFE, 0, 0, 1, 6]);
}

#[test]
fn read_track_takes_any_ids_and_can_see_the_gaps() {
    let mut host = Host::new(|track| track.sectors.swap(0, 1));
    host.wait(TURN / 2);
    assert_eq!(host.read(READ_TRACK, 7, 3), reply(&[2, 1, 3], [0x40, 0x84, 0], 3));
    host.start(READ_TRACK, 1, 1, 3);
    let Reply { data, result } = host.serve(&[]);
    let crc = crc16(&[&[0xA1, 0xA1, 0xA1, 0xFB][..], &[2; 512]].concat()).to_be_bytes();
    // The CRC of this ID is in every description of the format.
    let next_id = [0xA1, 0xA1, 0xA1, 0xFE, 0, 0, 1, 2, 0xCA, 0x6F];
    let after = [&crc[..], &[0x4E; 0x52], &[0; 12], &next_id].concat();
    assert_eq!((&data[512..][..after.len()], &result[..3]), (&after[..], &[0x40, 0xA4, 0x20][..]));
}

#[test]
fn a_gap_that_the_image_holds_part_of_goes_on_alike() {
    let stored = [&[1; 512][..], &[0xAA, 0xBB, 0xF7]].concat();
    let mut host = Host::new(|track| track.sectors[0] = Sector::new(id(1, 2), stored));
    host.start(READ_TRACK, 1, 1, 3);
    assert_eq!(
        host.serve(&[]).data[512..][..0x55],
        [&[0xAA, 0xBB][..], &[0xF7; 0x52], &[0]].concat()
    );
}

#[test]
fn multi_track_goes_on_to_the_second_side_if_the_drive_has_one() {
    let mut back = track();
    back.sectors = vec![Sector::new(SectorId { head: 1, ..id(1, 2) }, vec![77; 512])];
    let mut disc = disc_of(track());
    let one_side = Host::with_disc(disc.clone()).read(READ | MULTI_TRACK, 1, 1);
    assert_eq!(one_side.result, [0x44, 0x04, 0, 0, 1, 1, 2]);
    disc.set_track(0, 1, back);
    let Reply { data, result } = Host::with_disc(disc).read(READ | MULTI_TRACK, 1, 1);
    assert_eq!((data[511], data[512], result), (1, 77, vec![0x44, 0x80, 0, 0, 1, 1, 2]));
}

#[test]
fn a_scan_stops_at_the_first_sector_that_meets_its_condition() {
    let mut host = Host::new(|_| {});
    let mut scan = |command, byte| {
        let result = host.write(command, 3, 6, &[byte, 0xFF]);
        (result[2], result[5])
    };
    assert_eq!([scan(0x51, 5), scan(0x51, 8)], [(0x08, 5), (0x04, 6)]);
    assert_eq!([scan(0x59, 4), scan(0x59, 2), scan(0x5D, 4)], [(0, 3), (0x04, 6), (0x08, 4)]);
}
