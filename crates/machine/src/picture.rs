use std::cell::{OnceCell, RefCell};

/// A colour as `0x00RRGGBB`.
pub type Rgb = u32;

/// One frame on the monitor, with its border.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// How many times each row is shown to make the pixels square.
    pub row_repeat: usize,
    /// Row by row, from the top left.
    pub pixels: Vec<Rgb>,
    /// False only if the frame before had the same pixels.
    pub changed: bool,
}

impl Picture {
    pub fn black(width: usize, height: usize, row_repeat: usize) -> Self {
        Self { width, height, row_repeat, pixels: vec![0; width * height], changed: true }
    }

    pub fn pixel(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }

    /// The rows as they are shown, each `row_repeat` times.
    pub fn shown_rows(&self) -> impl Iterator<Item = &[Rgb]> {
        let rows = self.pixels.chunks_exact(self.width.max(1));
        rows.flat_map(|row| std::iter::repeat_n(row, self.row_repeat))
    }

    pub fn shown_height(&self) -> usize {
        self.height * self.row_repeat
    }
}

/// A picture that is brought up to date only when somebody looks. Nobody does in most frames of a
/// load, a trial run or a replay.
#[derive(Debug, Default)]
pub struct LazyPicture {
    painted: OnceCell<Picture>,
    outdated: RefCell<Picture>,
}

impl LazyPicture {
    /// `paint` gets the picture as it last left it, which is empty the first time.
    pub fn get(&self, paint: impl FnOnce(&mut Picture)) -> &Picture {
        self.painted.get_or_init(|| {
            let mut picture = self.outdated.take();
            paint(&mut picture);
            picture
        })
    }

    /// The beam is about to move on.
    #[inline]
    pub fn outdate(&mut self) {
        if let Some(picture) = self.painted.take() {
            *self.outdated.get_mut() = picture;
        }
    }
}
