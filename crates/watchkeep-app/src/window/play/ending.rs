//! The card of a game that is won or lost.

use watchkeep_games::builtin::LEVELS;
use watchkeep_games::sentry::{Mood, Outcome, Stealth, is_dog};

use crate::session::Session;
use crate::source::Origin;
use crate::window::art::Sprite;
use crate::window::card::{Card, Choices};
use crate::window::shared::Shared;
use crate::window::theme;
use crate::words::counted;

/// The last step and its sound play out before the card comes up.
const CARD_DELAY: f32 = 0.7;

/// The card, if one is due.
pub fn card(session: &Session, since_turn: f32, shared: &Shared) -> Option<Card> {
    let game = session.game();
    let turns = counted(game.turns(), "turn");
    let back = if shared.editor_waits { "Editor" } else { "Menu" };
    let has_next = session.next_level().is_some();
    let (title, color, (picture, words), go_on) = match game.outcome() {
        Outcome::Playing => return None,
        _ if since_turn < CARD_DELAY => return None,
        Outcome::Lost if game.captor().is_some_and(is_dog) => {
            let words = format!("The dog ran you down, after {turns}.\nWater breaks your trail.");
            ("Caught", theme::RED, (Sprite::BarkingDog, words), "Try again")
        }
        Outcome::Lost if game.is_caught() => {
            let words =
                format!("The squad ran you down, after {turns}.\nV shows where they look for you.");
            ("Caught", theme::RED, (Sprite::AlarmedSentry, words), "Try again")
        }
        Outcome::Lost => {
            let tip = if session.turn_based {
                "\nU takes a turn back."
            } else {
                "\nToo quick? T plays turn by turn."
            };
            let who = if game.has_guards() {
                "A guard made sure of you"
            } else {
                "A sentry saw you up close"
            };
            let ending = match game.is_lost_from_afar() {
                true => {
                    (Sprite::Camera, format!("You stayed in sight too long, after {turns}.{tip}"))
                }
                false => (
                    Sprite::AlarmedSentry,
                    format!("{who} and reached the bell, after {turns}.{tip}"),
                ),
            };
            ("The alarm rang", theme::RED, ending, "Try again")
        }
        Outcome::Won => {
            let manner = match (game.mood(), game.race_to_alarm()) {
                (Mood::Alarmed, Some(_)) => "just ahead of the bell",
                (Mood::Alarmed, None) => "with the hunt still on",
                _ if game.stealth() == Stealth::Seen => "after they had seen you and lost you",
                _ if game.stealth() == Stealth::Unknown => "with nobody on your trail",
                _ => "and nobody is the wiser",
            };
            let is_last = session.opened().origin == Origin::Builtin(LEVELS.len() - 1);
            let more = if game.has_solver_moves() {
                "\nThe solver played part of this game, so it sets no record."
            } else if game.stealth() == Stealth::Unknown {
                "\nIts save does not say whether you were seen, so it counts as seen."
            } else if is_last {
                "\nThat was the last level. Press E to make it your own."
            } else {
                ""
            };
            let par = if let Origin::Builtin(index) = session.opened().origin {
                format!(" Par is {}.", LEVELS[index].par())
            } else {
                String::new()
            };
            let words = format!("In {turns}, {manner}.{par}{more}");
            let go_on = if has_next { "Next level" } else { "Play again" };
            ("The gem is yours!", theme::ICE, (Sprite::Gem, words), go_on)
        }
    };
    let look_back = (game.outcome() == Outcome::Lost).then_some("How was I caught?");
    let choices = Choices { go_on, offers_restart: has_next, look_back, back };
    Some(Card { title, color, picture, words, choices })
}
