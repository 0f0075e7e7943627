//! A scene as an animated GIF. After the first frame, each holds only the part that changed.

use std::collections::BTreeMap;

use gif::{DisposalMethod, Encoder, EncodingError as Error, Frame, Repeat};

use super::canvas::{BAR_PIXEL, CLEAR_PIXEL, Canvas, GROOVE_PIXEL, palette};
use super::scene::{ENDING, OPENING, Rect, Scene};

/// Hundredths of a second between the frames of a sliding tile.
const FRAME_TIME: u16 = 3;

struct Film {
    encoder: Encoder<Vec<u8>>,
    canvas: Canvas,
}

pub fn encode(scene: &Scene) -> Result<Vec<u8>, Error> {
    let (tray, colours) = (scene.tray(), palette(scene));
    let (width, height) = (tray.width as u16, tray.height as u16);
    let encoder = Encoder::new(Vec::new(), width, height, colours.as_flattened())?;
    let mut film = Film { encoder, canvas: Canvas::tray(scene) };
    let tiles: BTreeMap<_, _> =
        scene.tiles().map(|cell| (cell, Canvas::tile(scene, cell))).collect();
    tiles.values().for_each(|(tile, rect)| film.canvas.paste(*rect, tile, false));
    let Some(bar) = scene.bar() else {
        film.show(tray, 0)?;
        return film.encoder.into_inner();
    };
    film.encoder.set_repeat(Repeat::Infinite)?;
    film.canvas.fill(bar, GROOVE_PIXEL);
    film.show(tray, OPENING)?;
    let (pace, moves) = (scene.pace(), scene.slides.len());
    for (made, slide) in (1..).zip(&scene.slides) {
        let ((tile, rect), first) = (&tiles[&slide.tile], scene.cell(slide.tile));
        let on = |cell: Rect| Rect { x: cell.x + rect.x - first.x, y: cell.y, ..*rect };
        let (from, to) = (on(scene.cell(slide.from)), on(scene.cell(slide.to)));
        film.slide(tile, from, to, pace.sliding)?;
        film.canvas.fill(Rect { width: bar.width * made / moves, ..bar }, BAR_PIXEL);
        film.show(bar, pace.resting + if made == moves { ENDING } else { 0 })?;
    }
    film.encoder.into_inner()
}

impl Film {
    /// Adds a frame that updates `rect`, and lasts `delay` hundredths of a second.
    fn show(&mut self, rect: Rect, delay: u16) -> Result<(), Error> {
        self.encoder.write_frame(&Frame {
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(CLEAR_PIXEL),
            left: rect.x as u16,
            top: rect.y as u16,
            width: rect.width as u16,
            height: rect.height as u16,
            buffer: self.canvas.copy(rect).into(),
            ..Frame::default()
        })
    }

    fn slide(&mut self, tile: &Canvas, from: Rect, to: Rect, time: u16) -> Result<(), Error> {
        let frames = time.div_ceil(FRAME_TIME);
        let mut before = from;
        for frame in 1..=frames {
            let share = f32::from(frame) / f32::from(frames);
            let eased = share * share * (3.0 - 2.0 * share);
            let along = |a: usize, b: usize| (a as f32 + (b as f32 - a as f32) * eased).round();
            let (x, y) = (along(from.x, to.x) as usize, along(from.y, to.y) as usize);
            let now = Rect { x, y, ..from };
            self.canvas.paste(before, tile, true);
            self.canvas.paste(now, tile, false);
            self.show(before.with(now), time / frames)?;
            before = now;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Move};

    #[test]
    fn a_gif_loops_at_its_pace_without_a_frame_that_browsers_would_slow_down() {
        let board: Board = "1 2/3 0".parse().unwrap();
        for (moves, hundredths) in [(150, 32), (151, 12), (1001, 4)] {
            let to_and_fro = [Move::Left, Move::Right].into_iter().cycle().take(moves).collect();
            let file =
                encode(&crate::io::picture::animation(&board, &to_and_fro).unwrap()).unwrap();
            let mut decoder = gif::Decoder::new(file.as_slice()).unwrap();
            let mut delays = Vec::new();
            while let Some(frame) = decoder.next_frame_info().unwrap() {
                delays.push(usize::from(frame.delay));
            }
            assert_eq!(decoder.repeat(), Repeat::Infinite);
            assert_eq!(delays.iter().sum::<usize>(), 100 + moves * hundredths + 200);
            assert!(delays.iter().all(|&delay| delay >= 2));
        }
    }
}
