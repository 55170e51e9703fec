//! Composing what the window shows: the machine's picture, and shapes on top of it.

mod canvas;
mod scaler;
mod shapes;

pub use canvas::Canvas;
use scaler::Scaler;
pub use scaler::{Look, natural_size, visible};
pub use shapes::{Colour, Rect, Shapes, colours};

#[derive(Default)]
pub struct Compositor {
    canvas: Canvas,
    scaler: Option<Scaler>,
    shapes: Option<Shapes>,
}

impl Compositor {
    /// Brings the canvas up to date, touching as little as it can, and says whether it changed.
    /// `repainted` is false if the frame is known to be the same as last time.
    pub fn compose(&mut self, frame: &[u32], repainted: bool, look: Look, shapes: Shapes) -> bool {
        let (width, height) = shapes.window_size();
        let resized = (self.canvas.width, self.canvas.height) != (width, height);
        if resized {
            self.canvas = Canvas {
                width,
                height,
                pixels: vec![0; width * height],
            };
        }
        let old_look = self.scaler.as_ref().map(Scaler::look);
        if resized || old_look.is_some_and(|old| old != look) {
            self.canvas.pixels.fill(0);
            self.scaler = None;
        }
        let repainted = repainted || self.scaler.is_none();
        let scaler = self
            .scaler
            .get_or_insert_with(|| Scaler::new(width, height, look));
        let uncovered = self.shapes.as_ref().filter(|old| **old != shapes);
        for area in uncovered.iter().flat_map(|old| old.areas()) {
            area.fill(&mut self.canvas, 0);
            scaler.invalidate(area.rows(height));
        }
        let changed = scaler.draw(repainted.then_some(frame), &mut self.canvas)
            || self.shapes.as_ref() != Some(&shapes);
        if changed {
            // Shapes are opaque, so painting them again over themselves does no harm.
            shapes.paint(&mut self.canvas);
            self.shapes = Some(shapes);
        }
        changed || resized
    }

    pub fn canvas(&self) -> &Canvas {
        &self.canvas
    }
}

#[cfg(test)]
mod tests {
    use ayocpc_cpc::video::{FRAME_HEIGHT, FRAME_WIDTH};

    use super::*;

    const PLAIN: Look = Look {
        cropped: false,
        scan_lines: false,
        dimmed: false,
    };

    fn composed(frame: &[u32], look: Look, shapes: Shapes) -> Canvas {
        let mut compositor = Compositor::default();
        compositor.compose(frame, false, look, shapes);
        compositor.canvas
    }

    #[test]
    fn at_its_natural_size_the_picture_is_exact_with_rows_doubled() {
        let frame: Vec<u32> = (0..(FRAME_WIDTH * FRAME_HEIGHT) as u32).collect();
        let doubled: Vec<u32> = frame
            .chunks(FRAME_WIDTH)
            .flat_map(|row| row.repeat(2))
            .collect();
        assert!(composed(&frame, PLAIN, Shapes::new(natural_size(false))).pixels == doubled);
    }

    #[test]
    fn proportions_hold_in_a_window_of_any_shape() {
        let frame = vec![0xff_ffff; FRAME_WIDTH * FRAME_HEIGHT];
        for (width, height) in [(1000, 300), (300, 700), (1, 1), (1, 90), (0, 0)] {
            let canvas = composed(&frame, PLAIN, Shapes::new((width, height)));
            let scale = f64::min(width as f64 / 768.0, height as f64 / 544.0);
            let lit = canvas
                .pixels
                .iter()
                .filter(|&&pixel| pixel == 0xff_ffff)
                .count();
            assert_eq!(
                lit as f64,
                (768.0 * scale).round() * (544.0 * scale).round()
            );
        }
    }

    #[test]
    fn an_edge_is_blurred_over_one_pixel_at_most() {
        let half = |index: usize| {
            if index % FRAME_WIDTH < 101 {
                0xff
            } else {
                0xff00
            }
        };
        let frame: Vec<u32> = (0..FRAME_WIDTH * FRAME_HEIGHT).map(half).collect();
        let canvas = composed(&frame, PLAIN, Shapes::new((1075, 800)));
        let row = &canvas.pixels[400 * 1075..][..1075];
        assert_eq!(
            row.iter()
                .filter(|pixel| ![0xff, 0xff00].contains(pixel))
                .count(),
            1
        );
    }

    #[test]
    fn drawing_only_the_changes_gives_the_same_pixels() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut frame = vec![0x80; FRAME_WIDTH * FRAME_HEIGHT];
        let mut compositor = Compositor::default();
        for round in 0..12 {
            let look = Look {
                cropped: round > 7,
                scan_lines: round > 3,
                dimmed: false,
            };
            for _ in 0..50 {
                frame[random.usize(..FRAME_WIDTH * FRAME_HEIGHT)] = random.u32(..0x100_0000);
            }
            let mut shapes = Shapes::new((300, if round % 6 < 3 { 690 } else { 200 }));
            let area = Rect::new(random.i32(-9..300), random.i32(-9..200), 60, 30);
            shapes.fill(area, colours::PANEL);
            shapes.text(area.x, area.y + 40, "Ayo", colours::TEXT);
            assert!(compositor.compose(&frame, true, look, shapes.clone()));
            assert!(!compositor.compose(&frame, round % 2 == 0, look, shapes.clone()));
            assert!(
                compositor.canvas.pixels == composed(&frame, look, shapes).pixels,
                "{round}"
            );
        }
    }
}
