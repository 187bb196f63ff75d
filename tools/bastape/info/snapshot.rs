use super::{machine_name, print_json, print_lines};
use crate::input::Input;
use serde_json::{Value, json};
use typein_media::{FileFormat, MachineState, Registers};

/// `frames` is for an RZX, which starts from `state`.
pub fn print(
    input: &Input,
    state: &MachineState,
    frames: Option<usize>,
    as_json: bool,
) -> anyhow::Result<()> {
    let (format, machine) = (input.media.format.name(), machine_name(state.family()));
    let is_screen = input.media.format == FileFormat::Scr;
    let registers = if is_screen { Vec::new() } else { named(state.registers()) };
    let paging = match state {
        MachineState::Spectrum(state) => state.model.has_128k().then_some(state.port_7ffd),
        MachineState::Cpc(state) => {
            state.extra_ram.as_ref().map(|_| 0xC0 | state.ram_configuration)
        }
    };
    let model = input.media.model;
    if as_json {
        let registers: Value = registers.into_iter().collect();
        let mut object = json!({
            "format": format,
            "machine": machine,
            "model": model.map(|model| model.name()),
            "paging": paging,
            "registers": registers,
        });
        if let Some(frames) = frames {
            object["frames"] = json!(frames);
        }
        return print_json(&object);
    }
    let mut lines = vec![format!("{}: {format} for the {machine}", input.name)];
    lines.extend(registers.iter().map(|(name, value)| format!("{name:5} 0x{value:04X}")));
    lines.extend(model.map(|model| format!("Model: {model}")));
    lines.extend(paging.map(|paging| format!("Paging: 0x{paging:02X}")));
    lines.extend(frames.map(|frames| format!("Frames: {frames}")));
    print_lines(&lines)
}

fn named(registers: &Registers) -> Vec<(&'static str, u16)> {
    let Registers { pc, sp, af, bc, de, hl, ix, iy, af_alt, bc_alt, de_alt, hl_alt, .. } =
        *registers;
    let Registers { i, r, im, iff1, iff2, .. } = *registers;
    let names = "PC SP AF BC DE HL IX IY AF' BC' DE' HL' I R IM IFF1 IFF2".split(' ');
    let pairs = [pc, sp, af, bc, de, hl, ix, iy, af_alt, bc_alt, de_alt, hl_alt];
    names
        .zip(pairs.into_iter().chain([i, r, im, iff1.into(), iff2.into()].map(u16::from)))
        .collect()
}
