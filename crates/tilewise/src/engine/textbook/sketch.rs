//! Records a search as a [`SearchTree`]. Where none was asked for, each of these does nothing.

use std::cell::RefCell;

use super::domain::{Cost, Domain};
use super::space::Space;
use crate::SearchTree;
use crate::runtime::{Origin, TreeNode};

/// The two ends of a bidirectional search share one.
pub(super) type Sketch = RefCell<SearchTree>;

/// A node's number in the sketch.
pub(super) type Drawn = usize;

impl<D: Domain> Space<'_, D> {
    pub fn sketch_root(&self, origin: Origin) -> Drawn {
        self.sketch_node(|| Some(origin), 0, D::estimate(&self.start), false)
    }

    #[inline]
    pub fn sketch_child(
        &self,
        parent: Drawn,
        step: D::Step,
        g: Cost,
        h: Cost,
        is_repeat: bool,
    ) -> Drawn {
        self.sketch_node(|| Some(Origin::Child(parent, D::as_move(step)?)), g, h, is_repeat)
    }

    #[inline]
    pub fn sketch_expansion(&self, node: Drawn) {
        if let Some(sketch) = self.search.sketch {
            sketch.borrow_mut().expand(node);
        }
    }

    #[inline]
    fn sketch_node(
        &self,
        origin: impl Fn() -> Option<Origin>,
        g: Cost,
        h: Cost,
        is_repeat: bool,
    ) -> Drawn {
        let Some((sketch, origin)) = self.search.sketch.and_then(|it| Some((it, origin()?))) else {
            return 0;
        };
        std::hint::cold_path();
        // Only an ordinary puzzle is recorded, and there g and h are numbers of moves.
        let f = self.search.recipe.weight.priority(g, h);
        let shown = |cost: Cost| (cost as f64 / D::UNIT as f64 * 1e6).round() / 1e6;
        let mut node = TreeNode::new(origin, (g / D::UNIT) as u32, shown(h), shown(f));
        node.is_repeat = is_repeat;
        sketch.borrow_mut().add(node)
    }
}
