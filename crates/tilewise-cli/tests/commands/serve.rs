//! `tilewise serve`, over real connections. The page itself is tested in `web/`.

#![cfg(feature = "serve")]

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use crate::drawing::{file, numbered};
use crate::program::Sandbox;
use crate::program::transcript::covers;
use serde_json::{Value, json};
use tilewise::{Board, Goal};

struct Server {
    child: Child,
    port: u16,
    sandbox: Sandbox,
}

#[derive(Debug)]
struct Reply {
    code: u16,
    head: String,
    body: String,
}

impl Server {
    fn start(options: &[&str]) -> Self {
        Self::start_in_login("", options)
    }

    /// `connection` is what SSH says of a login from another machine.
    fn start_in_login(connection: &str, options: &[&str]) -> Self {
        let sandbox = Sandbox::new();
        let args = [&["serve", "--port", "0"], options].concat();
        let mut child = sandbox.command(&args).env("SSH_CONNECTION", connection).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("http://127.0.0.1:").and_then(|rest| rest.strip_suffix("/\n"));
        Self { child, port: port.expect(&line).parse().unwrap(), sandbox }
    }

    /// Sends `text`, in which PORT stands for the port.
    fn send(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream.write_all(text.replace("PORT", &self.port.to_string()).as_bytes()).unwrap();
        stream
    }

    fn get(&self, path: &str) -> TcpStream {
        self.send(&format!("GET {path} HTTP/1.1\r\n{HOST}\r\n"))
    }

    fn post(&self, route: &str, headers: &str, body: &str) -> TcpStream {
        let length = body.len();
        self.send(&format!(
            "POST /api/{route} HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
        ))
    }

    fn begin(&self, route: &str, request: &Value) -> TcpStream {
        self.post(route, &format!("{HOST}{JSON}"), &request.to_string())
    }

    fn ask(&self, route: &str, request: Value) -> (u16, Value) {
        let reply = reply(self.begin(route, &request));
        (reply.code, serde_json::from_str(&reply.body).unwrap())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn reply(mut stream: TcpStream) -> Reply {
    let mut text = String::new();
    // A server that refuses a request before its end may reset the connection after the reply.
    if let Err(error) = stream.read_to_string(&mut text) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
    let (head, body) = text.split_once("\r\n\r\n").expect(&text);
    Reply { code: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
}

const HOST: &str = "Host: 127.0.0.1:PORT\r\n";
const JSON: &str = "Content-Type: application/json\r\n";
const EASY: &str = "1 2 3/0 4 6/7 5 8";

/// An 80-move board for a method that takes hours over it, in no memory.
fn endless() -> Value {
    let board = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
    json!({ "board": board, "method": "ida", "heuristic": "misplaced" })
}

#[test]
fn every_file_of_the_page_is_served_and_may_load_nothing_from_elsewhere() {
    let server = Server::start(&[]);
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/page");
    let mut paths = vec![std::path::PathBuf::from(folder)];
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let name = path.to_str().unwrap()[folder.len()..].replace('\\', "/");
        let reply = reply(server.get(name.trim_end_matches("index.html")));
        assert_eq!(reply.body, std::fs::read_to_string(&path).unwrap(), "{name}");
        assert!(reply.head.contains("content-security-policy: default-src 'self';"));
    }
    assert_eq!(reply(server.get("/../Cargo.toml")).code, 404);
    assert_eq!(reply(server.get("/api/solve")).code, 405);
}

#[test]
fn boards_are_read_scrambled_and_solved() {
    let server = Server::start(&[]);
    let read = server.ask("board", json!({ "board": "1 2 3/0 8 4/7 6 5", "goal": "snail" }));
    let expected = json!({
        "status": "solvable", "width": 3, "height": 3, "tiles": [1, 2, 3, 0, 8, 4, 7, 6, 5],
        "goal": "snail", "goal_tiles": [1, 2, 3, 8, 0, 4, 7, 6, 5],
    });
    assert_eq!(read, (200, expected));

    let (_, scrambled) = server.ask("scramble", json!({ "size": "5x2", "goal": "blank-first" }));
    let tiles = serde_json::from_value(scrambled["tiles"].clone()).unwrap();
    let board = Board::new("5x2".parse().unwrap(), tiles).unwrap();
    assert_eq!(board.is_solvable(&Goal::BlankFirst), Ok(true));

    let (_, near) = server.ask("scramble", json!({ "size": "2x2", "distance": 6 }));
    assert_eq!(near["tiles"], json!([0, 3, 2, 1]));

    let (_, answer) = server.ask("solve", json!({ "board": EASY }));
    assert_eq!((&answer["moves"], &answer["optimal"]), (&json!("rdr"), &json!(true)));
}

#[test]
fn the_size_shapes_only_a_board_that_shows_no_shape() {
    let server = Server::start(&[]);
    for (board, size, width) in
        [("1 2 3 4 5 0", "2x3", 2), ("1/2/3/0", "1x4", 1), ("1 2 3 0", "4x1", 4), (EASY, "4x4", 3)]
    {
        let (_, read) = server.ask("board", json!({ "board": board, "size": size }));
        assert_eq!(read["width"], width, "{board}: {read}");
    }
}

#[test]
fn the_server_answers_as_the_command_line_does() {
    let server = Server::start(&[]);
    let solve = |board: &str, args: &[&str]| {
        server.sandbox.run(&[&["solve", "--json"], args].concat(), board).json().remove(0)
    };
    for (board, code) in [("1 2 3/4 5 6/8 7 0", 200), ("1 2 3/4 5 6/7 7 0", 400)] {
        let (read, expected) = (server.ask("board", json!({ "board": board })), solve(board, &[]));
        assert_eq!((read.0, &read.1["status"]), (code, &expected["status"]));
        // A player is not told about flags.
        let reason = expected["reason"].as_str().unwrap().replace("--goal snail", "the snail goal");
        let reason = reason.split("; if that is meant, write out a --goal").next();
        assert_eq!((read.1["reason"].as_str(), &read.1["code"]), (reason, &expected["code"]));
    }

    let board = "2 3 4/1 5 0/7 6 8";
    let request = json!({ "board": board, "method": "genetic", "preset": "classic", "seed": 3 });
    let (_, answer) = server.ask("solve", request);
    let expected = solve(board, &["--method", "genetic", "--preset", "classic", "--seed", "3"]);
    for field in ["status", "moves", "generations", "seed"] {
        assert_eq!(answer[field], expected[field], "{field}");
    }
    let curve = answer["curve"].as_array().unwrap();
    assert_eq!(curve.len() as u64, expected["generations"].as_u64().unwrap() + 1);
}

#[test]
fn bad_requests_are_refused_with_the_cause() {
    let server = Server::start(&[]);
    for (route, request, code, cause) in [
        ("scramble", json!({ "size": "17x2" }), 400, "up to 16 columns"),
        ("solve", json!({ "board": EASY, "method": "magic" }), 400, "unknown method"),
        ("solve", json!({ "board": EASY, "seed": 1 }), 400, "does not apply"),
        ("solve", json!({ "board": EASY, "goal": "1 2/3 0" }), 400, "2x2"),
        ("solve", json!({ "board": EASY, "time_limit": 9 }), 422, "unknown field"),
        ("steps", json!({ "board": EASY, "method": "genetic" }), 400, "does not apply"),
        ("evolve", json!({ "board": EASY, "seed": 1, "population": 1001 }), 400, "up to 1000"),
        (
            "generation",
            json!({ "board": EASY, "seed": 1, "generation": u64::MAX }),
            400,
            "ends before",
        ),
        (
            "generation",
            json!({ "board": EASY, "seed": 1, "generation": 0, "pair": 1 }),
            422,
            "unknown field",
        ),
        ("board", json!({ "board": " ".repeat(17 << 10) }), 413, "16 KiB"),
    ] {
        let (got, refusal) = server.ask(route, request);
        assert_eq!(got, code, "{refusal}");
        assert!(refusal["reason"].as_str().unwrap().contains(cause), "{refusal}");
    }
}

#[test]
fn a_head_is_answered_up_to_its_limits_and_no_further() {
    let server = Server::start(&[]);
    let start = format!("GET / HTTP/1.1\r\n{HOST}").replace("PORT", &server.port.to_string());
    let cookie = |bytes: usize, end: &str| {
        let filling = "a".repeat(bytes - start.len() - "Cookie: ".len() - end.len());
        reply(server.send(&format!("{start}Cookie: {filling}{end}"))).code
    };
    assert_eq!(cookie(64 << 10, "\r\n\r\n"), 200);
    assert_eq!(cookie((64 << 10) + 1, "\r\n\r\n"), 431);
    assert_eq!(cookie(100 << 10, "\r\n\r\n"), 431);
    assert_eq!(cookie(64 << 10, ""), 431);
    let fields = |count: usize| {
        reply(server.send(&format!("{start}{}\r\n", "A: b\r\n".repeat(count - 1)))).code
    };
    assert_eq!((fields(100), fields(101)), (200, 431));
}

#[test]
fn only_this_machine_and_this_page_are_answered() {
    let server = Server::start(&[]);
    let body = json!({ "board": EASY }).to_string();
    for (headers, code) in [
        ("Host: 127.0.0.1:PORT\r\nOrigin: http://127.0.0.1:PORT", 200),
        ("Host: LocalHost:PORT\r\nOrigin: http://localhost:PORT", 200),
        ("Host: example.test:PORT\r\nOrigin: http://example.test:PORT", 403),
        ("Host: localhost.example.test:PORT", 403),
        ("Host: localhost", 403),
        ("Host: localhost:PORT\r\nHost: example.test", 403),
        ("Accept: */*", 403),
        ("Host: localhost:PORT\r\nOrigin: http://example.test", 403),
        ("Host: localhost:PORT\r\nOrigin: http://localhost:1", 403),
        ("Host: localhost:PORT\r\nOrigin: null", 403),
    ] {
        let reply = reply(server.post("board", &format!("{headers}\r\n{JSON}"), &body));
        assert_eq!(reply.code, code, "{headers}");
    }
    assert_eq!(reply(server.send("GET / HTTP/1.1\r\nHost: example.test\r\n\r\n")).code, 403);
    let form = format!("{HOST}Content-Type: text/plain\r\n");
    assert_eq!(reply(server.post("board", &form, &body)).code, 415);
}

#[test]
fn a_search_ends_at_the_time_limit() {
    let (code, answer) = Server::start(&["--time-limit", "50ms"]).ask("solve", endless());
    assert_eq!((code, &answer["status"]), (200, &json!("stopped")));
    assert_eq!(answer["reason"], "the time limit of 50ms was reached");
    assert_eq!(answer["code"], "time-limit");
}

/// Each of these moves leaves the plan on a board whose proof takes seconds.
fn long_game() -> Value {
    let board = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
    json!({ "board": board, "metric": "multi", "moves": "rrdlluddrrulul".repeat(500) })
}

#[test]
fn a_request_of_many_moves_has_one_time_limit() {
    let (server, mut game) = (Server::start(&["--time-limit", "200ms"]), long_game());
    let (code, analysis) = server.ask("analyse", game.clone());
    assert_eq!((code, &analysis["code"]), (200, &json!("time-limit")));
    let plan = server.ask("coach", json!({ "board": game["board"] })).1["plan"].clone();
    for plan in [Value::Null, plan] {
        game["plan"] = plan;
        let (code, standing) = server.ask("coach", game.clone());
        assert_eq!((code, standing["played"].as_array().map(Vec::len)), (200, Some(7000)));
        let rest = json!({ "board": standing["board"], "plan": standing["plan"], "moves": standing["plan"] });
        assert_eq!(server.ask("coach", rest).1["board"], "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0");
    }
}

#[test]
fn no_route_works_on_for_a_client_that_has_left() {
    let server = Server::start(&["--time-limit", "1h", "--threads", "1"]);
    let far = json!({ "size": "8x8", "distance": 300 });
    for (route, request) in [("coach", long_game()), ("analyse", long_game()), ("scramble", far)] {
        let clients = [(); 2].map(|()| server.begin(route, &request));
        std::thread::sleep(Duration::from_millis(200));
        drop(clients);
        let is_free = || server.ask("solve", json!({ "board": EASY })).0 == 200;
        assert!((0..10).any(|_| is_free()), "{route}");
    }
}

#[test]
fn a_third_search_is_refused_until_a_client_goes_away() {
    let server = Server::start(&["--time-limit", "1h", "--threads", "1"]);
    let clients = [(); 2].map(|()| server.begin("solve", &endless()));
    let comes = |code| (0..20).any(|_| server.ask("solve", json!({ "board": EASY })).0 == code);
    assert!(comes(429));
    assert_eq!(server.ask("board", json!({ "board": EASY })).0, 200);
    drop(clients);
    assert!(comes(200));
}

#[test]
fn clients_that_stall_are_dropped_and_make_room_for_the_next() {
    let server = Server::start(&[]);
    let no_body =
        server.send(&format!("POST /api/board HTTP/1.1\r\n{HOST}{JSON}Content-Length: 9\r\n\r\n"));
    let mut silent: Vec<TcpStream> = (0..63).map(|_| server.send("")).collect();
    assert_eq!(reply(server.get("/")).code, 200);
    // That answer had to wait until the first of the others had lost its place.
    let ended = |stream: &TcpStream| {
        stream.set_nonblocking(true).unwrap();
        let ended = stream.peek(&mut [0]).is_ok();
        stream.set_nonblocking(false).unwrap();
        ended
    };
    assert!(silent.iter().chain([&no_body]).any(ended));
    assert_eq!(reply(no_body).code, 408);
    for stream in &mut silent {
        stream.read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
fn a_port_that_is_taken_is_an_error() {
    let server = Server::start(&[]);
    let ran = server.sandbox.run(&["serve", "--port", &server.port.to_string()], "");
    assert_eq!(ran.code, 4);
    assert!(ran.err.contains(&format!("cannot listen on port {}", server.port)), "{ran:?}");
}

/// The record of the routes. Programs rely on every field here: add what is new, and change one
/// only with an upgrade step in the changelog.
#[test]
fn routes_keep_their_fields() {
    let position = |status| {
        json!({
            "status": status, "width": 3, "height": 2, "tiles": ["#"],
            "goal": "blank-first", "goal_tiles": [0, 1, 2, 3, 4, 5],
        })
    };
    let goal = "blank-first";
    let solve = json!({
        "board": "102345", "size": "3x2", "goal": goal, "method": "astar", "heuristic": "misplaced",
    });
    let solved = json!({
        "status": "solved", "moves": "l", "length": 1, "optimal": true, "lower_bound": 1,
        "method": "astar", "generated": "#", "expanded": "#", "most_held": "#", "depth": 1,
        "seconds": "#",
    });
    let evolve = json!({ "board": "867254301", "method": "genetic", "preset": "tuned", "seed": 1 });
    let point = json!({ "generation": 0, "best_fitness": "#", "mean_fitness": "#" });
    let board = |text| json!({ "board": text, "size": "3x2", "goal": goal });
    let pieces = json!({
        "labels": ["A", "=", "C", "0", "D", "E"], "goal_labels": ["?", "=", "C", "D", "E", "0"],
        "groups": ["#"], "goal_groups": ["#"],
    });
    let easy = "1 2 3/0 4 6/7 5 8";
    let analysed = json!({ "distance": 3, "best_moves": "r", "count": 1, "mistakes": [2] });
    let coached = json!({
        "board": "0 2 3/1 4 6/7 5 8", "size": "3x3", "goal": "standard", "plan": "drdr",
        "played": ["u"], "hint": "d", "moves_left": 4, "optimal": true,
    });
    let played = |moves| json!({ "board": "102345", "size": "3x2", "goal": goal, "metric": "multi", "moves": moves });
    let reviewed = json!({
        "status": "solved", "better_moves": ["l"], "losses": [1], "lower_bound": 1,
        "generated": "#", "expanded": "#", "seconds": "#",
    });
    let stepped = json!({
        "moves": "l", "omitted": 0, "goal": 2, "ending": "*",
        "nodes": [{
            "parent": null, "move": null, "board": "1 0 2/3 4 5", "g": 0, "h": "#", "f": "#",
            "fate": "root", "known": null, "outcome": "",
        }],
        "steps": [{
            "node": 0, "why": "*", "tied": 0, "bound": null, "generated": [1, 4], "open": [2],
            "waiting": 3,
        }],
    });
    let run = json!({
        "board": "867254301", "seed": 1, "population": 8, "elite": 2, "crossover_rate": 1,
        "mutation_rate": 0, "selection": "roulette",
    });
    let mut first = run.clone();
    first["generation"] = 0.into();
    let bred = json!({
        "individuals": [{
            "genome": "*", "moves": "*", "skipped": ["#"], "fitness": "#", "best_after": "#",
            "solves": false,
        }],
        "elite": ["#"],
        "pairs": [{
            "parents": [{ "index": "#", "share_left": "#", "entrants": null }], "swapped": ["#"],
            "children": [{ "runs": 0, "flipped": [], "index": 2 }],
        }],
    });
    let server = Server::start(&[]);
    for (route, request, code, recorded) in [
        ("board", board("102345"), 200, position("solvable")),
        ("board", board("102354"), 200, position("unsolvable")),
        ("board", board("102354"), 200, json!({ "reason": "*" })),
        ("board", board("102344"), 400, json!({ "status": "invalid", "reason": "*" })),
        ("board", json!({ "board": "1 1 2 3 4 5 6 7 0 8" }), 400, json!({ "status": "invalid" })),
        (
            "scramble",
            json!({ "size": "3x2", "goal": goal, "distance": 5 }),
            200,
            position("solvable"),
        ),
        ("steps", solve.clone(), 200, stepped),
        ("evolve", run, 200, json!({ "seed": 1, "generations": "#", "curve": [point] })),
        ("generation", first, 200, bred),
        ("solve", solve, 200, solved),
        ("solve", evolve, 200, json!({ "seed": 1, "generations": "#", "curve": [point] })),
        ("board", json!({ "board": "A = C/_ D E", "goal": "? = C/D E _" }), 200, pieces),
        ("solve", json!({ "board": "1 2 3/0 4 5", "metric": "multi" }), 200, json!({ "cost": 1 })),
        ("analyse", json!({ "board": easy, "metric": "single", "moves": "rr" }), 200, analysed),
        ("coach", json!({ "board": easy, "plan": "rdr", "moves": "u" }), 200, coached),
        ("nothing", json!({}), 404, json!({ "status": "refused", "reason": "*" })),
        ("nothing", json!({}), 404, json!({ "code": "refused" })),
        ("board", board("102354"), 200, json!({ "code": "parity" })),
        ("solve", board("102354"), 200, json!({ "status": "unsolvable", "code": "parity" })),
        ("board", board("102344"), 400, json!({ "code": "repeated-tile" })),
        ("scramble", json!({ "size": "17x2" }), 400, json!({ "code": "too-large" })),
        ("analyse", played("r"), 200, reviewed),
        ("coach", played("l"), 200, json!({ "hint": null, "moves_left": 0 })),
    ] {
        let found = server.ask(route, request);
        assert!(found.0 == code && covers(&found.1, &recorded), "{route}: {found:?}");
    }
}

#[test]
fn an_image_is_scanned_unless_the_server_is_on_another_machine() {
    let png = |board| file(numbered(board), image::ImageFormat::Png);
    let scan = |server: &Server, preface: Value, files: &[u8]| {
        let line = format!("{preface}\n");
        let mut stream = server.send(&format!(
            "POST /api/scan HTTP/1.1\r\n{HOST}Content-Type: application/octet-stream\r\n\
             Content-Length: {}\r\n\r\n{line}",
            line.len() + files.len()
        ));
        stream.write_all(files).unwrap();
        let reply = reply(stream);
        (reply.code, serde_json::from_str::<Value>(&reply.body).unwrap())
    };
    let server = Server::start(&[]);
    assert_eq!(reply(server.get("/api/scan")).code, 200);
    let (code, found) = scan(&server, json!({ "size": "3x3" }), &png(EASY));
    let expected = json!({ "status": "read", "board": EASY, "homes": [1, 2, 3, 9, 4, 6, 7, 5, 8] });
    assert!(code == 200 && covers(&found, &expected), "{found}");
    let (goal, original) = ("1 2 3/4 0 6/7 5 8", png("1 2 3/4 0 6/7 5 8"));
    let preface = json!({ "original_bytes": original.len() });
    assert_eq!(scan(&server, preface, &[png(EASY), original].concat()).1["goal"], goal);
    for preface in [json!({ "original_bytes": 9 }), json!({ "other": 1 }), json!([]), json!({})] {
        assert_eq!(scan(&server, preface, b"1").0, 400);
    }
    assert_eq!(server.ask("scan", json!({})).0, 415);

    let remote = Server::start_in_login("a connection", &[]);
    assert_eq!(reply(remote.get("/api/scan")).code, 403);
    assert_eq!(scan(&remote, json!({}), b"").0, 403);
}
