//! spectrusty as a 48K with at most a tape attached, making a picture and sound for every frame.

use std::hint::black_box;
use std::num::NonZeroU32;

use spectrusty::audio::synth::BandLimited;
use spectrusty::audio::{AudioFrame, EarMicAmps4, EarMicOutAudioFrame};
use spectrusty::chip::ula::UlaPAL;
use spectrusty::chip::{ControlUnit, EarIn, FrameState, MemoryAccess};
use spectrusty::memory::{Memory48k, ZxMemory};
use spectrusty::video::pixel::{PixelBufP32, SpectrumPalA8R8G8B8};
use spectrusty::video::{BorderColor, BorderSize, Video};
use spectrusty::z80emu::{Cpu, InterruptMode, Prefix, StkReg16, Z80NMOS};
use typein_machine::SAMPLE_RATE;
use typein_media::{Registers, SpectrumSnapshot, Tape};

use crate::race::speed;

pub const NAME: &str = "spectrusty 0.4";

/// 304 by 240, the nearest size that is no larger than our picture.
const BORDER: BorderSize = BorderSize::Small;

type Ula = UlaPAL<Memory48k>;

pub struct PeerSpectrum {
    cpu: Z80NMOS,
    ula: Ula,
    /// The T-states between the tape's edges.
    edges: std::vec::IntoIter<NonZeroU32>,
}

impl PeerSpectrum {
    pub fn new(rom: &[u8], snapshot: &SpectrumSnapshot, tape: Option<&Tape>) -> Self {
        let mut ula = Ula::default();
        ula.memory_mut().rom_mut().copy_from_slice(rom);
        ula.memory_mut().ram_mut().copy_from_slice(&*snapshot.ram);
        ula.set_border_color(BorderColor::from_bits_truncate(snapshot.port_fe));
        ula.set_frame_tstate(snapshot.t_states as i32);
        let pulses = Vec::from_iter(tape.into_iter().flat_map(Tape::pulses));
        let levels = pulses.chunk_by(|a, b| a.high == b.high);
        let edges = levels.filter_map(|run| NonZeroU32::new(run.iter().map(|it| it.length).sum()));
        Self { cpu: cpu_with(&snapshot.registers), ula, edges: Vec::from_iter(edges).into_iter() }
    }

    pub fn memory(&self) -> &[u8] {
        self.ula.memory_ref().mem_ref()
    }

    pub fn frame_rate(&mut self, frames: u32) -> f64 {
        let Self { cpu, ula, edges } = self;
        let (width, height) = Ula::render_size_pixels(BORDER);
        let pitch = 4 * width as usize;
        let mut picture = vec![0; pitch * height as usize];
        let (mut mixer, mut sound) = (BandLimited::<f32>::new(1), Vec::new());
        ula.ensure_audio_frame_time(&mut mixer, SAMPLE_RATE, typein_spectrum::MODEL.cpu_hz.into());
        speed(frames.into(), || {
            for _ in 0..frames {
                if edges.len() > 0 {
                    ula.feed_ear_in(&mut *edges, Some(2));
                }
                ula.execute_next_frame(cpu);
                ula.render_video_frame::<PixelBufP32, SpectrumPalA8R8G8B8>(
                    &mut picture,
                    pitch,
                    BORDER,
                );
                ula.render_earmic_out_audio_frame::<EarMicAmps4<f32>>(&mut mixer, 0);
                ula.end_audio_frame(&mut mixer);
                sound.clear();
                sound.extend(mixer.sum_iter::<i16>(0));
                mixer.next_frame();
                black_box((&picture, &sound));
            }
        })
    }
}

fn cpu_with(registers: &Registers) -> Z80NMOS {
    use StkReg16::{AF, BC, DE, HL};
    let &Registers { af, bc, de, hl, af_alt, bc_alt, de_alt, hl_alt, .. } = registers;
    let mut cpu = Z80NMOS::default();
    for bank in [[af_alt, bc_alt, de_alt, hl_alt], [af, bc, de, hl]] {
        cpu.ex_af_af();
        cpu.exx();
        [AF, BC, DE, HL].into_iter().zip(bank).for_each(|(pair, value)| cpu.set_reg16(pair, value));
    }
    cpu.set_index16(Prefix::Xdd, registers.ix);
    cpu.set_index16(Prefix::Yfd, registers.iy);
    cpu.set_sp(registers.sp);
    cpu.set_pc(registers.pc);
    cpu.set_i(registers.i);
    cpu.set_r(registers.r);
    cpu.set_iffs(registers.iff1, registers.iff2);
    cpu.set_im(InterruptMode::try_from(registers.im).unwrap_or_default());
    cpu
}
