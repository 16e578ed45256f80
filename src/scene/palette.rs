//! Colours by role. `www/styles/base.css` has the same ones for the rest of the page.

use crate::scenario::named_enum;

named_enum!(Theme { Light = "light", Dark = "dark" });

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ink {
    /// The background, and text on a filled shape.
    Paper,
    Panel,
    Line,
    Muted,
    Text,
    Tide,
    Loss,
    Warning,
    /// The colour of the lane with this rank.
    Key(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Paint {
    pub ink: Ink,
    pub opacity: f64,
}

impl Ink {
    pub fn at(self, opacity: f64) -> Paint {
        Paint { ink: self, opacity }
    }

    /// Every ink from `Muted` on has a contrast of 4.5 or more with its theme's paper and panel.
    pub fn color(self, theme: Theme) -> &'static str {
        const KEYS: [[&str; 2]; 8] = [
            ["#2461c9", "#7fb0ff"],
            ["#b84f06", "#ffa561"],
            ["#7a45c2", "#c5a3ff"],
            ["#2c7a30", "#7fd484"],
            ["#b0307f", "#ff94d2"],
            ["#7d6500", "#e3c84f"],
            ["#4a5f8a", "#a9bbe0"],
            ["#8a5238", "#dba98f"],
        ];
        let light_and_dark = match self {
            Self::Paper => ["#ffffff", "#12181f"],
            Self::Panel => ["#f0f3f6", "#212b36"],
            Self::Line => ["#b4bec9", "#4a5868"],
            Self::Muted => ["#5b6775", "#9ba8b7"],
            Self::Text => ["#1c2632", "#e8edf2"],
            Self::Tide => ["#0a748b", "#4fc6de"],
            Self::Loss => ["#be1e38", "#ff8593"],
            Self::Warning => ["#8f5c00", "#f2bb55"],
            Self::Key(rank) => KEYS[rank % KEYS.len()],
        };
        light_and_dark[theme as usize]
    }
}

impl From<Ink> for Paint {
    fn from(ink: Ink) -> Self {
        ink.at(1.0)
    }
}
