//! The picture as a PNG file.

use ayocpc_cpc::{FRAME_HEIGHT, FRAME_WIDTH};

pub const WIDTH: usize = FRAME_WIDTH;
/// A pixel of the frame is half as wide as it is tall, so each row is doubled.
pub const HEIGHT: usize = FRAME_HEIGHT * 2;

/// `WIDTH` by `HEIGHT` pixels of three bytes.
pub fn rgb(frame: &[u32]) -> Vec<u8> {
    let mut rgb = Vec::with_capacity(WIDTH * HEIGHT * 3);
    for row in frame.chunks_exact(WIDTH) {
        let start = rgb.len();
        for pixel in row {
            rgb.extend_from_slice(&pixel.to_be_bytes()[1..]);
        }
        rgb.extend_from_within(start..);
    }
    rgb
}

pub fn png(frame: &[u32]) -> Vec<u8> {
    encode(&rgb(frame))
}

/// Encodes what [`rgb`] makes.
pub fn encode(rgb: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    let written = encoder.write_header();
    (written.and_then(|mut writer| writer.write_image_data(rgb)))
        .expect("a whole picture is written to memory");
    file
}
