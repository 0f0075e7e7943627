//! The page's files, built into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

macro_rules! files {
    ($($kind:literal: $($name:literal)+,)+) => {
        &[$($((concat!("/", $name), $kind, include_str!(concat!("../../../page/", $name))),)+)+]
    };
}

const FILES: &[(&str, &str, &str)] = files! {
    "text/html; charset=utf-8": "index.html",
    "image/svg+xml": "icon.svg",
    "text/css; charset=utf-8": "page.css" "board.css" "blocks.css" "panels.css" "lessons.css",
    "text/javascript; charset=utf-8":
        "backend.js" "main.js" "start.js"
        "actions/entering.js" "actions/index.js" "actions/learning.js" "actions/mending.js"
        "actions/navigating.js" "actions/picturing.js" "actions/playing.js" "actions/posing.js"
        "actions/searching.js" "actions/settling.js" "actions/shifting.js" "actions/sketching.js"
        "board/board.js" "board/cells.js" "board/error.js" "board/goals.js" "board/grid.js"
        "browser/downloads.js" "browser/drawing.js" "browser/effects.js" "browser/history.js"
        "browser/image-input.js" "browser/input.js" "browser/storage.js"
        "lessons/breeding.js" "lessons/estimate.js" "lessons/expansion.js" "lessons/figures.js"
        "lessons/frame.js" "lessons/genetic.js" "lessons/nodes.js" "lessons/parity.js"
        "lessons/population.js" "lessons/search.js" "lessons/tree.js" "lessons/workings.js"
        "photo/check.js" "photo/crop.js" "photo/images.js" "photo/index.js" "photo/scanner.js"
        "state/address.js" "state/block-messages.js" "state/blocks.js" "state/goals.js"
        "state/layouts.js" "state/lesson-fields.js" "state/lesson.js"
        "state/message.js" "state/moves.js" "state/photo.js" "state/progress.js" "state/puzzle.js"
        "state/routes.js" "state/searches.js" "state/sketch.js" "state/start.js" "state/state.js"
        "state/text.js" "state/warp.js" "state/words.js"
        "view/blocks.js" "view/board.js" "view/comparison.js" "view/controls.js" "view/curve.js"
        "view/dom.js" "view/drag.js"
        "view/learn.js" "view/lesson.js" "view/page.js" "view/picture.js" "view/play.js"
        "view/settings.js" "view/solution.js" "view/solve.js",
};

pub fn routes() -> Router {
    FILES.iter().fold(Router::new(), |routes, &(path, kind, text)| {
        let path = path.trim_end_matches("index.html");
        routes.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    })
}
