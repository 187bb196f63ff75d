use crate::host::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
enum Action {
    Send(Vec<u8>),
    Take(u16),
    Wait(u64),
    Motor(bool),
}

fn action() -> impl Strategy<Value = Action> {
    let command = (prop_oneof![0x42..0x50u8, any::<u8>()], 0..10u8, 0..4u8, any::<u8>());
    prop_oneof![
        4 => command.prop_map(|(code, record, size, any)| {
            Action::Send(vec![code, any & 4, any >> 7, any >> 6, record, size, any, any, any])
        }),
        4 => (1..9000u16).prop_map(Action::Take),
        2 => (0..2 * TURN).prop_map(Action::Wait),
        1 => prop::bool::weighted(0.8).prop_map(Action::Motor),
    ]
}

/// Returns all that the CPU read.
fn act(host: &mut Host, action: &Action) -> Vec<u8> {
    match action {
        Action::Send(bytes) => bytes.iter().for_each(|&byte| host.chip.write_data(byte)),
        Action::Wait(microseconds) => host.wait(*microseconds),
        Action::Motor(on) => host.chip.set_motor(*on),
        Action::Take(count) => {
            let take = |byte| {
                host.wait(30);
                let status = host.chip.read_status();
                if status & 0x20 != 0 {
                    host.chip.write_data(byte as u8);
                }
                [status, host.chip.read_data()]
            };
            return (0..*count).flat_map(take).collect();
        }
    }
    vec![]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        rng_seed: RngSeed::Fixed(765),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_restored_chip_goes_on_as_the_first_does(actions in prop::collection::vec(action(), 1..20)) {
        let mut host = Host::new(|_| {});
        for action in &actions {
            let drive = host.chip.drive(0);
            let mut copy = Host::with_disc(drive.disc().unwrap().clone());
            copy.chip.reset(host.chip.is_motor_on(), [drive.cylinder(), 0]);
            copy.chip.restore(&host.chip.save());
            prop_assert!(act(&mut host, action) == act(&mut copy, action));
            prop_assert!(host.chip.drive(0).disc() == copy.chip.drive(0).disc());
        }
    }

    #[test]
    fn a_damaged_state_comes_back_to_taking_commands(
        damage in prop::collection::vec((0..50usize, any::<u8>()), 1..30),
        actions in prop::collection::vec(action(), 1..6),
    ) {
        let mut host = Host::new(|_| {});
        let mut state = host.chip.save();
        damage.iter().for_each(|&(field, byte)| state[8 * field] = byte);
        host.chip.restore(&state);
        actions.iter().for_each(|action| _ = act(&mut host, action));
        [0, 1].into_iter().for_each(|drive| _ = host.chip.change_disc(drive, None));
        host.serve(&[]);
        prop_assert_eq!(host.chip.read_status() & 0xE0, 0x80);
    }
}
