use std::collections::HashSet;

use super::*;
use crate::{Arrangement, Move, Moves, Scrambler, Task};

/// A board that is `length` moves of a fixed tour from the standard goal, and the way back.
fn walk(size: &str, length: usize) -> (Board, Moves) {
    let mut board = Goal::Standard.board(size.parse().unwrap()).unwrap();
    let tour = [1, 3, 1, 3, 2, 0, 1, 0, 2, 2, 0].map(Move::from_bits).into_iter().cycle();
    let out: Moves = tour.filter(|&step| board.slide(step).is_some()).take(length).collect();
    (board, out.iter().rev().map(Move::opposite).collect())
}

/// The screen, as rows of RGBA, at the start and whenever the progress bar is updated.
fn screens(file: &[u8]) -> Vec<Vec<Vec<u8>>> {
    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(file).unwrap();
    let mut screen = vec![vec![0; 4 * usize::from(decoder.width())]; decoder.height().into()];
    let mut screens = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let rows = frame.buffer.chunks(4 * usize::from(frame.width));
        for (row, source) in screen[frame.top.into()..].iter_mut().zip(rows) {
            row[4 * usize::from(frame.left)..][..source.len()].copy_from_slice(source);
        }
        if screens.is_empty() || frame.height == 4 {
            screens.push(screen.clone());
        }
    }
    screens
}

/// The rows above the progress bar in the first frame of a GIF.
fn opening(board: &Board, moves: &Moves) -> Vec<Vec<u8>> {
    let mut screen = screens(&solution_gif(board, moves).unwrap()).swap_remove(0);
    let scene = animation(board, moves).unwrap();
    screen.truncate(scene.cell(board.size().cells() - 1).y + scene.cell(0).height);
    screen
}

#[test]
fn after_each_move_a_gif_shows_what_a_fresh_picture_would() {
    for (size, length) in [("3x3", 7), ("1x3", 2), ("4x2", 5)] {
        let (mut board, moves) = walk(size, length);
        let shown = screens(&solution_gif(&board, &moves).unwrap());
        assert_eq!(shown.len(), length + 1);
        for (made, step) in (1..).zip(moves.iter()) {
            board.slide(step);
            // Back and on again, since a picture without moves has no bar and is less high.
            let rest = [step.opposite()].into_iter().chain(moves.iter().skip(made - 1));
            let fresh = opening(&board, &rest.collect());
            assert!(shown[made][..fresh.len()] == fresh, "{size} after {made} moves");
            assert!(shown[made - 1][..fresh.len()] != fresh);
        }
    }
}

#[test]
fn every_tile_of_the_largest_gif_looks_different() {
    let (board, moves) = walk("20x20", 0);
    let (screen, scene) = (opening(&board, &moves), animation(&board, &moves).unwrap());
    let face = |cell: scene::Rect| -> Vec<&[u8]> {
        let rows = screen[cell.y..][..cell.height].iter();
        rows.map(|row| &row[4 * cell.x..][..4 * cell.width]).collect()
    };
    assert_eq!((0..400).map(|cell| face(scene.cell(cell))).collect::<HashSet<_>>().len(), 400);
}

fn attribute<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    text.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

#[test]
fn the_tiles_of_an_svg_travel_from_the_board_to_the_goal_in_order() {
    for length in [9, 200, 20_000] {
        let (board, moves) = walk("4x3", length);
        let (svg, scene) = (solution_svg(&board, &moves).unwrap(), animation(&board, &moves));
        let corners = (0..12).map(|cell| scene.as_ref().unwrap().cell(cell));
        let corners: Vec<String> = corners.map(|cell| format!("{} {}", cell.x, cell.y)).collect();
        let mut arrivals = Vec::new();
        for group in svg.lines().filter(|line| line.contains("<animateTransform")) {
            let tile = group.split("</text>").next().unwrap().rsplit('>').next().unwrap();
            let times = attribute(group, "keyTimes").unwrap().split(';');
            let times: Vec<f64> = times.map(|time| time.parse().unwrap()).collect();
            let places: Vec<&str> = attribute(group, "values").unwrap().split(';').collect();
            assert!(times.is_sorted_by(|a, b| a < b) && times.len() == places.len());
            for key in (1..places.len()).filter(|&key| places[key] != places[key - 1]) {
                let cell = corners.iter().position(|corner| corner == places[key]).unwrap();
                arrivals.push((times[key], tile.parse::<u32>().unwrap(), cell));
            }
        }
        arrivals.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(arrivals.len(), length);
        let mut board = board.clone();
        for (step, (_, tile, cell)) in moves.iter().zip(arrivals) {
            assert_eq!((board.blank(), board.slide(step)), (cell, Some(tile)));
        }
    }
}

#[test]
fn an_svg_has_nothing_that_could_clash_with_another() {
    let (board, moves) = walk("3x3", 6);
    let svg = solution_svg(&board, &moves).unwrap();
    for shared in [" id=", " class=", "<style", "<script", "href"] {
        assert!(!svg.contains(shared), "{shared}");
    }
}

#[test]
fn tiles_that_share_a_row_of_the_goal_share_a_colour() {
    let board = Scrambler::new("3x3".parse().unwrap(), &Goal::Snail, Some(1)).unwrap().board();
    let svg = board_svg(&board, &Goal::Snail).unwrap();
    let colours = |tiles: &[u32]| {
        let group = |tile| svg.lines().find(|line| line.contains(&format!(">{tile}</text>")));
        tiles
            .iter()
            .map(|tile| attribute(group(tile).unwrap(), "fill"))
            .collect::<HashSet<_>>()
            .len()
    };
    assert_eq!([&[1, 2, 3][..], &[8, 4], &[7, 6, 5], &[1, 8, 7]].map(colours), [1, 1, 1, 3]);
}

#[test]
fn the_smallest_board_is_drawn() {
    let (board, moves) = walk("1x1", 0);
    assert_eq!(screens(&solution_gif(&board, &moves).unwrap()).len(), 1);
    assert!(!solution_svg(&board, &moves).unwrap().contains("<animate"));
}

#[test]
fn what_cannot_be_drawn_is_refused_with_the_limit() {
    let refusal = |(board, moves): (Board, Moves)| {
        assert_eq!(solution_svg(&board, &moves).err(), solution_gif(&board, &moves).err());
        solution_svg(&board, &moves).unwrap_err().to_string()
    };
    assert!(refusal(walk("21x2", 1)).contains("up to 20 columns"));
    assert!(refusal(walk("3x3", 20_001)).contains("up to 20000 moves"));
    assert!(refusal((walk("3x3", 0).0, [Move::Down].into_iter().collect())).contains("illegal"));
}

#[test]
fn identical_tiles_look_alike_and_each_group_has_a_colour() {
    let (start, goal): (Arrangement, Goal) =
        ("R B =/0 R G/Y 0 B".parse().unwrap(), "R B =/B R ?/? 0 0".parse().unwrap());
    let slides = crate::Notation::Cells.parse(&start, "5-4 9-8 2-5").unwrap();
    let task = Task::from(start).with_goal(goal);
    let svg = solution_svg(&task, &slides).unwrap();
    let tiles = Vec::from_iter(svg.lines().filter(|line| line.starts_with("<g ")));
    let [r, b, wall, r2, g, y, b2] = tiles[..] else { panic!("{svg}") };
    let fill = |tile| attribute(tile, "fill");
    assert_eq!([r, b, g].map(fill), [r2, b2, y].map(fill));
    assert_eq!(HashSet::from([r, b, g, wall].map(fill)).len(), 4);
    assert!(!wall.contains("<text") && r.contains(">R</text>"));
    let moving = tiles.iter().map(|tile| tile.contains("<animate"));
    assert_eq!(Vec::from_iter(moving), [false, true, false, true, false, false, true]);
    assert_eq!(screens(&solution_gif(&task, &slides).unwrap()).len(), 4);
}

#[test]
fn every_letter_of_a_gif_looks_different() {
    let letters = ('A'..='Z').map(String::from).collect::<Vec<_>>().join(" ");
    let size = "9x3".parse().unwrap();
    let start = Arrangement::from_text(&(letters + " 0"), Some(size)).unwrap();
    let anywhere = Goal::from_text(&"? ".repeat(27), Some(size)).unwrap();
    let scene = Scene::new(&start, &anywhere, &Slides::new(size)).unwrap();
    let face = |cell| {
        canvas::Canvas::tile(&scene, cell).0.copy(scene::Rect { x: 0, y: 0, ..scene.cell(0) })
    };
    assert_eq!(scene.tiles().map(face).collect::<HashSet<_>>().len(), 26);
}
