use crate::{FIRST_MODELS, Rig};
use typein_machine::{Family, ModelId};

const CODE: &str = " org 32768
start:  ld hl,count
        call bump
again:  call bump
        ld (hl),2
        ld bc,0xFBFF
        in a,(c)
        ret
bump:   push hl
        inc (hl)
        pop hl
        ret
count:  db 0";

impl Rig {
    /// Statement 20:2 calls `start`.
    pub fn with_code(model: ModelId, code: &str) -> Self {
        let (load, call) = match model.family() {
            Family::Spectrum => ("CLEAR 32767: LOAD \"\"CODE", "RANDOMIZE USR"),
            Family::Cpc => ("MEMORY 32767: LOAD \"!\"", "CALL"),
        };
        let listing = format!("#! asm code.asm\n10 {load}\n20 LET a=1: {call} @start: LET a=2");
        Self::with_files(model, &listing, &[("code.asm", code)])
    }

    fn pc_after(&mut self, script: &[&str]) -> String {
        self.run(&[script, &["regs"]].concat())[3..7].to_owned()
    }
}

#[test]
fn stepping_crosses_into_machine_code_and_back() {
    for &model in ModelId::ALL.iter().filter(|&&model| model != ModelId::Spectrum16K) {
        let mut rig = Rig::with_code(model, CODE);
        assert_eq!(rig.pc_after(&["break 20:2", "continue", "step"]), "8000", "{model}");
        rig.assert_told(&["stopped at 0x8000 (start) in 20:2", "LD HL,count", "code.asm:2"]);
        assert_eq!(rig.pc_after(&["nexti", "nexti"]), "8006", "{model}");
        assert_eq!(rig.pc_after(&["break-at bump+1", "continue"]), "8012", "{model}");
        assert_eq!(rig.run(&["print PEEK(@count)"]), "1", "{model}");
        assert_eq!(rig.pc_after(&["out"]), "8009", "{model}");
        assert_eq!(rig.stack_after(&["out"]), "20:3", "{model}");
        assert_eq!(rig.pc_after(&["reverse-continue"]), "8012", "{model}");
        let registers = rig.run(&["regs"]);
        assert_eq!(
            rig.run(&["stepi", "stepi", "stepi", "backi", "backi", "backi", "regs"]),
            registers
        );
        assert_eq!(rig.stack_after(&["back"]), "20:2", "{model}");
    }
}

#[test]
fn watchpoints_see_changes_reads_and_ports() {
    for model in FIRST_MODELS {
        let mut rig = Rig::with_code(model, CODE);
        rig.run(&["break-at start", "continue", "watch-mem count", "watch-in 0xFBFF"]);
        assert_eq!(rig.pc_after(&["continue"]), "8013");
        rig.assert_told(&["the byte at 32789 (count) was changed from 0 to 1"]);
        // Writing the same value is no change.
        assert_eq!(rig.pc_after(&["continue", "continue"]), "8010");
        rig.assert_told(&["read from port 0xfbff"]);
        assert_eq!(rig.pc_after(&["delete", "watch-read count", "reverse-continue"]), "8013");
        assert_eq!(rig.run(&["peek 32789"]), "02");
    }
}

#[test]
fn a_breakpoint_may_name_its_bank() {
    let code = " org 32768
start:  di
        ld bc,0x7FFD
        ld d,0x13
page:   out (c),d
        ld a,0xC9
        ld (49152),a
        call 49152
        dec d
        bit 4,d
        jr nz,page
        jr $";
    let mut rig =
        Rig::with_code(ModelId::Spectrum128K, &code.replace("di\n", "di\n ld sp,0xBF00\n"));
    let registers = rig.run(&["break-at 1:49152", "continue", "regs"]);
    assert!(registers.starts_with("PC=C000 SP=BEFE AF=C9"), "{registers}");
    assert!(registers.contains("DE=11") && registers.ends_with("banks=rom1,5,2,1"), "{registers}");
}

#[test]
fn symbols_follow_a_rebuild_and_come_from_other_assemblers() {
    let mut rig = Rig::with_code(ModelId::Spectrum48K, CODE);
    assert_eq!(rig.pc_after(&["break-at bump", "continue"]), "8011");
    rig.host.add_file("code.asm", CODE.replace("bump:", " nop\nbump:"));
    rig.session.reload().unwrap();
    assert_eq!(rig.pc_after(&["continue"]), "8012");
    rig.host.add_file("rom.sym", "STACK_BC\tEQU 02D2BH\nSTK_STORE\tEQU 02AB6H\n");
    assert_eq!(
        rig.pc_after(&["delete", "symbols rom.sym", "break-at stack_bc", "continue"]),
        "2D2B"
    );
    let code = rig.run(&["disasm pc 8"]);
    assert!(code.starts_with("2D2B  FD 21 3A 5C  STACK_BC: LD IY,$5C3A"), "{code}");
    assert!(code.contains("CALL STK_STORE"), "{code}");

    rig.host.add_file("rom.sym", "STACK_BC\tEQU 00038H\n");
    assert_eq!(rig.pc_after(&["symbols rom.sym", "continue"]), "0038");
    assert_eq!(rig.run(&["print @STACK_BC"]), "56");
    assert_eq!(rig.run(&["disasm 0x2D2B 1"]), "2D2B  FD 21 3A 5C  LD IY,$5C3A");
}
