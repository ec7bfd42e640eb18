//! The testbed's panel: beside the tank in a wide window, and under it, as tabs, in a narrow one.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use egui::{Button, CollapsingHeader, Color32, ComboBox, DragValue, Grid, ScrollArea, Ui, vec2};
use orbstorm_engine::{Error, Overlay, Scene, Solver};
use orbstorm_shell::page::page;
use orbstorm_shell::profiler;
use orbstorm_shell::ui::theme;

use super::bars::is_clicked;
use super::rebuild::Chore;
use super::tools::Action;
use super::{Lab, Source};

/// In points.
const WIDTH: f32 = 330.0;
const NARROW_WINDOW: f32 = 2.0 * WIDTH;
const TAB_HEIGHT: f32 = 250.0;
const PROFILE_HEIGHT: f32 = 400.0;
const MENU_HEIGHT: f32 = 440.0;
/// Of the height under the readout.
const MOST_TAB_SHARE: f32 = 0.6;
const SIZES: [u32; 7] = [300, 1000, 3000, 10_000, 30_000, 100_000, 1_000_000];

/// Each with its name, and what its key measures.
pub const OVERLAYS: [(Overlay, &str, &str); 5] = [
    (Overlay::Grid, "Grid", "Cells that hold a body, by size level"),
    (Overlay::Contacts, "Contacts", "What touches, and what nearly does"),
    (Overlay::Load, "Load", "Contact force, over the usual one in view"),
    (Overlay::Speed, "Speed", "Units a second"),
    (Overlay::Sleep, "Sleep", "Held sleeps beside an awake body; stirring wakes others"),
];

type Section = (&'static str, fn(&mut Lab, &mut Ui));
const SECTIONS: [Section; 4] = [
    ("Scene", Lab::scene_picker),
    ("Solver", Lab::solver_settings),
    ("Overlay", Lab::overlay_picker),
    ("Profile", Lab::profile),
];

pub struct Panel {
    pub is_open: bool,
    tab: usize,
    /// The scene last asked for, which is not the one that runs if it had an error.
    pub picked: Source,
    /// As it is being edited.
    pub solver: Solver,
    pub overlay: Option<Overlay>,
    pub shows_profile: bool,
}

impl Panel {
    pub fn new(picked: Source, solver: Solver) -> Self {
        Self { is_open: false, tab: 0, picked, solver, overlay: None, shows_profile: false }
    }
}

impl Lab {
    /// Before the bars, so that it has the window's full height.
    pub(super) fn show_side_panel(&mut self, ui: &mut Ui) {
        self.panel.shows_profile = false;
        if !self.panel.is_open || is_narrow(ui) {
            return;
        }
        let panel = egui::Panel::right("testbed").exact_size(WIDTH).resizable(false);
        panel.frame(theme::bar()).show_separator_line(false).show(ui, |ui| {
            ui.spacing_mut().button_padding = vec2(9.0, 4.0);
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.visuals_mut().indent_has_left_vline = false;
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                for (name, show) in SECTIONS {
                    let header = CollapsingHeader::new(name).default_open(true);
                    header.show_unindented(ui, |ui| show(self, ui));
                    ui.add_space(2.0);
                }
            });
        });
    }

    /// In place of the tools. It says whether it is on show.
    pub(super) fn show_tabs(&mut self, ui: &mut Ui) -> bool {
        if !self.panel.is_open || !is_narrow(ui) {
            return false;
        }
        let is_profile = SECTIONS[self.panel.tab].0 == "Profile";
        let height = if is_profile { PROFILE_HEIGHT } else { TAB_HEIGHT };
        let height = height.min(ui.available_height() * MOST_TAB_SHARE);
        let panel = egui::Panel::bottom("tabs").exact_size(height).resizable(false);
        panel.frame(theme::bar()).show_separator_line(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                for (index, (name, _)) in SECTIONS.into_iter().enumerate() {
                    if is_clicked(
                        &ui.add(Button::new(name).selected(self.panel.tab == index)),
                        name,
                    ) {
                        self.panel.tab = index;
                    }
                }
            });
            ui.separator();
            let (name, show) = SECTIONS[self.panel.tab];
            ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| show(self, ui));
        });
        true
    }

    /// Rebuilding the world takes a moment, so it waits until a drag or the typing has ended.
    pub(super) fn apply_settings(&mut self, context: &egui::Context) {
        let is_editing = context.dragged_id().is_some() || context.text_edit_focused();
        if !is_editing && self.panel.solver != self.simulation.world().scene().solver {
            self.chores.push(Chore::Retune(self.panel.solver));
        }
    }

    fn scene_picker(&mut self, ui: &mut Ui) {
        let mut picked = None;
        let mut offer = |ui: &mut Ui, label: String, source: Source, is_current| {
            let response = ui.selectable_label(is_current, label);
            picked = picked.take().or(response.clicked().then_some(source));
            response
        };
        let (current, file) = (&self.panel.picked, self.scene_watch.as_ref());
        let menu = |id, text| ComboBox::from_id_salt(id).selected_text(text).height(MENU_HEIGHT);
        let restart = ui.horizontal(|ui| {
            menu("scene", current.label()).truncate().show_ui(ui, |ui| {
                if let Some(file) = file.map(|watch| Source::File(watch.path().into())) {
                    offer(ui, file.label(), file.clone(), *current == file);
                }
                for scene in Scene::built_ins() {
                    let is_current = current.label() == scene.name;
                    offer(ui, scene.name.into(), Source::built_in(scene.name), is_current)
                        .on_hover_text(scene.description);
                }
            });
            if let Source::BuiltIn { name, bodies } = current {
                menu("size", size_label(*bodies)).show_ui(ui, |ui| {
                    for size in [None].into_iter().chain(SIZES.map(Some)) {
                        let source = Source::BuiltIn { name: name.clone(), bodies: size };
                        offer(ui, size_label(size), source, size == *bodies);
                    }
                });
            }
            ui.button("Restart").on_hover_text("Key: R").clicked()
        });
        self.chores.extend(picked.map(Chore::Open).or(restart.inner.then_some(Chore::Restart)));

        if let Some(page) = page()
            && is_clicked(&ui.button("Open a scene file…"), "Open a scene file")
        {
            page.choose_file();
        }
        let is_file = matches!(self.panel.picked, Source::File(_));
        let watched = match (is_file, self.shader_watch.is_some()) {
            (true, true) => "The file and the shaders reload when saved",
            (true, false) => "The file reloads when saved",
            (false, true) => "Shaders reload when saved",
            (false, false) => return,
        };
        ui.label(theme::note(match self.shader_reloads {
            0 => format!("{watched}."),
            reloads => format!("{watched} (shader edit {reloads})."),
        }));
    }

    fn solver_settings(&mut self, ui: &mut Ui) {
        let (solver, mut gravity) = (&mut self.panel.solver, self.simulation.world().gravity());
        // Rows as high as their buttons, so that each name is level with its number.
        let row =
            ui.text_style_height(&egui::TextStyle::Button) + 2.0 * ui.spacing().button_padding.y;
        ui.spacing_mut().interact_size.y = row;
        let refusal = RefCell::new(None);
        Grid::new("solver").spacing([10.0, 4.0]).show(ui, |ui| {
            let mut row = |name, range, values| setting(ui, name, range, values, &refusal);
            row("Substeps", 1.0..=64.0, vec![DragValue::new(&mut solver.substeps).speed(0.1)]);
            let threshold = DragValue::new(&mut solver.bounce_threshold).speed(1);
            row("Bounce threshold", 0.0..=1e6, vec![threshold]);
            row("Max speed", 1.0..=12_000.0, vec![DragValue::new(&mut solver.max_speed).speed(20)]);
            let axes = [&mut gravity.x, &mut gravity.y].map(|axis| DragValue::new(axis).speed(10));
            row("Gravity x, y", -1e6..=1e6, axes.into());
        });
        ui.checkbox(&mut solver.sleep, "Bodies at rest sleep");
        self.refusal = refusal.into_inner().map(Error::Limit).or(self.refusal.take());
        if gravity != self.simulation.world().gravity() {
            self.simulation.give(Action::Gravity(gravity));
        }
    }

    fn overlay_picker(&mut self, ui: &mut Ui) {
        let chosen = &mut self.panel.overlay;
        ui.horizontal_wrapped(|ui| {
            let overlays = OVERLAYS.map(|(overlay, name, _)| (Some(overlay), name));
            for (overlay, name) in [(None, "Off")].into_iter().chain(overlays) {
                if ui.add(Button::new(name).selected(*chosen == overlay)).clicked() {
                    *chosen = overlay;
                }
            }
        });
    }

    /// The overlay's colours, for the readout.
    pub(super) fn overlay_key(&self, ui: &mut Ui) {
        let chosen = OVERLAYS.into_iter().find(|(it, ..)| Some(*it) == self.panel.overlay);
        let Some((overlay, _, meaning)) = chosen else { return };
        ui.scope(|ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            ui.spacing_mut().item_spacing = vec2(4.0, 3.0);
            ui.horizontal_wrapped(|ui| {
                ui.small(format!("{meaning}:"));
                for &(label, [r, g, b]) in overlay.key() {
                    let is_dark = u32::from(r) + u32::from(g) < 180;
                    let ink = if is_dark { Color32::WHITE } else { Color32::BLACK };
                    let chip = theme::note(format!(" {label} ").replace(' ', "\u{a0}")).color(ink);
                    ui.label(chip.background_color(Color32::from_rgb(r, g, b)));
                }
            });
        });
    }

    fn profile(&mut self, ui: &mut Ui) {
        self.panel.shows_profile = true;
        profiler::show(ui, &self.history, self.simulation.wall_time_per_tick());
    }
}

pub fn is_narrow(ui: &Ui) -> bool {
    ui.ctx().viewport_rect().width() < NARROW_WINDOW
}

fn size_label(bodies: Option<u32>) -> String {
    bodies.map_or("usual size".into(), |bodies| format!("{bodies} bodies"))
}

/// What is typed out of range is refused, where egui would clamp it in silence.
fn setting(
    ui: &mut Ui,
    name: &str,
    range: RangeInclusive<f64>,
    values: Vec<DragValue>,
    refusal: &RefCell<Option<String>>,
) {
    let parse = |text: &str| {
        let number = text.trim().replace('−', "-").parse().ok().filter(|it| range.contains(it));
        if number.is_none() {
            let (least, most) = (range.start(), range.end());
            refusal.replace(Some(format!("{name} must be from {least} to {most}, not `{text}`")));
        }
        number
    };
    ui.label(egui::RichText::new(name).color(theme::DIM));
    ui.horizontal(|ui| {
        for value in values {
            let value = value.range(range.clone()).custom_parser(parse);
            ui.add(value.update_while_editing(false).min_size(vec2(64.0, 0.0)));
        }
    });
    ui.end_row();
}
