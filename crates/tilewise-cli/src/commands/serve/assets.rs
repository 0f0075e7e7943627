//! The page's files, built into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;

const SCRIPT: &str = "text/javascript; charset=utf-8";

const FILES: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("page/index.html")),
    ("/icon.svg", "image/svg+xml", include_str!("page/icon.svg")),
    ("/page.css", "text/css; charset=utf-8", include_str!("page/page.css")),
    ("/board.css", "text/css; charset=utf-8", include_str!("page/board.css")),
    ("/address.js", SCRIPT, include_str!("page/address.js")),
    ("/api.js", SCRIPT, include_str!("page/api.js")),
    ("/board.js", SCRIPT, include_str!("page/board.js")),
    ("/compare.js", SCRIPT, include_str!("page/compare.js")),
    ("/curve.js", SCRIPT, include_str!("page/curve.js")),
    ("/elements.js", SCRIPT, include_str!("page/elements.js")),
    ("/game.js", SCRIPT, include_str!("page/game.js")),
    ("/main.js", SCRIPT, include_str!("page/main.js")),
    ("/player.js", SCRIPT, include_str!("page/player.js")),
    ("/setup.js", SCRIPT, include_str!("page/setup.js")),
    ("/words.js", SCRIPT, include_str!("page/words.js")),
];

pub fn routes() -> Router {
    FILES.iter().fold(Router::new(), |routes, &(path, kind, text)| {
        routes.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    })
}
