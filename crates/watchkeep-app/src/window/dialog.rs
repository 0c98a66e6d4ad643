//! A question that is asked over a screen.

use eframe::egui::{Context, Frame, Id, Modal, ModalResponse, Ui};

pub enum Choice<T> {
    Pending,
    Cancelled,
    Made(T),
}

impl<T> Choice<T> {
    pub fn map<U>(self, act: impl FnOnce(T) -> U) -> Choice<U> {
        match self {
            Self::Pending => Choice::Pending,
            Self::Cancelled => Choice::Cancelled,
            Self::Made(value) => Choice::Made(act(value)),
        }
    }
}

pub fn dialog<R>(ctx: &Context, title: &str, show: impl FnOnce(&mut Ui) -> R) -> ModalResponse<R> {
    let frame = Frame::popup(&ctx.global_style()).inner_margin(20).corner_radius(12);
    Modal::new(Id::unique(title)).frame(frame).show(ctx, |ui| {
        ui.set_width(460.0);
        ui.heading(title);
        ui.add_space(6.0);
        show(ui)
    })
}
