//! Byte maps as a picture: a row of panels for each record, with a column for each target.

use unicode_width::UnicodeWidthStr;

use super::byte_map::Keys;
use super::canvas::{Canvas, Font, HATCHED, LINE_HEIGHT, SMALLEST_FONT, columns};
use super::occupancy::{self, Row, Run};
use super::view::{RecordView, TargetView, amount, records_across};
use crate::fields::Field;
use crate::output::counted;

const MARGIN: f64 = 24.0;
/// The room for offsets, left of a map.
const GUTTER: f64 = 44.0;
const MAP_WIDTH: f64 = 448.0;
const PANEL_WIDTH: f64 = GUTTER + MAP_WIDTH + MARGIN;
const ROW_HEIGHT: f64 = 34.0;
const LABEL_INSET: f64 = 4.0;
const FILLS: [&str; 8] =
    ["#bfdbfe", "#bbf7d0", "#fde68a", "#ddd6fe", "#a5f3fc", "#fed7aa", "#d9f99d", "#f5d0fe"];

const TITLE: Font = Font { size: 16.0, attributes: r#"font-weight="bold""# };
const TARGET: Font = Font { size: 12.0, attributes: r#"font-weight="bold""# };
const NOTE: Font = Font { size: 12.0, attributes: r##"fill="#57606a""## };
const ADVICE: Font = Font { size: 12.0, attributes: r##"fill="#1a7f37""## };
const OFFSET: Font = Font { size: 10.0, attributes: r##"fill="#57606a" text-anchor="end""## };
const RULER: Font = Font { size: 10.0, attributes: r##"fill="#57606a" text-anchor="middle""## };
const LABEL: Font = Font { size: 12.0, attributes: r#"text-anchor="middle""# };
const DETAIL: Font = Font { size: SMALLEST_FONT, attributes: RULER.attributes };

pub fn draw(views: &[TargetView], cache_line: u64) -> String {
    let width = MARGIN + PANEL_WIDTH * views.len() as f64;
    let full_line = width - 2.0 * MARGIN;
    let mut canvas = Canvas::default();
    let mut y = MARGIN / 2.0;
    for (name, records) in records_across(views) {
        y += MARGIN;
        canvas.text(MARGIN, y, TITLE, full_line, name);
        let largest = records.iter().flatten().map(|record| record.size).max().unwrap_or(0);
        let keys = Keys::new(records.iter().flatten().copied());
        let top = y + LINE_HEIGHT + 6.0;
        for (column, (view, record)) in views.iter().zip(&records).enumerate() {
            let x = MARGIN + PANEL_WIDTH * column as f64;
            canvas.text(x, top, TARGET, PANEL_WIDTH - MARGIN, view.target.triple());
            let Some(record) = record else {
                canvas.text(x, top + LINE_HEIGHT, NOTE, PANEL_WIDTH - MARGIN, "no layout on this target");
                continue;
            };
            let bytes_per_row = if largest <= 128 { 8 } else { 16 };
            let panel = Panel { record, keys: &keys, left: x + GUTTER, bytes_per_row, cache_line };
            y = panel.draw(&mut canvas, top + LINE_HEIGHT).max(y);
        }
        y += MARGIN / 2.0;
    }
    for view in views {
        for record in &view.unsupported {
            let text =
                format!("{} is unsupported on {}: {}", record.name, view.target.triple(), record.reason);
            y = canvas.paragraph(MARGIN, y, NOTE, full_line, &text);
        }
    }
    canvas.finish(width, y + MARGIN / 2.0)
}

/// One record on one target.
struct Panel<'a> {
    record: &'a RecordView,
    keys: &'a Keys<'a>,
    /// Where the map starts.
    left: f64,
    bytes_per_row: u64,
    cache_line: u64,
}

impl Panel<'_> {
    /// Draws from `y` down, and returns where it ends.
    fn draw(&self, canvas: &mut Canvas, mut y: f64) -> f64 {
        canvas.text(self.left - GUTTER, y, NOTE, GUTTER + MAP_WIDTH, &self.record.summary());
        y += LINE_HEIGHT + 4.0;
        for byte in 0..self.bytes_per_row.min(self.record.size) {
            canvas.text(self.left + self.width(byte * 8 + 4), y, RULER, GUTTER, &format!("+{byte}"));
        }
        y += 6.0;
        let runs = occupancy::runs(&self.record.fields, self.record.size, 1);
        for row in occupancy::rows(&runs, self.bytes_per_row) {
            y = self.draw_row(canvas, &row, y);
        }
        y += 2.0;
        let unlabelled = self.unlabelled_fields();
        if !unlabelled.is_empty() {
            y = canvas.paragraph(self.left, y, NOTE, MAP_WIDTH, &unlabelled.join(", "));
        }
        if let Some(advice) = self.record.advice("") {
            y = canvas.paragraph(self.left, y, ADVICE, MAP_WIDTH, &advice);
        }
        y
    }

    /// `name at offset`, for each field that is too narrow to hold its name.
    fn unlabelled_fields(&self) -> Vec<String> {
        let is_narrow = |field: &&Field| {
            let room = self.width(field.member.bit_size.min(self.bytes_per_row * 8)) - LABEL_INSET;
            !field.is_open && columns(room, SMALLEST_FONT) < short_name(field).width()
        };
        let fields = self.record.fields.iter().filter(is_narrow);
        fields.map(|field| format!("{} at {}", field.path, field.offset_text())).collect()
    }

    fn draw_row(&self, canvas: &mut Canvas, row: &Row, mut y: f64) -> f64 {
        let offset = row.bits.start / 8;
        if offset > 0 && offset.is_multiple_of(self.cache_line) {
            canvas.rule(self.left, y + 8.0, MAP_WIDTH - 84.0);
            canvas.text(self.left + MAP_WIDTH, y + 11.0, OFFSET, 84.0, "cache line");
            y += 16.0;
        }
        canvas.text(self.left - 8.0, y + 20.0, OFFSET, GUTTER + MARGIN - 8.0, &offset.to_string());
        for (bits, run) in &row.pieces {
            let (x, width) =
                (self.left + self.width(bits.start - row.bits.start), self.width(bits.end - bits.start));
            self.draw_piece(canvas, run, x, y, width);
        }
        y += ROW_HEIGHT;
        if row.repeats > 0 {
            let more = format!("... {} more", counted(row.repeats * self.bytes_per_row, "byte"));
            canvas.text(self.left + MAP_WIDTH / 2.0, y + 13.0, RULER, MAP_WIDTH, &more);
            y += LINE_HEIGHT;
        }
        y
    }

    fn draw_piece(&self, canvas: &mut Canvas, run: &Run, x: f64, y: f64, width: f64) {
        let fields = &self.record.fields;
        let Some(&first) = run.owners.first() else {
            let tip = format!("{} of padding", amount(run.bits.end - run.bits.start));
            return canvas.block([x, y, width, ROW_HEIGHT], HATCHED, &tip);
        };
        let field = &fields[first];
        let label =
            run.owners.iter().map(|&owner| short_name(&fields[owner])).collect::<Vec<_>>().join(" | ");
        let detail = match field.member.bit_width {
            _ if run.owners.len() > 1 => "overlaid".to_owned(),
            Some(width) => format!(":{width}"),
            None => self.record.field_types[first].clone(),
        };
        let tip = format!("{label} ({detail}) at {}, {}", field.offset_text(), amount(field.member.bit_size));
        canvas.block([x, y, width, ROW_HEIGHT], FILLS[self.keys.number(field) % FILLS.len()], &tip);
        canvas.text(x + width / 2.0, y + 16.0, LABEL, width - LABEL_INSET, &label);
        canvas.text(x + width / 2.0, y + 27.0, DETAIL, width - LABEL_INSET, &detail);
    }

    /// The width of so many bits.
    fn width(&self, bits: u64) -> f64 {
        MAP_WIDTH * bits as f64 / (self.bytes_per_row * 8) as f64
    }
}

fn short_name(field: &Field) -> &str {
    field.name.as_deref().unwrap_or_default()
}
