//! Colours, spacing, and the small widgets that every panel shares.

use std::sync::LazyLock;

use eframe::egui::{
    Align2, Button, Color32, ColorImage, Context, CornerRadius, FontData, FontDefinitions, FontFamily,
    FontId, Frame, Painter, Pos2, Rect, Response, RichText, Role, Sense, Stroke, TextStyle, TextureHandle,
    TextureOptions, Theme, Ui, WidgetInfo, pos2, vec2,
};
use embedded_graphics::pixelcolor::IntoStorage;
use tinyfauna_core::world::{Action, SpeciesId};

use crate::picture::rgb;
use crate::scene::Game;
use crate::vocabulary::Doing;

pub(super) const PANEL: Color32 = Color32::from_rgb(0x1c, 0x21, 0x26);
pub(super) const BAR: Color32 = Color32::from_rgb(0x24, 0x2a, 0x31);
pub(super) const WELL: Color32 = Color32::from_rgb(0x11, 0x14, 0x18);
pub(super) const LINE: Color32 = Color32::from_rgb(0x36, 0x3f, 0x49);
pub(super) const TEXT: Color32 = Color32::from_rgb(0xe2, 0xe6, 0xe9);
pub(super) const FAINT: Color32 = Color32::from_rgb(0x96, 0xa1, 0xab);
pub(super) const ACCENT: Color32 = Color32::from_rgb(0x8f, 0xd6, 0x94);
pub(super) const WARNING: Color32 = Color32::from_rgb(0xf2, 0xc5, 0x5c);
pub(super) const DANGER: Color32 = Color32::from_rgb(0xf2, 0x6d, 0x62);
pub(super) const LINK: Color32 = Color32::from_rgb(0x8c, 0xc4, 0xf7);

pub(super) const WHOLE_TEXTURE: Rect = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));

/// The two fonts of egui's that have letters. Its two of pictures would add an eighth to the site.
fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in
        [("Ubuntu", epaint_default_fonts::UBUNTU_LIGHT), ("Hack", epaint_default_fonts::HACK_REGULAR)]
    {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
    }
    fonts.families.insert(FontFamily::Proportional, vec!["Ubuntu".into(), "Hack".into()]);
    fonts.families.insert(FontFamily::Monospace, vec!["Hack".into(), "Ubuntu".into()]);
    fonts
}

pub(super) fn install(ctx: &Context) {
    ctx.set_fonts(fonts());

    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        style.text_styles.insert(TextStyle::Small, FontId::proportional(11.0));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(11.5));
        style.spacing.item_spacing = vec2(6.0, 4.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.spacing.interact_size.y = 21.0;
        style.interaction.selectable_labels = false;
        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, BAR, WELL);
        visuals.weak_text_color = Some(FAINT);
        visuals.slider_trailing_fill = true;
        visuals.selection.bg_fill = Color32::from_rgb(0x35, 0x6b, 0x4a);
        visuals.selection.stroke = Stroke::new(1.0, Color32::WHITE);
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        (widgets.noninteractive.fg_stroke.color, widgets.inactive.fg_stroke.color) = (TEXT, TEXT);
        for (state, lift) in
            [(&mut widgets.inactive, 0), (&mut widgets.hovered, 16), (&mut widgets.active, 28)]
        {
            state.bg_fill = Color32::from_rgb(LINE.r() + lift, LINE.g() + lift, LINE.b() + lift);
            (state.weak_bg_fill, state.corner_radius) = (state.bg_fill, CornerRadius::same(4));
        }
    });
}

/// The background and margin of a panel.
pub(super) fn panel(fill: Color32) -> Frame {
    Frame::new().fill(fill).inner_margin(8)
}

pub(super) fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(title.to_uppercase()).small().color(FAINT).extra_letter_spacing(1.0));
}

/// A bar filled to `share` of its width.
pub(super) fn bar(ui: &mut Ui, width: f32, share: f64, colour: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 7.0), Sense::hover());
    ui.painter().rect_filled(rect, 2.0, WELL);
    ui.painter().rect_filled(
        Rect::from_min_size(rect.min, rect.size() * vec2(share as f32, 1.0)),
        2.0,
        colour,
    );
}

/// A dot of colour before a name, as in a legend.
pub(super) fn swatch(ui: &mut Ui, colour: Color32, name: String) {
    let text = ui.painter().layout_no_wrap(name.clone(), TextStyle::Small.resolve(ui.style()), TEXT);
    let (rect, response) = ui.allocate_exact_size(text.size() + vec2(14.0, 0.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &name));
    ui.painter().circle_filled(rect.left_center() + vec2(6.0, 0.0), 4.0, colour);
    ui.painter().galley(rect.min + vec2(14.0, 0.0), text, TEXT);
}

/// A button that stays down, with a dot of colour if it has one.
pub(super) fn chip(ui: &mut Ui, name: &str, colour: Option<Color32>, is_on: bool) -> Response {
    let Some(colour) = colour else { return ui.add(Button::new(name).selected(is_on)) };
    let button = ui.add(Button::new(format!("     {name}")).selected(is_on)).accessible_name(name);
    ui.painter().circle(button.rect.left_center() + vec2(12.0, 0.0), 5.0, colour, (1.0, WELL));
    button
}

/// The name of a row, in a column of such names.
pub(super) fn side_label(ui: &mut Ui, name: &str) -> Response {
    let label = ui.weak(name);
    ui.add_space((48.0 - label.rect.width()).max(0.0));
    label
}

/// Words on a dark plate, kept within what the painter shows.
pub(super) fn tag(painter: &Painter, at: Pos2, anchor: Align2, text: String) {
    let text = painter.layout_no_wrap(text, FontId::proportional(12.0), TEXT);
    let (room, place) = (painter.clip_rect().shrink(4.0), anchor.anchor_size(at, text.size()));
    let place = Rect::from_min_size(place.min.min(room.max - text.size()).max(room.min), text.size());
    painter.rect_filled(place.expand2(vec2(4.0, 2.0)), 3.0, Color32::from_black_alpha(190));
    painter.galley(place.min, text, TEXT);
}

/// A pixel of the handheld's panel.
pub(super) fn pixel(pixel: u16) -> Color32 {
    let [r, g, b] = rgb(pixel);
    Color32::from_rgb(r, g, b)
}

pub(super) fn image(size: [usize; 2], pixels: &[u16]) -> ColorImage {
    static COLOURS: LazyLock<Vec<Color32>> = LazyLock::new(|| (0..=u16::MAX).map(pixel).collect());
    let colours = &*COLOURS;
    ColorImage::new(size, pixels.iter().map(|&pixel| colours[usize::from(pixel)]).collect())
}

pub(super) fn upload(
    ctx: &Context,
    slot: &mut Option<TextureHandle>,
    image: ColorImage,
    options: TextureOptions,
) {
    match slot {
        Some(texture) => texture.set(image, options),
        None => *slot = Some(ctx.load_texture("pixels", image, options)),
    }
}

pub(super) fn species_colour(game: &Game, species: SpeciesId) -> Color32 {
    pixel(game.species_color(species).into_storage())
}

/// Warm for hunting, cool for fear and rest, green for food, grey for idling. A scene's own take turns.
pub(super) fn action_colour(doing: Doing) -> Color32 {
    const OWN: [u32; 8] = [0x62d0cf, 0xff8fb1, 0xc3e065, 0x8a9bff, 0xffb98a, 0x3fb7a0, 0xd4c2ff, 0xd9b484];
    let action = match doing {
        Doing::Action(action) => action,
        Doing::Own(_, reaction) => return from_hex(OWN[reaction.index() % OWN.len()]),
    };
    from_hex(match action {
        Action::Attack => 0xf26d62,
        Action::Approach => 0xf0975a,
        Action::Notice => 0xfff1a8,
        Action::Track => 0xf2c55c,
        Action::Search => 0xb99654,
        Action::Flee => 0xc792f0,
        Action::KeepAway => 0x9679c9,
        Action::Watch => 0xeba6cf,
        Action::Eat => 0x8fd694,
        Action::Forage => 0x559e6a,
        Action::Rest => 0x6cb2f5,
        Action::GoHome | Action::Return => 0x4b7cb3,
        Action::Roam | Action::Patrol | Action::Formation => 0x96a1ab,
        Action::LookAround => 0x626d78,
        _ => 0x62d0cf,
    })
}

fn from_hex(hex: u32) -> Color32 {
    let [_, r, g, b] = hex.to_be_bytes();
    Color32::from_rgb(r, g, b)
}
