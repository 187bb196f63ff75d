use typein_media::Disc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Drive {
    #[default]
    A,
    B,
}

/// A machine's disc drives. The discs are part of the machine, so a checkpoint keeps them in step
/// with memory. A reset or a restored state leaves them in.
pub trait Drives {
    fn insert(&mut self, drive: Drive, disc: Disc);

    fn eject(&mut self, drive: Drive) -> Option<Disc>;

    /// The disc with all that has been written to it.
    fn disc(&self, drive: Drive) -> Option<&Disc>;

    /// How many times the machine has changed the disc since it was inserted.
    fn writes(&self, drive: Drive) -> u64;

    /// Whether the program was using a drive, or waiting for one, in the last frame.
    fn is_busy(&self) -> bool;
}
