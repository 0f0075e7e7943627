//! The score is compared with its definition, and each word with what it does.

use super::commutator::{Effect, words};
use super::gap::Gap;
use super::region::{APART, Subgraph, Vertex};
use crate::Size;
use crate::model::board::Random;
use crate::model::problem::Geometry;

const WIDTH: usize = 8;

/// The cells that the top left one is connected with, on a board with random walls.
fn region(random: &mut Random) -> (Geometry, Subgraph) {
    let walls = Vec::from_iter((0..WIDTH * WIDTH).map(|cell| cell > 1 && random.below(4) == 0));
    let geometry = Geometry::new(Size::new(WIDTH, WIDTH).unwrap(), |cell| !walls[cell]);
    let region = Subgraph::new(&geometry, &[0], usize::MAX, true);
    (geometry, region)
}

#[test]
fn a_route_is_the_cells_without_which_the_way_is_longer() {
    let mut random = Random::new(1);
    for _ in 0..200 {
        let (geometry, region) = region(&mut random);
        let [from, to] = [(); 2].map(|()| random.below(region.cells.len()));
        let ways = region.ways_to(to as Vertex);
        let onward = |&cell: &usize| (cell != to).then(|| usize::from(ways[cell].next));
        let route = Vec::from_iter(std::iter::successors(Some(from), onward));
        let steps =
            |geometry: &Geometry| geometry.distances([region.cells[to]])[region.cells[from]];
        assert!(ways[from].steps != APART && u32::from(ways[from].steps) == steps(&geometry));
        for cell in (0..region.cells.len()).filter(|&cell| cell != from && cell != to) {
            let without =
                Geometry::new(geometry.size, |it| geometry.is_open(it) && it != region.cells[cell]);
            assert_eq!(route.contains(&cell), steps(&without) > steps(&geometry));
        }
    }
}

/// Each tile is sent home by jumps, which leads back to the goal by another way than the slides took.
#[test]
fn the_score_depends_only_on_the_board() {
    let mut random = Random::new(2);
    for _ in 0..50 {
        let (_, region) = region(&mut random);
        let homes =
            Vec::from_iter((0..region.outside()).map(|cell| Some(cell).filter(|_| cell > 0)));
        let (mut gap, mut score) = (Gap::new(&region, &homes, Vec::new(), WIDTH).unwrap(), 0);
        let mut path = vec![0];
        for _ in 0..300 {
            let exits = Vec::from_iter(region.neighbours(path[path.len() - 1]));
            path.push(exits[random.below(exits.len())]);
        }
        path.extend(region.path(path[path.len() - 1], 0));
        path.array_windows().for_each(|&[from, to]| score += gap.try_out::<true>(0, from, to));
        for tile in 1..region.outside() {
            let other = gap.pieces[0][usize::from(tile)];
            score += if other == tile { 0 } else { gap.exchange::<true>(0, 0, [tile, other]) };
        }
        assert_eq!((score, gap.misplaced, gap.distance), (0, 0, 0));
    }
}

#[test]
fn each_word_has_its_effect_and_no_other() {
    let (mut random, mut counts) = (Random::new(3), [0; 2]);
    for _ in 0..40 {
        let (_, region) = region(&mut random);
        let fork = random.below(region.cells.len()) as Vertex;
        for (effect, word) in words(&region, fork) {
            let mut tiles = Vec::from_iter(0..region.outside());
            for &[from, to] in word.array_windows() {
                assert!(region.neighbours(from).any(|it| it == to));
                tiles.swap(from.into(), to.into());
            }
            let swaps = match effect {
                Effect::Turn([a, b, c]) => [[a, b], [b, c]],
                Effect::Swaps(pairs) => pairs,
            };
            swaps.into_iter().for_each(|[one, other]| tiles.swap(one.into(), other.into()));
            assert!(word[0] == fork && tiles.is_sorted() && effect == effect.map(|cell| cell));
            counts[usize::from(matches!(effect, Effect::Swaps(_)))] += 1;
        }
    }
    assert!(counts[0] > 20 && counts[1] > 20, "{counts:?}");
}
