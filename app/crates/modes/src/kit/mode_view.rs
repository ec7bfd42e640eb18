//! What a mode brings to the [`ModeHost`](super::ModeHost).

use egui::{Pos2, Rect, Ui};
use orbstorm_engine::{Error, Prop, Shot, Tank};
use orbstorm_runs::rules::Rules;
use orbstorm_runs::run::RunEvent;
use orbstorm_runs::storage::Settings;
use orbstorm_shell::audio::Soundscape;

use super::controls::{Intent, Order, Scheme};
use super::layout::{Layout, Needs};
use super::pen::Pen;
use super::view::View;
use super::{Bot, Context, LevelResult, Request};

type Cx<V> = Context<<V as ModeView>::Rules>;

/// How a mode looks and is played. Its methods are in the order in which a frame calls them, and
/// most have a default.
#[expect(
    unused_variables,
    reason = "the defaults' parameters are named for those who replace them"
)]
pub trait ModeView: Sized + 'static {
    type Rules: Rules;
    type Bot: Bot<Self::Rules>;

    /// Whether the end of a run stays in view until the player presses, since it has much to show.
    const LINGERS: bool = false;

    fn new(cx: &mut Cx<Self>, teach: bool) -> Self;

    /// The part of its world's tank that is on show, which has the same centre.
    fn field(tank: &Tank) -> Tank {
        *tank
    }

    /// Changes the `usual` parts of the HUD that it wants room for.
    fn needs(&self, usual: Needs, cx: &Cx<Self>) -> Needs {
        usual
    }

    fn layout(window: Rect, needs: Needs) -> Layout {
        Layout::new(window, needs)
    }

    /// Where the whole field lies on the screen.
    fn place(&self, layout: &Layout) -> Rect {
        layout.field
    }

    fn scheme(&self, cx: &Cx<Self>) -> Scheme {
        if cx.is_replay() { Scheme::Replay } else { Scheme::Plane }
    }

    /// Its own buttons, on which a press is not meant for the field.
    fn buttons(&self, layout: &Layout, cx: &Cx<Self>) -> Vec<Rect> {
        Vec::new()
    }

    /// What a press at `point`, on one of those, asks for.
    fn order_at(&self, layout: &Layout, point: Pos2, cx: &Cx<Self>) -> Option<Order> {
        None
    }

    /// Moves the camera, in a replay too.
    fn look(&mut self, intent: &Intent, layout: &Layout, cx: &Cx<Self>) {}

    /// Gives the run what the player means. It is called only while they are playing it.
    fn handle_input(&mut self, intent: &Intent, layout: &Layout, view: View, cx: &mut Cx<Self>);

    /// Acts on a press, and returns what it has come to mean, for the host to act on in turn.
    fn handle_order(&mut self, order: Order, view: View, cx: &mut Cx<Self>) -> Order {
        order
    }

    /// Forgets presses whose ends will never be heard of.
    fn let_go(&mut self, cx: &mut Cx<Self>) {}

    /// The units by which a dot of shake moves the camera.
    fn shake_scale(&self) -> f64 {
        1.0
    }

    /// The field and the meters. Bodies that are not in the world go to `props`.
    fn draw(&self, pen: &Pen, props: &mut Vec<Prop>, cx: &Cx<Self>);

    /// How far down the field something is written that a banner must keep under.
    fn warning_depth(&self, pen: &Pen) -> Option<f32> {
        None
    }

    /// Words and buttons over the field, which are left out under a menu. Returns what a click asks.
    fn draw_overlay(
        &self,
        ui: &Ui,
        pen: &Pen,
        props: &mut Vec<Prop>,
        cx: &Cx<Self>,
    ) -> Option<Order> {
        None
    }

    /// Returns each once.
    fn next_request(&mut self) -> Option<Request> {
        None
    }

    /// Whether the run stands still until the player begins it.
    fn awaits_player(&self, cx: &Cx<Self>) -> bool {
        false
    }

    /// Gives any input that was kept until now.
    fn before_ticks(&mut self, cx: &mut Cx<Self>) {}

    fn on_event(&mut self, event: RunEvent<<Self::Rules as Rules>::Notice>, cx: &mut Cx<Self>);

    /// Lets [the frame's time](Context::frame) pass, after its events.
    fn update(&mut self, cx: &mut Cx<Self>) -> Result<(), Error>;

    /// Ends whatever eases in, for a still picture.
    fn settle(&mut self, cx: &mut Cx<Self>) {}

    /// Adds what only this mode knows of the picture, such as its colours.
    fn dress<'a>(&'a self, shot: Shot<'a>, settings: &Settings, cx: &Cx<Self>) -> Shot<'a> {
        shot
    }

    fn soundscape(&self, cx: &Cx<Self>) -> Soundscape {
        if cx.is_running() { Soundscape::MENU } else { Soundscape::SILENT }
    }

    /// The card that a level ends with, in place of a run's result.
    fn level_result(&self, cx: &Cx<Self>) -> Option<LevelResult> {
        None
    }
}
