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
    "text/css; charset=utf-8": "page.css" "board.css",
    "text/javascript; charset=utf-8":
        "address.js" "advice.js" "api.js" "arrange.js" "backend.js" "board.js" "compare.js" "crop.js"
        "curve.js" "elements.js" "game.js" "main.js" "picture.js" "plan.js" "player.js" "review.js"
        "setup.js" "warp.js" "words.js",
};

pub fn routes() -> Router {
    FILES.iter().fold(Router::new(), |routes, &(path, kind, text)| {
        let path = path.trim_end_matches("index.html");
        routes.route(path, get(async move || ([(header::CONTENT_TYPE, kind)], text)))
    })
}
