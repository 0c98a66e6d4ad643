//! Sound effects. Without an audio device everything here does nothing.

#[cfg(target_os = "linux")]
mod alsa;
mod synth;

use kira::sound::static_sound::{StaticSoundData, StaticSoundSettings};
use kira::{AudioManager, AudioManagerSettings, Decibels, Frame, Tween};
use watchkeep_games::sentry::{Deed, Mood, Outcome, Stir, Turn};

#[cfg(target_os = "linux")]
use alsa::Alsa as Backend;
#[cfg(not(target_os = "linux"))]
use kira::DefaultBackend as Backend;
pub use synth::Cue;

#[derive(Default)]
pub struct Sound {
    manager: Option<AudioManager<Backend>>,
    is_muted: bool,
}

impl Sound {
    pub fn open() -> Self {
        Self { manager: AudioManager::new(AudioManagerSettings::default()).ok(), is_muted: false }
    }

    pub fn is_muted(&self) -> bool {
        self.is_muted
    }

    /// Also silences what is already playing.
    pub fn toggle_mute(&mut self) {
        self.is_muted ^= true;
        let volume = if self.is_muted { Decibels::SILENCE } else { Decibels::IDENTITY };
        if let Some(manager) = &mut self.manager {
            manager.main_track().set_volume(volume, Tween::default());
        }
    }

    pub fn play_turn(&mut self, turn: Turn, outcome: Outcome) {
        cues(turn, outcome).for_each(|cue| self.play(cue));
    }

    pub fn play(&mut self, cue: Cue) {
        let Some(manager) = self.manager.as_mut().filter(|_| !self.is_muted) else { return };
        let frames = cue.samples().into_iter().map(Frame::from_mono).collect();
        let (sample_rate, settings) = (synth::SAMPLE_RATE, StaticSoundSettings::default());
        // This fails only when too many sounds are playing, and then one more is not missed.
        _ = manager.play(StaticSoundData { sample_rate, frames, settings, slice: None });
    }
}

fn cues(turn: Turn, outcome: Outcome) -> impl Iterator<Item = Cue> {
    let news = match (outcome, turn.roused) {
        (Outcome::Won, _) => Some(Cue::Win),
        (Outcome::Lost, _) => Some(Cue::Alarm),
        (Outcome::Playing, Some(Mood::Alarmed)) => Some(Cue::Spotted),
        (Outcome::Playing, Some(Mood::Suspicious)) => Some(Cue::Alert),
        (Outcome::Playing, Some(Mood::Calm) | None) => None,
    };
    let deed = turn.deed.map(|deed| match deed {
        Deed::Creak(_) => Cue::Creak,
        Deed::Throw(_) => Cue::Pebble,
        Deed::UseDoor => Cue::Door,
        Deed::RattleLock => Cue::Rattle,
        Deed::TakeKey => Cue::Key,
        Deed::UseChest => Cue::Lid,
        Deed::PutOut(_) => Cue::Puff,
        Deed::Dress => Cue::Rustle,
        Deed::KnockOut(_) => Cue::Bonk,
    });
    let stir = turn.stir.map(|stir| match stir {
        Stir::Sniff => Cue::Sniff,
        Stir::OpenChest => Cue::Lid,
        Stir::Relight => Cue::Kindle,
        Stir::Wake => Cue::Groan,
        Stir::Bark => Cue::Bark,
    });
    // A dog's own voice takes the place of a sentry's.
    let is_voiced = outcome == Outcome::Playing && matches!(stir, Some(Cue::Sniff | Cue::Bark));
    deed.into_iter().chain(stir).chain(news.filter(|_| !is_voiced))
}
