//! All but the discs, to and from bytes.
//!
//! Saved states hold these bytes, so the order of the fields must never change. Each field is a
//! number of eight bytes, low byte first. The buffer follows them.

use crate::Controller;
use crate::controller::Phase;

const PHASES: [Phase; 9] = [
    Phase::Command,
    Phase::StartSearch,
    Phase::StartSector,
    Phase::NextByte,
    Phase::EndSector,
    Phase::NextIdByte,
    Phase::EndFormat,
    Phase::Finish,
    Phase::Result,
];

/// Thousands of years, which leaves room to count on.
const MAX_TIME: u64 = 1 << 60;
/// What AMSDOS asks for: 12 ms a step.
const USUAL_STEP_RATE: u8 = 0xA;

trait Field {
    fn get(&self) -> u64;
    fn set(&mut self, number: u64);
}

macro_rules! field {
    ($($type:ty: $get:expr, $set:expr;)*) => {$(
        impl Field for $type {
            fn get(&self) -> u64 {
                $get(*self)
            }

            fn set(&mut self, number: u64) {
                *self = $set(number);
            }
        }
    )*};
}

field! {
    bool: u64::from, |number| number != 0;
    u8: u64::from, |number| number as u8;
    usize: |it| it as u64, |number| number as u16 as usize;
    u64: |it| it, |number| number % MAX_TIME;
    Option<u64>: |it: Option<u64>| it.map_or(0, |it| it + 1), |it: u64| (it % MAX_TIME).checked_sub(1);
    Phase: |it| it as u64, |number| PHASES[number as usize % PHASES.len()];
}

impl Controller {
    /// Leaves the chip as a program would that had just used it, and the discs in their drives.
    pub fn reset(&mut self, motor_on: bool, cylinders: [u8; 2]) {
        let drives = std::mem::take(&mut self.drives);
        *self = Self { drives, motor_on, step_rate: USUAL_STEP_RATE, ..Self::default() };
        for (index, cylinder) in cylinders.into_iter().enumerate() {
            (self.drives[index].cylinder, self.units[index].cylinder) = (cylinder, cylinder);
            self.units[index].was_ready = self.is_ready(index as u8);
        }
    }

    /// The state of the chip, a command under way included, and how far the discs have turned.
    pub fn save(&self) -> Vec<u8> {
        let mut copy = self.clone();
        let fields = copy.fields().into_iter().flat_map(|field| field.get().to_le_bytes());
        fields.chain(self.buffer.iter().copied()).collect()
    }

    /// Takes up what [`save`](Self::save) gave. Other bytes do no harm, and too few change nothing.
    pub fn restore(&mut self, bytes: &[u8]) {
        let fields = self.fields();
        let Some((numbers, buffer)) = bytes.split_at_checked(8 * fields.len()) else { return };
        for (field, &number) in fields.into_iter().zip(numbers.as_chunks().0) {
            field.set(u64::from_le_bytes(number));
        }
        self.buffer = buffer.to_vec();
        self.step_rate &= 15;
        self.due = self.due.max(self.now);
        if self.phase == Phase::Command {
            self.count %= self.command.0.len();
        }
    }

    fn fields(&mut self) -> Vec<&mut dyn Field> {
        let mut fields: Vec<&mut dyn Field> = vec![
            &mut self.now,
            &mut self.phase,
            &mut self.due,
            &mut self.decoded,
            &mut self.count,
            &mut self.sector,
            &mut self.data,
            &mut self.request,
            &mut self.step_rate,
            &mut self.poll_due,
            &mut self.weak_reads,
        ];
        let bytes = self.command.0.iter_mut().chain(&mut self.status);
        fields.extend(bytes.map(|byte| byte as &mut dyn Field));
        for unit in &mut self.units {
            fields.extend::<[&mut dyn Field; _]>([
                &mut unit.cylinder,
                &mut unit.is_busy,
                &mut unit.step_due,
                &mut unit.is_recalibrating,
                &mut unit.goal,
                &mut unit.interrupt,
                &mut unit.was_ready,
            ]);
        }
        fields
    }
}
