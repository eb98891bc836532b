//! The colours of menus, bars and overlays, as RGB565.

/// Packs `0xRRGGBB`.
pub(crate) const fn rgb(color: u32) -> u16 {
    ((color >> 8 & 0xF800) | (color >> 5 & 0x07E0) | (color >> 3 & 0x001F)) as u16
}

pub(crate) const INK: u16 = rgb(0x14_18_24);
pub(crate) const PANEL: u16 = rgb(0x22_2A_3E);
pub(crate) const EDGE: u16 = rgb(0x48_56_78);
pub(crate) const MUTED: u16 = rgb(0x9C_AC_C8);
pub(crate) const PAPER: u16 = rgb(0xF8_F4_E4);
pub(crate) const GOLD: u16 = rgb(0xFF_D0_48);
pub(crate) const ORANGE: u16 = rgb(0xF8_94_38);
pub(crate) const RED: u16 = rgb(0xF8_50_50);
pub(crate) const GREEN: u16 = rgb(0x98_F0_70);
pub(crate) const BLUE: u16 = rgb(0x70_C8_F8);
