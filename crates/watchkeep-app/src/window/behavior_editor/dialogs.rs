//! The behaviour editor's questions, and what follows from their answers.

use eframe::egui::Context;

use super::BehaviorScreen;
use super::command::{Dialog, Leaving, Naming};
use super::form::choose_a_name;
use crate::authoring::{OpenFile, Owner, Value, states};
use crate::files::short_name;
use crate::window::dialog::{Choice, Unsaved, ask_about_unsaved, dialog, open_in_this_frame};
use crate::window::navigation::Go;
use crate::window::picker::Picker;
use crate::window::shared::Shared;
use crate::window::widgets::button;

impl BehaviorScreen {
    pub(super) fn ask(&mut self, ctx: &Context, dialog: Dialog) {
        self.dialog = Some(dialog);
        open_in_this_frame(ctx);
    }

    pub(super) fn show_dialog(&mut self, ctx: &Context, shared: &mut Shared) -> Option<Go> {
        let mut dialog = self.dialog.take()?;
        let choice = match &mut dialog {
            Dialog::Name(naming) => self.ask_for_a_name(ctx, naming).map(|name| {
                shared.tell_any(self.give_name(naming, &name).err());
                None
            }),
            Dialog::Unsaved(leaving) => {
                ask_about_unsaved(ctx, "behaviour", &short_name(self.file.path())).map(|answer| {
                    let may_leave = matches!(answer, Unsaved::Discard) || self.save(shared);
                    may_leave.then(|| self.leave(ctx, *leaving, shared)).flatten()
                })
            }
            Dialog::Open(picker) => picker.open_behavior(ctx).map(|file| {
                self.replace_file(file);
                None
            }),
            Dialog::SaveAs(picker) => picker
                .save(ctx, ("Save the behaviour as", "toml"), |path| self.file.save_as(path))
                .map(|news| {
                    shared.tell(news);
                    None
                }),
        };
        match choice {
            Choice::Pending => self.dialog = Some(dialog),
            Choice::Cancelled => {}
            Choice::Made(go) => return go,
        }
        None
    }

    /// Without asking about unsaved changes.
    pub(super) fn leave(&mut self, ctx: &Context, leaving: Leaving, shared: &Shared) -> Option<Go> {
        match leaving {
            Leaving::New(None) => self.replace_file(OpenFile::empty(&shared.folder)),
            Leaving::New(Some(base)) => {
                self.replace_file(OpenFile::extending(&shared.folder, base))
            }
            Leaving::Open => self.ask(ctx, Dialog::Open(Picker::new(&self.folder(shared), ""))),
            Leaving::Back => return Some(Go::Back),
            Leaving::Quit => return Some(Go::Quit),
        }
        None
    }

    fn ask_for_a_name(&self, ctx: &Context, naming: &Naming) -> Choice<String> {
        let (title, noun) = match naming {
            Naming::NewState { .. } => ("Name the new state".into(), "state"),
            Naming::NewSharedList => ("Name the shared rules".into(), "shared list"),
            Naming::Rename(owner) => (format!("Rename the {}", owner.noun()), owner.noun()),
        };
        dialog(ctx, &title, |ui| {
            let name = choose_a_name(ui, noun, self.file.document.names().unused(noun));
            ui.add_space(8.0);
            let is_cancelled = ui.add(button("Cancel", "Esc")).clicked();
            name.map_or(
                if is_cancelled { Choice::Cancelled } else { Choice::Pending },
                Choice::Made,
            )
        })
    }

    fn give_name(&mut self, naming: &Naming, name: &str) -> Result<(), String> {
        let owner = match naming {
            Naming::NewState { .. } | Naming::Rename(Owner::State(_)) => Owner::State(name.into()),
            Naming::NewSharedList | Naming::Rename(Owner::Shared(_)) => Owner::Shared(name.into()),
        };
        let document = &mut self.file.document;
        let rule = match naming {
            Naming::Rename(old) => document.rename(old.noun(), old.name(), name).map(|()| None)?,
            _ if document.graph().find(&owner).is_some() => {
                return Err(format!("There is a {} called \"{name}\" already.", owner.noun()));
            }
            Naming::NewState { parent, from } => document.edit(|file| {
                states::add(file, name, parent.as_deref());
                states::connect(file, from.as_ref()?, name)
            })?,
            Naming::NewSharedList => document.edit(|file| {
                let lists = file.table_mut()?.entry("shared".into()).or_default().table_mut()?;
                lists.insert(name.into(), Value::List(Vec::new()));
                None
            })?,
        };
        self.reveal(&rule.unwrap_or(owner.path()));
        Ok(())
    }
}
