//! The readout above the tank, and the tools below it.

use std::ops::Range;
use std::time::Duration;

use egui::{Align, Key, Layout, Modifiers, Panel, RichText, ScrollArea, Ui};
use orbstorm_shell::page::page;
use orbstorm_shell::platform;
use orbstorm_shell::ui::theme;

use super::Lab;
use super::panel::is_narrow;
use super::rebuild::Chore;
use super::rewind::CheckpointRequest;
use super::tools::{SECOND_ROW, TOOLS};

/// Slower than this is worth saying. Frames that fall between ticks blur the last few percent.
const FULL_SPEED: f64 = 0.95;
/// In points: room for a ladder of eleven.
const KIND_MENU_HEIGHT: f32 = 440.0;
/// In points. A longer error scrolls.
const ERROR_HEIGHT: f32 = 150.0;
/// In points. A lower window shows one row of tools at a time, as a narrow one does.
const LOW_WINDOW: f32 = 500.0;

impl Lab {
    pub(super) fn show_bars(&mut self, ui: &mut Ui) {
        self.show_side_panel(ui);
        Panel::top("readout").frame(theme::bar()).show_separator_line(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    self.transport(ui);
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        self.close_button(ui);
                        self.title(ui);
                    });
                });
            });
            self.readout(ui);
            self.overlay_key(ui);
            self.problems(ui);
        });
        if self.show_tabs(ui) {
            return;
        }
        Panel::bottom("tools").frame(theme::bar()).show_separator_line(false).show(ui, |ui| {
            self.tools(ui);
            ui.label(theme::note(self.toolbox.tool().hint));
        });
    }

    fn problems(&self, ui: &mut Ui) {
        for warning in self.refusal.iter().map(ToString::to_string).chain(self.warnings.clone()) {
            ui.label(theme::note(warning).color(theme::WARNING));
        }
        for (heading, error) in [
            ("The scene cannot run. The last good one goes on.", &self.scene_error),
            ("The shaders did not load. The last good ones go on.", &self.shader_error),
        ] {
            let Some(error) = error else { continue };
            ui.label(RichText::new(heading).color(theme::WARNING));
            let area = ScrollArea::vertical().id_salt(heading).auto_shrink([false, true]);
            let area = area.max_height(ERROR_HEIGHT).min_scrolled_height(ERROR_HEIGHT);
            area.show(ui, |ui| ui.label(theme::code(error)));
        }
    }

    fn close_button(&mut self, ui: &mut Ui) {
        if self.can_close {
            let button = ui.button("×").on_hover_text("Back to the game. Key: Escape");
            let has_menu = egui::Popup::is_any_open(ui.ctx());
            let is_asked =
                [Key::Escape, Key::BrowserBack].map(|key| !has_menu && is_pressed(ui, key));
            self.is_closed |= is_clicked(&button, "Close") || is_asked.contains(&true);
        }
    }

    fn title(&self, ui: &mut Ui) {
        let name = self.simulation.world().scene().name.as_str();
        let name = if name.is_empty() { "Lab" } else { name };
        ui.add(egui::Label::new(RichText::new(name).heading()).truncate());
    }

    /// From right to left.
    fn transport(&mut self, ui: &mut Ui) {
        let (tick, paused) = (self.simulation.world().tick(), self.simulation.is_paused());
        self.panel.is_open ^= button(ui, "Testbed", Key::T);
        if is_pressed(ui, Key::R) {
            self.chores.push(Chore::Restart);
        }
        for (key, request) in
            [(Key::C, CheckpointRequest::Save), (Key::Z, CheckpointRequest::Rewind)]
        {
            if is_pressed(ui, key) {
                self.checkpoint_request = Some(request);
            }
        }
        if button(ui, "Fit", Key::F) {
            self.camera.fit();
        }
        if button(ui, "Step", Key::Period) {
            self.simulation.run_until(Some(tick + 1));
        }
        if button(ui, if paused { "Resume" } else { "Pause" }, Key::Space) {
            self.simulation.run_until((!paused).then_some(tick));
        }
    }

    fn readout(&self, ui: &mut Ui) {
        let simulation = &self.simulation;
        let stats = simulation.world().stats();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            figure(ui, &stats.bodies.to_string(), "bodies");
            if stats.awake < stats.bodies {
                figure(ui, &stats.awake.to_string(), "awake");
            }
            if stats.links > 0 {
                figure(
                    ui,
                    &stats.links.to_string(),
                    if stats.links == 1 { "link" } else { "links" },
                );
            }
            let milliseconds = |time: Duration| format!("{:.2}", time.as_secs_f64() * 1e3);
            match (simulation.tick_time(), simulation.wall_time_per_tick()) {
                (Some(time), _) => figure(ui, &milliseconds(time), "ms a tick"),
                (None, Some(wall)) => {
                    figure(
                        ui,
                        &milliseconds(wall),
                        "ms a tick of wall time (GPU time unavailable)",
                    );
                }
                (None, None) => figure(ui, "n/a", "ms a tick"),
            }
            if simulation.is_paused() {
                figure(ui, &simulation.world().tick().to_string(), "ticks, paused");
            } else if simulation.speed() < FULL_SPEED {
                figure(ui, &format!("{:.0}%", 100.0 * simulation.speed()), "speed");
            }
        });
        let (kind, color) = if self.gpu.is_software() {
            ("Software driver: ", theme::WARNING)
        } else {
            ("", theme::DIM)
        };
        let adapter =
            format!("{kind}{} ({})", platform::adapter_name(&self.gpu), self.gpu.backend());
        ui.add(egui::Label::new(RichText::new(adapter).small().color(color)).truncate());
    }

    fn tools(&mut self, ui: &mut Ui) {
        ui.spacing_mut().button_padding.x = 8.0;
        let is_small = is_narrow(ui) || ui.ctx().viewport_rect().height() < LOW_WINDOW;
        let is_in_first_row = self.toolbox.chosen < SECOND_ROW;
        if is_in_first_row || !is_small {
            ui.horizontal_wrapped(|ui| {
                self.kind_menu(ui);
                self.tool_buttons(ui, 0..SECOND_ROW);
                if is_small && ui.button("More…").clicked() {
                    self.toolbox.chosen = SECOND_ROW;
                }
            });
        }
        if !is_in_first_row || !is_small {
            ui.horizontal_wrapped(|ui| {
                self.tool_buttons(ui, SECOND_ROW..TOOLS.len());
                self.checkpoint_buttons(ui);
                if is_small && ui.button("More…").clicked() {
                    self.toolbox.chosen = 0;
                }
            });
        }
    }

    fn kind_menu(&mut self, ui: &mut Ui) {
        let toolbox = &mut self.toolbox;
        if let Some(chosen) = toolbox.kinds.get(toolbox.kind) {
            egui::ComboBox::from_id_salt("kind")
                .selected_text(chosen.label())
                .truncate()
                .width(116.0)
                .height(KIND_MENU_HEIGHT)
                .show_ui(ui, |ui| {
                    for (index, kind) in toolbox.kinds.iter().enumerate() {
                        ui.selectable_value(&mut toolbox.kind, index, kind.label());
                    }
                });
        }
    }

    fn tool_buttons(&mut self, ui: &mut Ui, row: Range<usize>) {
        let chosen = &mut self.toolbox.chosen;
        for index in row {
            if ui.add(egui::Button::new(TOOLS[index].name).selected(*chosen == index)).clicked() {
                *chosen = index;
            }
        }
    }

    /// They act at once, where the others choose a tool, so they are of another colour.
    fn checkpoint_buttons(&mut self, ui: &mut Ui) {
        let button = |name: &str| egui::Button::new(RichText::new(name).color(theme::ACCENT));
        if ui.add(button("Checkpoint")).on_hover_text("Key: C").clicked() {
            self.checkpoint_request = Some(CheckpointRequest::Save);
        }
        let tick = self.saved.as_ref().map(|saved| saved.checkpoint.tick());
        let name = tick.map_or("Rewind".into(), |tick| format!("Rewind to {tick}"));
        if ui.add_enabled(tick.is_some(), button(&name)).on_hover_text("Key: Z").clicked() {
            self.checkpoint_request = Some(CheckpointRequest::Rewind);
        }
    }
}

/// Whether it was clicked, or its key pressed.
fn button(ui: &mut Ui, name: &str, key: Key) -> bool {
    let pressed = is_pressed(ui, key);
    is_clicked(&ui.button(name).on_hover_text(format!("Key: {}", key.name())), name) || pressed
}

/// It also tells a page where the control is.
pub(super) fn is_clicked(control: &egui::Response, name: &str) -> bool {
    if let Some(page) = page() {
        page.locate(name, control.rect.center() * control.ctx.zoom_factor());
    }
    control.clicked()
}

/// Keys belong to a number that is being typed.
fn is_pressed(ui: &Ui, key: Key) -> bool {
    !ui.ctx().text_edit_focused() && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key))
}

fn figure(ui: &mut Ui, value: &str, unit: &str) {
    ui.label(RichText::new(value).monospace().color(theme::ACCENT));
    ui.label(RichText::new(unit).color(theme::DIM));
    ui.add_space(8.0);
}
