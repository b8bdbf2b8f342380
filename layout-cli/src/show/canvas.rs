//! Writes SVG: blocks, rules, and monospace text that fits its room.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::output::printable;

pub const LINE_HEIGHT: f64 = 18.0;
pub const SMALLEST_FONT: f64 = 9.0;
/// The width of a character of a monospace font, for each unit of its size.
const CHARACTER_WIDTH: f64 = 0.61;

/// A fill of red stripes.
pub const HATCHED: &str = "url(#hatched)";
const DEFINITIONS: &str = r##"<defs><pattern id="hatched" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="6" height="6" fill="#fff5f5"/><rect width="1.5" height="6" fill="#f4a6a6"/></pattern></defs>
<rect width="100%" height="100%" rx="8" fill="#fff"/>
"##;

/// How a piece of text is set.
#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub attributes: &'static str,
}

/// SVG elements. All text passes through [`escape`].
#[derive(Default)]
pub struct Canvas(String);

impl Canvas {
    /// The whole document.
    pub fn finish(self, width: f64, height: f64) -> String {
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace\" fill=\"#1f2328\">\n\
         {DEFINITIONS}{}</svg>\n",
            self.0
        )
    }

    /// Sets `text` smaller, and then cuts it short, to fit in `room`.
    pub fn text(&mut self, x: f64, y: f64, Font { size, attributes }: Font, room: f64, text: &str) {
        let text = printable(text);
        let size = (room / CHARACTER_WIDTH / text.width() as f64).floor().clamp(SMALLEST_FONT, size);
        let text = shorten(&text, columns(room, size));
        if !text.is_empty() {
            self.0 += &format!(
                "<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {attributes}>{}</text>\n",
                escape(&text)
            );
        }
    }

    /// Wraps `text` into lines below `y`, and returns where they end.
    pub fn paragraph(&mut self, x: f64, mut y: f64, font: Font, room: f64, text: &str) -> f64 {
        for line in textwrap::wrap(text, columns(room, font.size)) {
            y += LINE_HEIGHT;
            self.text(x, y, font, room, &line);
        }
        y
    }

    pub fn block(&mut self, [x, y, width, height]: [f64; 4], fill: &str, tip: &str) {
        self.0 += &format!(
            "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" rx=\"4\" fill=\"{fill}\" stroke=\"#fff\" \
             stroke-width=\"2\"><title>{}</title></rect>\n",
            escape(&printable(tip))
        );
    }

    pub fn rule(&mut self, x: f64, y: f64, width: f64) {
        self.0 += &format!("<path d=\"M{x} {y}h{width}\" stroke=\"#57606a\" stroke-dasharray=\"4 3\"/>\n");
    }
}

/// How many characters of a font's `size` fit in `room`.
pub fn columns(room: f64, size: f64) -> usize {
    (room / CHARACTER_WIDTH / size) as usize
}

/// As much of `text` as fits in `columns`, with an ellipsis if that is not all.
fn shorten(text: &str, columns: usize) -> String {
    if text.width() <= columns {
        return text.to_owned();
    }
    let mut used = 1;
    let fits = |c: &char| {
        used += c.width().unwrap_or(0);
        used <= columns
    };
    let start: String = text.chars().take_while(fits).collect();
    if start.is_empty() { start } else { start + "…" }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
