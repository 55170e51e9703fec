//! Rectangles and text to lay over the picture, in the built-in firmware's character set.
//!
//! Positions are in points. A point is a whole number of pixels, more in a larger window.

use std::ops::Range;
use std::rc::Rc;

use super::canvas::Canvas;
use crate::input::Point;

pub type Colour = u32;

pub mod colours {
    use super::Colour;

    pub const PANEL: Colour = 0x16_1a2e;
    pub const RAISED: Colour = 0x2c_3350;
    pub const SELECTED: Colour = 0x2f_55c8;
    pub const TEXT: Colour = 0xf0_f0f0;
    pub const FAINT: Colour = 0x9a_a3c0;
    pub const ACCENT: Colour = 0xff_d84a;
    pub const ALARM: Colour = 0xa8_2020;
    pub const READING: Colour = 0x2c_9c44;
}

/// The smallest window, in points, for which a point grows.
const ROOMY_WINDOW: (usize, usize) = (640, 480);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn contains(self, point: Point) -> bool {
        (self.x..self.x + self.width).contains(&point.x)
            && (self.y..self.y + self.height).contains(&point.y)
    }

    pub fn inset(self, margin: i32) -> Self {
        let (width, height) = (self.width - 2 * margin, self.height - 2 * margin);
        Self::new(self.x + margin, self.y + margin, width, height)
    }

    fn scaled(self, factor: i32) -> Self {
        let (width, height) = (self.width * factor, self.height * factor);
        Self::new(self.x * factor, self.y * factor, width, height)
    }

    pub(super) fn rows(self, limit: usize) -> Range<usize> {
        clip(self.y, self.height, limit)
    }

    pub(super) fn fill(self, canvas: &mut Canvas, colour: Colour) {
        let columns = clip(self.x, self.width, canvas.width);
        for row in self.rows(canvas.height) {
            canvas.pixels[row * canvas.width..][columns.clone()].fill(colour);
        }
    }
}

fn clip(start: i32, length: i32, limit: usize) -> Range<usize> {
    let inside = |at: i32| (at.max(0) as usize).min(limit);
    inside(start)..inside(start + length.max(0))
}

#[derive(Clone, Debug, PartialEq)]
struct Shape {
    area: Rect,
    colour: Colour,
    filling: Filling,
}

#[derive(Clone, Debug, PartialEq)]
enum Filling {
    Plain,
    /// CPC character codes, an eighth of the area's height to each of their rows.
    Text(Vec<u8>),
    /// A colour for each point.
    Image(Rc<[Colour]>),
}

/// A list of opaque shapes for a window of a certain size, the last on top.
#[derive(Clone, Debug, PartialEq)]
pub struct Shapes {
    window_size: (usize, usize),
    shapes: Vec<Shape>,
}

impl Shapes {
    pub const CHARACTER_WIDTH: i32 = 8;
    pub const CHARACTER_HEIGHT: i32 = 16;

    pub fn new(window_size: (usize, usize)) -> Self {
        Self {
            window_size,
            shapes: Vec::new(),
        }
    }

    pub fn text_width(text: &str) -> i32 {
        text.chars().count() as i32 * Self::CHARACTER_WIDTH
    }

    pub(super) fn window_size(&self) -> (usize, usize) {
        self.window_size
    }

    fn pixels_a_point(&self) -> i32 {
        (self.window_size.0 / ROOMY_WINDOW.0)
            .min(self.window_size.1 / ROOMY_WINDOW.1)
            .max(1) as i32
    }

    /// The whole window.
    pub fn bounds(&self) -> Rect {
        let (width, height) = self.window_size;
        let corner = self.in_points(Point {
            x: width as i32,
            y: height as i32,
        });
        Rect::new(0, 0, corner.x, corner.y)
    }

    pub fn in_points(&self, pixel: Point) -> Point {
        Point {
            x: pixel.x / self.pixels_a_point(),
            y: pixel.y / self.pixels_a_point(),
        }
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.shapes.push(Shape {
            area,
            colour,
            filling: Filling::Plain,
        });
    }

    pub fn image(&mut self, area: Rect, points: Rc<[Colour]>) {
        self.shapes.push(Shape {
            area,
            colour: 0,
            filling: Filling::Image(points),
        });
    }

    pub fn text(&mut self, x: i32, y: i32, text: &str, colour: Colour) {
        self.text_of_height(x, y, Self::CHARACTER_HEIGHT, text, colour);
    }

    /// Half as tall.
    pub fn small_text(&mut self, x: i32, y: i32, text: &str, colour: Colour) {
        self.text_of_height(x, y, Self::CHARACTER_HEIGHT / 2, text, colour);
    }

    fn text_of_height(&mut self, x: i32, y: i32, height: i32, text: &str, colour: Colour) {
        self.shapes.push(Shape {
            area: Rect::new(x, y, Self::text_width(text), height),
            colour,
            filling: Filling::Text(text.chars().map(code_for).collect()),
        });
    }

    pub fn centred_text(&mut self, area: Rect, text: &str, colour: Colour) {
        let x = area.x + (area.width - Self::text_width(text)) / 2;
        let y = area.y + (area.height - Self::CHARACTER_HEIGHT) / 2 + 1;
        self.text(x, y, text, colour);
    }

    /// In pixels.
    pub(super) fn areas(&self) -> impl Iterator<Item = Rect> {
        self.shapes
            .iter()
            .map(|shape| shape.area.scaled(self.pixels_a_point()))
    }

    pub(super) fn paint(&self, canvas: &mut Canvas) {
        let factor = self.pixels_a_point();
        let (glyphs, _) =
            ayocpc_roms::builtin::OS_6128[ayocpc_roms::CHARACTER_SET..].as_chunks::<8>();
        let mut fill = |area: Rect, colour| area.scaled(factor).fill(canvas, colour);
        for Shape {
            area,
            colour,
            filling,
        } in &self.shapes
        {
            match filling {
                Filling::Plain => fill(*area, *colour),
                Filling::Image(points) => {
                    for (&point, index) in points.iter().zip(0..) {
                        let (x, y) = (area.x + index % area.width, area.y + index / area.width);
                        fill(Rect::new(x, y, 1, 1), point);
                    }
                }
                Filling::Text(codes) => {
                    let tall = area.height / 8;
                    for (&code, x) in codes.iter().zip((area.x..).step_by(8)) {
                        for (bits, row) in glyphs[usize::from(code)].into_iter().zip(0..) {
                            for column in (0..8).filter(|column| bits << column & 0x80 != 0) {
                                fill(Rect::new(x + column, area.y + row * tall, 1, tall), *colour);
                            }
                        }
                    }
                }
            }
        }
    }
}

/// The CPC has no accented letters, so a name that has them is shown without the accents.
fn code_for(character: char) -> u8 {
    const ACCENTED: &str = "ÀÁÂÃÄÅÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåçèéêëìíîïñòóôõöøùúûüýÿ";
    const PLAIN: &[u8] = b"AAAAAACEEEEIIIINOOOOOOUUUUYsaaaaaaceeeeiiiinoooooouuuuyy";
    let plain = || Some(PLAIN[ACCENTED.chars().position(|c| c == character)?]);
    (ayocpc_basic::from_unicode(character).or_else(plain)).unwrap_or(b'?')
}
