//! A recording as an animated GIF. It shows the debugger's board, drawn with no display.

mod encoder;

use eframe::egui::{Color32, FontId, vec2};
use watchkeep::AgentId;
use watchkeep_games::history::Match;

use super::camera::View;
use super::canvas::Canvas;
use super::debugger::Board;
use super::offscreen::Offscreen;
use super::theme;
use crate::output::printable;
use crate::recording::inspection::Inspection;
use encoder::Encoder;

const MOST_FRAMES: u64 = 6000;
/// A frame shows about so long. Viewers slow down much shorter ones.
const FRAME_SECONDS: f32 = 0.05;
const MOST_FRAMES_A_TICK: u64 = 3;
const LAST_FRAME_SECONDS: f32 = 2.0;
const CAPTION_HEIGHT: f32 = 50.0;
/// The colours are chosen from so many frames.
const SAMPLES: u64 = 6;

pub struct Film {
    screen: Offscreen,
    board: Board,
    /// The first tick and the last.
    ticks: [u64; 2],
    /// One of the two is 1.
    frames_a_tick: u64,
    ticks_a_frame: u64,
}

impl Film {
    /// From the inspection's tick to `last`. With an agent, its reasons are the caption.
    pub fn new(
        inspection: &mut Inspection,
        last: u64,
        width: u16,
        agent: Option<AgentId>,
    ) -> Result<Self, String> {
        let (first, seconds) = (inspection.tick(), inspection.world().tick_seconds());
        let mut board = Board::new(inspection, agent);
        inspection.seek(last);
        board.take_in(inspection);
        let width = f32::from(width);
        let height = (width * board.size().y / board.size().x).clamp(width / 8.0, width).round();
        let size = vec2(width, height + if agent.is_some() { CAPTION_HEIGHT } else { 0.0 });

        let is_animated = matches!(inspection.game(), Some(Match::Sentry(_)));
        let film = Self {
            screen: Offscreen::new(size),
            frames_a_tick: if is_animated { MOST_FRAMES_A_TICK } else { 1 },
            ticks_a_frame: ((FRAME_SECONDS / seconds).round() as u64).max(1),
            ticks: [first, last],
            board,
        };
        if film.frames() > MOST_FRAMES {
            let most = (MOST_FRAMES - 1) * film.ticks_a_frame / film.frames_a_tick;
            return Err(format!(
                "a GIF of this recording holds at most {most} ticks; choose some with --from and --to"
            ));
        }
        Ok(film)
    }

    pub fn frames(&self) -> u64 {
        1 + ((self.ticks[1] - self.ticks[0]) * self.frames_a_tick).div_ceil(self.ticks_a_frame)
    }

    pub fn shoot(
        mut self,
        inspection: &mut Inspection,
        mut on_frame: impl FnMut(),
    ) -> Result<Vec<u8>, gif::EncodingError> {
        let (frames, mut samples) = (self.frames(), Vec::new());
        for sample in 0..SAMPLES.min(frames) {
            samples
                .extend_from_slice(self.draw(inspection, (frames - 1) - sample * frames / SAMPLES));
        }
        let mut encoder = Encoder::new(
            [self.screen.rect.width() as u16, self.screen.rect.height() as u16],
            &samples,
        )?;
        let seconds = inspection.world().tick_seconds() * self.ticks_a_frame as f32
            / self.frames_a_tick as f32;
        for frame in 0..frames {
            encoder.add(
                self.draw(inspection, frame),
                if frame + 1 == frames { LAST_FRAME_SECONDS } else { seconds },
            )?;
            on_frame();
        }
        encoder.finish()
    }

    fn draw(&mut self, inspection: &mut Inspection, frame: u64) -> &[Color32] {
        let tick = self.ticks[1]
            .min(self.ticks[0] + (frame * self.ticks_a_frame).div_ceil(self.frames_a_tick));
        if tick != inspection.tick() {
            inspection.seek(tick);
        }
        let progress = ((frame + self.frames_a_tick - 1) % self.frames_a_tick + 1) as f32
            / self.frames_a_tick as f32;
        let screen = self.screen.rect;
        self.screen.draw(|ui, art| {
            let caption_height = if self.board.selected.is_some() { CAPTION_HEIGHT } else { 0.0 };
            let (picture, caption) = screen.split_top_bottom_at_y(screen.bottom() - caption_height);
            let view = View::of_stage(picture, self.board.size());
            self.board.draw(&mut Canvas::new(ui, art, view), inspection, progress, &[]);
            if let Some(why) = self.board.selected.and_then(|id| inspection.replay().why(id).ok()) {
                let words = ui.painter().layout(
                    printable(&why.summary),
                    FontId::proportional((caption.width() / 40.0).clamp(7.0, 15.0).round()),
                    theme::TEXT,
                    caption.width() - 24.0,
                );
                ui.painter_at(caption).galley(
                    caption.left_center() + vec2(12.0, -words.size().y / 2.0),
                    words,
                    theme::TEXT,
                );
            }
        })
    }
}
