//! Frames into a small GIF: one palette for all, and only what has changed in each.

use color_quant::NeuQuant;
use eframe::egui::Color32;
use gif::{DisposalMethod, EncodingError, Frame, Repeat};

/// The last of the 256 stands for a pixel that stays as it was.
const UNCHANGED: u8 = 255;
/// Colours that agree in so many top bits of each part are looked up once.
const BITS: u32 = 6;
/// The palette sees the colours so many times as it settles.
const PASSES: usize = 4;

pub struct Encoder {
    gif: gif::Encoder<Vec<u8>>,
    size: [u16; 2],
    palette: NeuQuant,
    looked_up: Vec<u8>,
    shown: Vec<u8>,
    /// The time that rounding to hundredths has left over.
    hundredths_owed: f32,
}

impl Encoder {
    pub fn new(size: [u16; 2], samples: &[Color32]) -> Result<Self, EncodingError> {
        let mut counts = vec![(Color32::BLACK, 0_usize); 1 << (3 * BITS)];
        for &pixel in samples {
            counts[key_of(pixel)] = (pixel, counts[key_of(pixel)].1 + 1);
        }
        // By the root of their area, or the floor would leave no colours for the figures on it.
        let weighted =
            counts.iter().flat_map(|&(color, count)| vec![color.to_array(); count.isqrt()]);
        let palette = NeuQuant::new(
            1,
            UNCHANGED.into(),
            &weighted.flatten().collect::<Vec<_>>().repeat(PASSES),
        );
        let mut gif = gif::Encoder::new(
            Vec::new(),
            size[0],
            size[1],
            &[palette.color_map_rgb(), vec![0; 3]].concat(),
        )?;
        gif.set_repeat(Repeat::Infinite)?;
        let shown = vec![UNCHANGED; usize::from(size[0]) * usize::from(size[1])];
        Ok(Self {
            gif,
            size,
            palette,
            looked_up: vec![UNCHANGED; 1 << (3 * BITS)],
            shown,
            hundredths_owed: 0.0,
        })
    }

    pub fn add(&mut self, pixels: &[Color32], seconds: f32) -> Result<(), EncodingError> {
        let change = |(pixel, shown): (&Color32, &mut u8)| {
            let key = key_of(*pixel);
            if self.looked_up[key] == UNCHANGED {
                self.looked_up[key] = self.palette.index_of(&pixel.to_array()) as u8;
            }
            let index = self.looked_up[key];
            if std::mem::replace(shown, index) == index { UNCHANGED } else { index }
        };
        let changes: Vec<_> = pixels.iter().zip(&mut self.shown).map(change).collect();
        let mut frame =
            Frame::from_indexed_pixels(self.size[0], self.size[1], changes, Some(UNCHANGED));
        self.hundredths_owed += seconds * 100.0;
        (frame.delay, frame.dispose) = (self.hundredths_owed.round() as u16, DisposalMethod::Keep);
        self.hundredths_owed -= f32::from(frame.delay);
        self.gif.write_frame(&frame)
    }

    pub fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.gif.into_inner()
    }
}

fn key_of(color: Color32) -> usize {
    color.to_array()[..3].iter().fold(0, |key, &part| key << BITS | usize::from(part >> (8 - BITS)))
}
