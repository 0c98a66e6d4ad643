//! The sounds, made from oscillators.

use std::f32::consts::TAU;

use watchkeep::Random;

/// Low enough that a sound is made within a frame, when it is wanted.
pub const SAMPLE_RATE: u32 = 22_050;

/// Leaves room for two sounds at once.
const PEAK: f32 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Creak,
    Pebble,
    Door,
    Rattle,
    Key,
    /// Of a chest.
    Lid,
    /// A lamp is blown out.
    Puff,
    Rustle,
    /// A blow on a helmet.
    Bonk,
    Kindle,
    Groan,
    Sniff,
    Bark,
    /// A sentry's "hm?".
    Alert,
    Spotted,
    Alarm,
    Win,
    Shot,
    Burst,
    Caw,
    TimeUp,
}

impl Cue {
    pub fn samples(self) -> Vec<f32> {
        match self {
            Self::Creak => creak(),
            Self::Shot => bang(0.12, 0.5, 260.0).into_iter().map(|sample| 0.6 * sample).collect(),
            Self::Burst => bang(0.45, 0.12, 90.0),
            Self::Caw => caw(),
            Self::Pebble => {
                render(0.5, |t| pluck(t - 0.18, 1900.0, 70.0) + 0.5 * pluck(t - 0.3, 2300.0, 90.0))
            }
            Self::Door => {
                render(0.25, |t| pluck(t, 98.0, 22.0) + 0.3 * pluck(t - 0.05, 620.0, 80.0))
            }
            Self::Rattle => {
                render(0.25, |t| (0..3).map(|n| pluck(t - 0.06 * n as f32, 740.0, 90.0)).sum())
            }
            Self::Key => render(0.5, |t| pluck(t, 1568.0, 14.0) + pluck(t - 0.08, 2093.0, 12.0)),
            Self::Lid => render(0.4, |t| {
                0.25 * swell(t, 0.16) * (TAU * t * (640.0 + 900.0 * t)).sin()
                    + pluck(t - 0.15, 131.0, 26.0)
            }),
            Self::Puff => breath(0.3, 0.15, |t| (t * 60.0).min(1.0) * (-11.0 * t).exp()),
            Self::Rustle => breath(0.45, 0.5, |t| 0.6 * swell(t, 0.16) + swell(t - 0.17, 0.26)),
            Self::Bonk => render(0.6, |t| {
                let helmet = struck(t, 420.0, 13.0, &[(1.0, 1.0), (1.59, 0.6), (2.31, 0.4)]);
                pluck(t, 147.0, 30.0) + 0.6 * helmet + 0.8 * pluck(t - 0.28, 73.0, 18.0)
            }),
            Self::Kindle => breath(0.6, 0.3, |t| {
                swell(t, 0.04) + swell(t - 0.1, 0.04) + 0.7 * swell(t - 0.16, 0.42)
            }),
            Self::Groan => render(0.6, |t| swell(t, 0.6) * voice(t, 128.0, -38.0)),
            Self::Sniff => breath(0.45, 0.8, |t| {
                [0.0, 0.12, 0.24].map(|from| swell(t - from, 0.09)).iter().sum()
            }),
            Self::Bark => render(0.45, |t| {
                let woof = |t: f32| {
                    swell(t, 0.14) * voice(t, 340.0, -620.0) * (1.0 + 0.5 * (TAU * 85.0 * t).sin())
                };
                woof(t) + woof(t - 0.21)
            }),
            Self::TimeUp => render(1.5, |t| {
                let notes = [392.0, 349.2, 311.1, 261.6].into_iter().zip(0..);
                notes.map(|(hz, n)| brass(t - 0.26 * n as f32, hz)).sum()
            }),
            Self::Alert => {
                render(0.5, |t| 0.8 * pluck(t - 0.1, 294.0, 14.0) + pluck(t - 0.23, 415.0, 11.0))
            }
            Self::Spotted => {
                render(0.5, |t| [698.0, 740.0, 1047.0].map(|hz| brass(t, hz)).iter().sum())
            }
            Self::Alarm => render(1.9, |t| (0..6).map(|n| bell(t - 0.17 * n as f32)).sum()),
            Self::Win => render(1.3, |t| {
                let notes = [523.3, 659.3, 784.0, 1046.5, 1318.5].into_iter().zip(0..);
                notes.map(|(hz, n)| pluck(t - 0.09 * n as f32, hz, 5.0)).sum()
            }),
        }
    }
}

/// Samples a function of time, brings it to the common loudness, and fades its end.
fn render(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Vec<f32> {
    let times = (0..(seconds * SAMPLE_RATE as f32) as u32).map(|n| n as f32 / SAMPLE_RATE as f32);
    let raw: Vec<_> = times.map(|t| wave(t) * ((seconds - t) * 12.0).min(1.0)).collect();
    let loudest = raw.iter().fold(f32::MIN_POSITIVE, |peak, sample| peak.max(sample.abs()));
    raw.into_iter().map(|sample| sample * PEAK / loudest).collect()
}

/// Partials as (multiple of the pitch, weight), struck at time 0 and dying away.
fn struck(t: f32, hz: f32, decay: f32, partials: &[(f32, f32)]) -> f32 {
    if t < 0.0 {
        return 0.0;
    }
    let tone: f32 =
        partials.iter().map(|(ratio, weight)| weight * (TAU * hz * ratio * t).sin()).sum();
    tone * (t * 300.0).min(1.0) * (-decay * t).exp()
}

fn pluck(t: f32, hz: f32, decay: f32) -> f32 {
    struck(t, hz, decay, &[(1.0, 1.0), (2.0, 0.3), (3.0, 0.12)])
}

fn brass(t: f32, hz: f32) -> f32 {
    struck(t, hz, 7.0, &[(0.5, 0.6), (1.0, 1.0), (2.0, 0.5), (3.0, 0.33), (4.0, 0.2)])
}

/// A bell's partials are not whole multiples, which is what makes it clang.
fn bell(t: f32) -> f32 {
    struck(t, 660.0, 4.0, &[(0.5, 0.4), (1.0, 1.0), (1.19, 0.6), (2.0, 0.5), (2.74, 0.35)])
}

/// Rises from 0 at time 0, and falls back by the end.
fn swell(t: f32, seconds: f32) -> f32 {
    ((t / seconds).clamp(0.0, 1.0) * TAU / 2.0).sin()
}

/// An open vowel whose pitch slides.
fn voice(t: f32, hz: f32, slide: f32) -> f32 {
    let weights = [0.8, 1.0, 0.7, 0.5, 0.2].into_iter().zip(1_u8..);
    weights.map(|(weight, n)| weight * (f32::from(n) * TAU * t * (hz + slide * t)).sin()).sum()
}

/// Noise, duller for a low `brightness`, with that loudness over time.
fn breath(seconds: f32, brightness: f32, loudness: impl Fn(f32) -> f32) -> Vec<f32> {
    let mut noise = noise(brightness);
    render(seconds, |t| noise() * loudness(t))
}

fn noise(brightness: f32) -> impl FnMut() -> f32 {
    let (mut random, mut level) = (Random::new(0, 0), 0.0);
    move || {
        level += brightness * (random.range(-1000..=1000) as f32 / 500.0 - level);
        level
    }
}

/// Wood sticks and slips: a train of clicks that speeds up and slows, each ringing the board.
fn creak() -> Vec<f32> {
    const SECONDS: f32 = 0.36;
    let (mut since_slip, mut slips) = (0.0, 0.0_f32);
    render(SECONDS, |t| {
        let swell = swell(t, SECONDS);
        let slips_a_second = 45.0 + 150.0 * swell * swell + 14.0 * (slips * 2.4).sin();
        since_slip += 1.0 / SAMPLE_RATE as f32;
        if since_slip * slips_a_second >= 1.0 {
            (since_slip, slips) = (0.0, slips + 1.0);
        }
        swell * struck(since_slip, 520.0 + 400.0 * t, 420.0, &[(1.0, 1.0), (2.3, 0.7), (3.9, 0.4)])
    })
}

/// Noise, duller for a low `brightness`, over a thump that falls in pitch.
fn bang(seconds: f32, brightness: f32, hz: f32) -> Vec<f32> {
    let mut noise = noise(brightness);
    render(seconds, |t| {
        let thump = (TAU * hz * t * (1.0 - 0.4 * t / seconds)).sin();
        (noise() + 0.6 * thump) * (t * 900.0).min(1.0) * (-4.0 * t / seconds).exp()
    })
}

/// A falling voice with its strength round 1,400 Hz, made hoarse by a flutter.
fn caw() -> Vec<f32> {
    const SECONDS: f32 = 0.3;
    render(SECONDS, |t| {
        let phase = TAU * t * (520.0 - 230.0 * t);
        let weights = [0.25, 0.7, 1.0, 0.65, 0.35, 0.2].into_iter().zip(1_u8..);
        let voice: f32 = weights.map(|(weight, n)| weight * (f32::from(n) * phase).sin()).sum();
        voice * (1.0 + 0.8 * (TAU * 62.0 * t).sin()) * (t / SECONDS * TAU / 2.0).sin().sqrt()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_and_begins_and_ends_without_a_click() {
        for cue in [
            Cue::Creak,
            Cue::Pebble,
            Cue::Door,
            Cue::Rattle,
            Cue::Key,
            Cue::Lid,
            Cue::Puff,
            Cue::Rustle,
            Cue::Bonk,
            Cue::Kindle,
            Cue::Groan,
            Cue::Sniff,
            Cue::Bark,
            Cue::Alert,
            Cue::Spotted,
            Cue::Alarm,
            Cue::Win,
            Cue::Shot,
            Cue::Burst,
            Cue::Caw,
            Cue::TimeUp,
        ] {
            let samples = cue.samples();
            let power = samples.iter().map(|s| s * s).sum::<f32>() / samples.len() as f32;
            assert!(power.sqrt() > 0.03, "{cue:?}");
            assert!(samples[0].abs() < 0.01 && samples[samples.len() - 1].abs() < 0.01, "{cue:?}");
        }
    }
}
