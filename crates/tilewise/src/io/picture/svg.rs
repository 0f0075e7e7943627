//! A scene as SVG. Each element carries its own looks and animation (SMIL), and nothing has a name
//! that could clash with another picture on the same page.

use std::fmt::{self, Display, Formatter};

use super::colours::{BAR, Colour, INK, TRAY, groove};
use super::scene::{ENDING, OPENING, Rect, Scene};

/// The height of a digit in the usual sans-serif fonts, as a share of the font size.
const DIGIT_HEIGHT: f32 = 0.72;

pub struct Svg<'a>(pub &'a Scene);

impl Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let scene = self.0;
        let tray @ Rect { width, height, .. } = scene.tray();
        writeln!(
            f,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" text-anchor=\"middle\" \
             font-family=\"system-ui, Helvetica, Arial, sans-serif\" font-weight=\"600\" \
             font-size=\"{:.0}\">",
            scene.digit_height() / DIGIT_HEIGHT
        )?;
        match scene.slides.len() {
            0 => writeln!(f, "<title>{}</title>", scene.board)?,
            1 => writeln!(f, "<title>1 move from {}</title>", scene.board)?,
            moves => writeln!(f, "<title>{moves} moves from {}</title>", scene.board)?,
        }
        writeln!(f, "<rect {}/>", shape(tray, TRAY))?;
        scene.tiles().try_for_each(|cell| self.tile(f, cell))?;
        scene.bar().map_or(Ok(()), |bar| self.bar(f, bar))?;
        writeln!(f, "</svg>")
    }
}

impl Svg<'_> {
    fn tile(&self, f: &mut Formatter<'_>, cell: usize) -> fmt::Result {
        let scene = self.0;
        // The tile is drawn from the corner of the rectangle round it, which moves with its first cell.
        let (parts, first) = (scene.parts(cell), scene.cell(cell));
        let whole = parts.iter().fold(first, |whole, &part| whole.with(part));
        let corner =
            |cell| format!("{} {}", scene.cell(cell).x + whole.x - first.x, scene.cell(cell).y);
        let own = |part: Rect| Rect { x: part.x - whole.x, y: part.y - whole.y, ..part };
        let colour = scene.colours.faces[scene.colours.of_cell[cell]];
        write!(f, "<g transform=\"translate({})\">", corner(cell))?;
        parts.iter().try_for_each(|&part| write!(f, "<rect {}/>", shape(own(part), colour)))?;
        if let Some(label) = scene.label(cell) {
            let face = own(parts[0]);
            let x = face.x as f32 + face.width as f32 / 2.0;
            let y = face.y as f32 + (face.height as f32 + scene.digit_height()) / 2.0;
            write!(f, "<text x=\"{x}\" y=\"{y:.1}\" fill=\"{}\">{label}</text>", hex(INK))?;
        }
        let mut keys = Vec::new();
        for (index, slide) in scene.slides.iter().enumerate().filter(|(_, it)| it.tile == cell) {
            let start = self.start_of(index);
            keys.push((start, corner(slide.from)));
            keys.push((start + usize::from(scene.pace().sliding), corner(slide.to)));
        }
        self.animate(f, "animateTransform attributeName=\"transform\" type=\"translate\"", &keys)?;
        writeln!(f, "</g>")
    }

    fn bar(&self, f: &mut Formatter<'_>, bar: Rect) -> fmt::Result {
        writeln!(f, "<rect {}/>", shape(bar, groove()))?;
        write!(f, "<rect {}>", shape(Rect { width: 0, ..bar }, BAR))?;
        let end = self.start_of(self.0.slides.len());
        let keys = [(self.start_of(0), "0".to_owned()), (end, bar.width.to_string())];
        self.animate(f, "animate attributeName=\"width\"", &keys)?;
        writeln!(f, "</rect>")
    }

    /// When the move with this index begins, in hundredths of a second.
    fn start_of(&self, index: usize) -> usize {
        let pace = self.0.pace();
        usize::from(OPENING) + index * usize::from(pace.sliding + pace.resting)
    }

    /// A loop through `keys`, which are times with values. It holds the first and the last value.
    fn animate(&self, f: &mut Formatter<'_>, tag: &str, keys: &[(usize, String)]) -> fmt::Result {
        let (Some((_, first)), Some((_, last))) = (keys.first(), keys.last()) else {
            return Ok(());
        };
        let whole = (self.start_of(self.0.slides.len()) + usize::from(ENDING)) as f64;
        write!(f, "<{tag} dur=\"{}s\" repeatCount=\"indefinite\" keyTimes=\"0;", whole / 100.0)?;
        keys.iter().try_for_each(|(time, _)| write!(f, "{:.6};", *time as f64 / whole))?;
        write!(f, "1\" values=\"{first};")?;
        keys.iter().try_for_each(|(_, value)| write!(f, "{value};"))?;
        write!(f, "{last}\"/>")
    }
}

/// The attributes of a `<rect>`.
fn shape(Rect { x, y, width, height, radius }: Rect, fill: Colour) -> String {
    let fill = hex(fill);
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" fill="{fill}""#)
}

fn hex([red, green, blue]: Colour) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
