//! The game played by single keys in a terminal.

use std::path::Path;
use std::time::{Duration, Instant};

use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use watchkeep::Direction;
use watchkeep_games::sentry::{Move, Outcome};

use super::full_screen::FullScreen;
use super::{board, screen};
use crate::failure::Failure;
use crate::output::note;
use crate::progress::Progress;
use crate::session::Session;
use crate::sound::Sound;
use crate::source::Opened;
use crate::source::watch::WATCH_SECONDS;

pub fn play(mut session: Session) -> Result<(), Failure> {
    let mut sound = Sound::open();
    let full_screen = FullScreen::enter()?;
    let (mut progress, news) = Progress::open(Progress::usual_path());
    let (mut creak, mut notice) = (None, news.unwrap_or_else(|| warnings(&session)));
    loop {
        if let Some(news) = session.follow_the_file() {
            let news = news.map(|news| format!("{news} {}", warnings(&session)));
            (creak, notice) = (None, news.unwrap_or_else(|cause| cause));
        }
        let is_waiting = session.hint.is_awaited() || session.watches_a_file();
        screen::draw(&session, creak, &notice, sound.is_muted())?;

        let waited_from = Instant::now();
        let has_event =
            match session.seconds_until_next_turn().or(is_waiting.then_some(WATCH_SECONDS)) {
                Some(seconds) => event::poll(Duration::from_secs_f32(seconds))?,
                None => true,
            };
        // A terminal never says that a key was let go, so a held key counts as its repeats.
        let event = has_event.then(event::read).transpose()?;
        let mut turn = session.pass_time(waited_from.elapsed().as_secs_f32(), None);

        if let Some(Event::Key(key)) = event
            && key.kind != KeyEventKind::Release
        {
            notice.clear();
            match command(key) {
                Some(Command::Quit) => break,
                Some(Command::Move(action)) => turn = session.press(action).or(turn),
                Some(Command::Pause) => session.toggle_pause(),
                Some(Command::Pace) => session.toggle_pace(),
                Some(Command::Minds) => session.shows_minds ^= true,
                Some(Command::Mute) => sound.toggle_mute(),
                Some(Command::Hint) => session.ask_for_a_hint(),
                Some(Command::Undo) => {
                    session.undo();
                    creak = None;
                }
                Some(Command::Save) => notice = session.quick_save(Path::new("")),
                Some(Command::Load) => {
                    (creak, turn) = (None, None);
                    notice = session.quick_load(Path::new("")).unwrap_or_else(|cause| cause);
                }
                Some(Command::GoOn) if session.game().outcome() == Outcome::Playing => {}
                Some(command @ (Command::GoOn | Command::Restart)) => {
                    creak = None;
                    match session.next_level().filter(|_| command == Command::GoOn) {
                        Some(next) => {
                            session = Session::new(Opened::builtin(next), session.turn_based)?
                        }
                        None => session.restart(),
                    }
                }
                None => {}
            }
        }
        if let Some(turn) = turn {
            creak = turn.creak();
            notice = session.note_a_win(&mut progress).unwrap_or(notice);
            sound.play_turn(turn, session.game().outcome());
        }
    }
    drop(full_screen);
    note(format_args!("{}", board::status_line(session.game())));
    Ok(())
}

/// The full screen hides what was printed about the level's file, so it is shown again. There is room
/// for little, and what was left out comes last, so the list is reversed.
fn warnings(session: &Session) -> String {
    Vec::from_iter(session.opened().warnings.iter().rev().map(String::as_str)).join(" ")
}

#[derive(PartialEq)]
enum Command {
    Move(Move),
    Pause,
    Pace,
    Minds,
    Mute,
    Restart,
    Hint,
    Undo,
    Save,
    Load,
    GoOn,
    Quit,
}

fn command(key: KeyEvent) -> Option<Command> {
    let is_throw = key.modifiers.contains(KeyModifiers::SHIFT) && key.code.as_char().is_none();
    let step = |way| Command::Move(if is_throw { Move::Throw(way) } else { Move::Step(way) });
    let code = key.code.as_char().map_or(key.code, |c| KeyCode::Char(c.to_ascii_lowercase()));
    Some(match code {
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => Command::Quit,
        _ if key.modifiers.intersects(KeyModifiers::CONTROL | KeyModifiers::ALT) => return None,
        KeyCode::Up | KeyCode::Char('w') => step(Direction::Up),
        KeyCode::Right | KeyCode::Char('d') => step(Direction::Right),
        KeyCode::Down | KeyCode::Char('s') => step(Direction::Down),
        KeyCode::Left | KeyCode::Char('a') => step(Direction::Left),
        KeyCode::Char(' ' | '.') => Command::Move(Move::Wait),
        KeyCode::Char('c') => Command::Move(Move::CloseDoors),
        KeyCode::Char('f' | '<' | '>') => Command::Move(Move::TakeLink),
        KeyCode::Char('x') => Command::Move(Move::Use),
        KeyCode::Char('p') => Command::Pause,
        KeyCode::Char('t') => Command::Pace,
        KeyCode::Char('v') => Command::Minds,
        KeyCode::Char('m') => Command::Mute,
        KeyCode::Char('r') => Command::Restart,
        KeyCode::Char('h') => Command::Hint,
        KeyCode::Char('u') | KeyCode::Backspace => Command::Undo,
        KeyCode::F(5) => Command::Save,
        KeyCode::F(9) => Command::Load,
        KeyCode::Enter => Command::GoOn,
        KeyCode::Char('q') | KeyCode::Esc => Command::Quit,
        _ => return None,
    })
}
