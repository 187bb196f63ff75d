//! One table for each of Amstrad's ROMs.

use super::table::{BasicTable, CassetteTable, Code, KeyTable, Messages, RomTable};

/// OS version 1 and BASIC 1.0.
pub static CPC_464: RomTable = RomTable {
    in_cold_start: 0x0595,
    clock: 0xB187,
    symbols: 0xB294,
    keys: KeyTable {
        code: Code {
            parts: &[
                0x00B1..0x00E8,
                0x0391..0x057A,
                0x0846..0x0880,
                0x19E0..0x1D69,
                0x2A98..0x2E0D,
            ],
            fingerprint: 0x5A7F_24E2,
        },
        buffer_count: 0xB53E,
        scan_countdown: None,
        returned_character: 0xB4E0,
        took_key: 0x1D1A,
        key_taken: [0x1D1A..=0x1D3D, 0x1B59..=0x1B9F],
        in_wait_key: 0x1B59,
        in_read_char: 0x1A56,
        in_wait_char: 0x1A3F,
        in_flush: 0x276C,
        in_tape_prompt: 0x2774,
        scanned_row: 0x0868,
        jumping_low: 0xB9AC,
        test_key: 0x1CBD,
        get_joystick: 0x1C5C,
        in_editor_wait: 0x2DF3,
        in_editor_loop: 0x2AB4,
    },
    cassette: CassetteTable {
        code: Code { parts: &[0x2370..0x27C5, 0x2836..0x2A92], fingerprint: 0xBB0F_0D47 },
        set_motor: 0x2A60,
        reads_block: 0x254A,
        writes_block: 0x261A,
        in_start_block: None,
        ends_block: 0x2612,
        starts_record: 0x2883,
        ends_record: 0x2871,
        ready_for_record: 0x289C,
        in_read: 0x2839,
        in_write: 0x2842,
        in_check: 0x2854,
        after_record: 0x2860,
        record_code: [0x2839..=0x285F, 0x289C..=0x2A4A, 0x2A89..=0x2A91, 0xBADC..=0xBAE8],
        short_delay: 0x2A8C..0x2A91,
        in_long_delay: 0x2A77,
        input_state: 0xB802,
        cataloguing: 5,
        sync: 0xB8CD,
        write_speed: 0xB8D2,
        crc: 0xB8D3,
    },
    basic: BasicTable {
        code: Code {
            parts: &[0x0052..0x00CC, 0x0A3B..0x0AEA, 0x1D71..0x1DE2, 0x2B8F..0x2BA8],
            fingerprint: 0xFA5A_543F,
        },
        in_command_loop: [0xC0B3, 0xC0A2, 0xC062],
        statement: 0xAE34,
        line: 0xAE36,
        file_type: 0xAE42,
        error_line: 0xADA6,
        error_number: 0xADAA,
        is_handling_error: 0xADB1,
        starts_statement: 0xDD7F,
        raises_error: 0xCA9B,
        reports_error: 0xCACD,
        messages: Messages::Plain { start: 0x0C5B, count: 31 },
    },
};

/// OS version 2 and the first BASIC 1.1. They differ from the 6128's by a few bytes.
pub static CPC_664: RomTable = RomTable {
    in_cold_start: 0x0590,
    keys: KeyTable {
        code: Code {
            parts: &[
                0x00B1..0x00E8,
                0x0397..0x057B,
                0x0873..0x08AD,
                0x1B5C..0x1EEF,
                0x2C02..0x2F73,
            ],
            fingerprint: 0x7F92_A8B4,
        },
        scanned_row: 0x0895,
        ..LATER.keys
    },
    cassette: CassetteTable {
        code: Code { parts: &[0x24BC..0x2935, 0x29A6..0x2C02], fingerprint: 0xEE07_0C80 },
        ..LATER.cassette
    },
    basic: BasicTable {
        code: Code {
            parts: &[
                0x0046..0x00D7,
                0x0AFC..0x0BB7,
                0x0E76..0x0EA2,
                0x1E62..0x1EC6,
                0x2C59..0x2C72,
            ],
            fingerprint: 0xFB9D_38EA,
        },
        starts_statement: 0xDE68,
        raises_error: 0xCB5B,
        reports_error: 0xCB90,
        messages: Messages::Packed { start: 0x0D97, count: 33, words: 0x0D17 },
        ..LATER.basic
    },
    ..LATER
};

/// OS version 3 and BASIC 1.1.
pub static CPC_6128: RomTable = LATER;

const LATER: RomTable = RomTable {
    in_cold_start: 0x05A6,
    clock: 0xB8B4,
    symbols: 0xB734,
    keys: KeyTable {
        code: Code {
            parts: &[
                0x00B1..0x00E8,
                0x03A6..0x058A,
                0x0883..0x08BD,
                0x1B5C..0x1EEF,
                0x2C02..0x2F73,
            ],
            fingerprint: 0x2953_6675,
        },
        buffer_count: 0xB688,
        scan_countdown: Some(0xB8BF),
        returned_character: 0xB62A,
        took_key: 0x1EA2,
        key_taken: [0x1EA2..=0x1EC3, 0x1CDE..=0x1D24],
        in_wait_key: 0x1CDE,
        in_read_char: 0x1BD9,
        in_wait_char: 0x1BC2,
        in_flush: 0x1C01,
        in_tape_prompt: 0x28E4,
        scanned_row: 0x08A5,
        jumping_low: 0xB9B4,
        test_key: 0x1E45,
        get_joystick: 0x1DE5,
        in_editor_wait: 0x2F70,
        in_editor_loop: 0x2C30,
    },
    cassette: CassetteTable {
        code: Code { parts: &[0x24BC..0x2935, 0x29A6..0x2C02], fingerprint: 0x88EA_8F5B },
        set_motor: 0x2BD0,
        reads_block: 0x26B9,
        writes_block: 0x278C,
        in_start_block: Some(0x27F8),
        ends_block: 0x2784,
        starts_record: 0x29F3,
        ends_record: 0x29E1,
        ready_for_record: 0x2A0C,
        in_read: 0x29A9,
        in_write: 0x29B2,
        in_check: 0x29C4,
        after_record: 0x29D0,
        record_code: [0x29A9..=0x29CF, 0x2A0C..=0x2BBA, 0x2BF9..=0x2C01, 0xBAD7..=0xBAE3],
        short_delay: 0x2BFC..0x2C01,
        in_long_delay: 0x2BE7,
        input_state: 0xB11A,
        cataloguing: 4,
        sync: 0xB1E5,
        write_speed: 0xB1EA,
        crc: 0xB1EB,
    },
    basic: BasicTable {
        code: Code {
            parts: &[
                0x0046..0x00D7,
                0x0AF9..0x0BB4,
                0x0E73..0x0E9F,
                0x1E5D..0x1EC1,
                0x2C54..0x2C6D,
            ],
            fingerprint: 0x9161_B101,
        },
        in_command_loop: [0xC0B2, 0xC093, 0xC056],
        statement: 0xAE1B,
        line: 0xAE1D,
        file_type: 0xAE29,
        error_line: 0xAD8C,
        error_number: 0xAD90,
        is_handling_error: 0xAD98,
        starts_statement: 0xDE63,
        raises_error: 0xCB58,
        reports_error: 0xCB8D,
        messages: Messages::Packed { start: 0x0D94, count: 33, words: 0x0D14 },
    },
};
