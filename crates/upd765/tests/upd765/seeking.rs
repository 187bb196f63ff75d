use crate::host::*;

const SENSE_INTERRUPT: &[u8] = &[0x08];

#[test]
fn a_seek_takes_the_specified_time_and_is_busy_until_it_is_sensed() {
    let mut host = Host::new(|_| {});
    // 6 ms a step.
    host.send(&[0x03, 0xD1, 0x03, 0x0F, 0, 10]);
    host.wait(59_999);
    assert_eq!(host.command(SENSE_INTERRUPT), [0x80]);
    host.wait(1);
    assert_eq!((host.chip.read_status(), host.chip.drive(0).cylinder()), (0x81, 10));
    assert_eq!(host.command(SENSE_INTERRUPT), [0x20, 10]);
    assert_eq!((host.chip.read_status(), host.command(SENSE_INTERRUPT)), (0x80, vec![0x80]));
}

#[test]
fn the_head_meets_its_stop_while_the_chip_counts_on() {
    let mut host = Host::new(|_| {});
    host.send(&[0x0F, 0, 50]);
    host.wait(5 * TURN);
    assert_eq!(
        (host.command(SENSE_INTERRUPT), host.chip.drive(0).cylinder()),
        (vec![0x20, 50], 42)
    );
}

#[test]
fn recalibrate_gives_up_after_77_steps() {
    let mut host = Host::new(|_| {});
    host.chip.reset(true, [79, 0]);
    for (st0, st3) in [(0x70, 0x20), (0x20, 0x30)] {
        host.send(&[0x07, 0]);
        host.wait(5 * TURN);
        assert_eq!(host.command(SENSE_INTERRUPT), [st0, 0]);
        assert_eq!(host.command(&[0x04, 0])[0] & 0xF7, st3);
    }
}

#[test]
fn an_empty_drive_is_not_ready_and_a_new_disc_interrupts() {
    let mut host = Host::new(|_| {});
    host.send(&[0x0F, 1, 5]);
    assert_eq!(host.command(SENSE_INTERRUPT), [0x69, 0]);
    host.chip.change_disc(1, Some(disc_of(track())));
    host.wait(5000);
    assert_eq!(host.command(SENSE_INTERRUPT), [0xC1, 0]);
}

#[test]
fn an_unknown_command_has_one_byte_of_result() {
    let mut host = Host::new(|_| {});
    assert_eq!([0x00, 0x10, 0x1F].map(|byte| host.command(&[byte])), [[0x80]; 3]);
}
