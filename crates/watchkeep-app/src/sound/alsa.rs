//! A `kira` back end that opens ALSA at run time, so that building needs none of its headers.

#![expect(unsafe_code, reason = "a C library is called")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use kira::backend::{Backend, Renderer};
use libloading::Library;

const SAMPLE_RATE: u32 = 48_000;
const CHANNELS: usize = 2;
const CHUNK_FRAMES: usize = 480;
const LATENCY_MICROS: c_uint = 60_000;
/// Well under a chunk's 10 ms, so a real device is never starved by it.
const NAP: Duration = Duration::from_millis(4);

const STREAM_PLAYBACK: c_int = 0;
const NONBLOCK: c_int = 1;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;
const EAGAIN: c_long = -11;

type Pcm = *mut c_void;
type Open = unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int;
type SetParams = unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
type WriteFrames = unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long;
type Recover = unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int;
type Close = unsafe extern "C" fn(Pcm) -> c_int;
type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char);
type SetErrorHandler = unsafe extern "C" fn(ErrorHandler) -> c_int;

/// ALSA otherwise prints a dozen lines on a machine without a sound card.
extern "C" fn say_nothing(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
) {
}

struct Device {
    pcm: Pcm,
    write: WriteFrames,
    recover: Recover,
    close: Close,
}

// SAFETY: an ALSA handle may be used from any thread, and this one has a single owner.
unsafe impl Send for Device {}

impl Device {
    fn open() -> Option<Self> {
        // SAFETY: the types above are those of alsa/pcm.h and alsa/error.h, except that the error
        // handler leaves out trailing variadic arguments, which the caller cleans up. The library
        // is never unloaded, so the pointers stay valid. `pcm` is used only if it was opened.
        unsafe {
            let alsa = Box::leak(Box::new(Library::new("libasound.so.2").ok()?));
            alsa.get::<SetErrorHandler>("snd_lib_error_set_handler").ok()?(say_nothing);
            let open = *alsa.get::<Open>("snd_pcm_open").ok()?;
            let set_params = *alsa.get::<SetParams>("snd_pcm_set_params").ok()?;
            let write = *alsa.get("snd_pcm_writei").ok()?;
            let recover = *alsa.get("snd_pcm_recover").ok()?;
            let close = *alsa.get("snd_pcm_close").ok()?;

            let mut pcm = std::ptr::null_mut();
            // Without NONBLOCK a busy or stalled device would hang the game.
            if open(&raw mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, NONBLOCK) < 0 {
                return None;
            }
            let device = Self { pcm, write, recover, close };
            let (access, channels, resample) = (ACCESS_RW_INTERLEAVED, CHANNELS as c_uint, 1);
            let status = set_params(
                pcm,
                FORMAT_S16,
                access,
                channels,
                SAMPLE_RATE,
                resample,
                LATENCY_MICROS,
            );
            (status >= 0).then_some(device)
        }
    }

    /// Gives how many samples the device took, or `None` if it is gone.
    fn write(&self, samples: &[i16]) -> Option<usize> {
        let frames = (samples.len() / CHANNELS) as c_ulong;
        // SAFETY: the handle is open, and `samples` holds that many frames in the format set.
        match unsafe { (self.write)(self.pcm, samples.as_ptr().cast(), frames) } {
            written @ 0.. => Some(written as usize * CHANNELS),
            EAGAIN => Some(0),
            // SAFETY: the handle is open.
            error => (unsafe { (self.recover)(self.pcm, error as c_int, 1) } >= 0).then_some(0),
        }
    }

    fn play(&self, mut renderer: Renderer, stop: &AtomicBool) -> Option<()> {
        let mut mixed = [0.0; CHUNK_FRAMES * CHANNELS];
        loop {
            let began = Instant::now();
            renderer.on_start_processing();
            renderer.process(&mut mixed, CHANNELS as u16);
            let samples = mixed.map(|sample| (sample * f32::from(i16::MAX)) as i16);
            let mut rest = &samples[..];
            while !rest.is_empty() {
                if stop.load(Ordering::Relaxed) {
                    return Some(());
                }
                rest = rest.get(self.write(rest)?..)?;
                if !rest.is_empty() {
                    thread::sleep(NAP);
                }
            }
            // A null device is never full, and must not cost a whole core.
            thread::sleep(NAP.saturating_sub(began.elapsed()));
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.close)(self.pcm) };
    }
}

#[derive(Debug)]
pub struct NoDevice;

pub struct Alsa {
    device: Option<Device>,
    stop: Arc<AtomicBool>,
    player: Option<JoinHandle<Option<()>>>,
}

impl Backend for Alsa {
    type Settings = ();
    type Error = NoDevice;

    fn setup((): (), _buffer_size: usize) -> Result<(Self, u32), NoDevice> {
        let device = Some(Device::open().ok_or(NoDevice)?);
        Ok((Self { device, stop: Arc::default(), player: None }, SAMPLE_RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), NoDevice> {
        let (device, stop) = (self.device.take().ok_or(NoDevice)?, self.stop.clone());
        let player = thread::Builder::new().spawn(move || device.play(renderer, &stop));
        self.player = Some(player.map_err(|_| NoDevice)?);
        Ok(())
    }
}

impl Drop for Alsa {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        if let Some(player) = self.player.take() {
            _ = player.join();
        }
    }
}
