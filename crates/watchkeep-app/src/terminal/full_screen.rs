//! Takes over the terminal, and puts it back as it was however play ends.

use std::io;

use crossterm::{cursor, execute, terminal};

pub struct FullScreen;

impl FullScreen {
    pub fn enter() -> io::Result<Self> {
        #[cfg(unix)]
        restore_on_signals()?;
        terminal::enable_raw_mode()?;
        let entered = Self;
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide
        )?;
        Ok(entered)
    }
}

impl Drop for FullScreen {
    fn drop(&mut self) {
        restore();
    }
}

fn restore() {
    _ = terminal::disable_raw_mode();
    _ = execute!(
        io::stdout(),
        cursor::Show,
        terminal::EnableLineWrap,
        terminal::LeaveAlternateScreen
    );
}

/// A signal that ends the program runs no destructor. The program still dies of the signal, so that
/// its parent can tell.
#[cfg(unix)]
fn restore_on_signals() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // Held to the end, so that no frame is drawn on the restored screen.
            let _output = io::stdout().lock();
            restore();
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
    });
    Ok(())
}
