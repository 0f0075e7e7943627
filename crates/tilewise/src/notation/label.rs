//! Words that say what a board is for, or that the text is in a format which is not read.

use std::sync::LazyLock;

use super::pieces::{are_pieces, cells, has_wall, spread};
use super::row::{Role, Row};
use super::scan::Scanner;
use super::token::mark;
use crate::{Failure, Goal};

/// A label is made of these words, in any letter case, with or without spaces between them.
const WORDS: [(Role, &str); 9] = [
    (Role::Start, "start starting initial init begin beginning source src from original current"),
    (
        Role::Start,
        "scrambled shuffled before inicial 初始 起始 开始 開始 初态 初態 初期 起点 原始 当前 當前",
    ),
    (Role::Goal, "goal target desired destination finalstate endstate finalboard endboard"),
    (Role::Goal, "目标 目標 目的 终止 終止 最终 最終 结束 結束 终态 終態 终点 末态"),
    (Role::End, "final end ending finish solved dest dst to after expected winning objective"),
    (Role::Board, "board state puzzle finalpuzzle grid matrix config configuration position"),
    (Role::Board, "layout problem given estado"),
    (Role::Board, "tile tiles node arrangement pattern array list input the of is my enter please"),
    (Role::Board, "状态 狀態 状態 棋盘 棋盤 布局 局面 矩阵 矩陣 节点 節點 八数码 的 是 请 输入"),
];

/// The words that mean a start or a goal among any others too.
const MENTIONS: [(Role, [&str; 4]); 2] = [
    (Role::Start, ["start", "init", "初始", "起始"]),
    (Role::Goal, ["goal", "target", "目标", "目標"]),
];

/// A phrase that gives another format away, and the name of that format.
const OTHER_FORMATS: [(&str, &str); 2] = [
    ("(define", "a PDDL file"),
    ("starting positions for each tile", "a list of each tile's position"),
];

/// The role that `name` gives, if it has only the words of a label.
pub(super) fn role(name: &str) -> Role {
    static EACH: LazyLock<Vec<(Role, &str)>> = LazyLock::new(|| {
        WORDS.iter().flat_map(|&(role, words)| words.split(' ').map(move |it| (role, it))).collect()
    });
    let letters = name.chars().filter(|it| it.is_alphabetic()).take(100);
    let letters = letters.collect::<String>().to_lowercase().replace('ﬁ', "fi");
    let (mut rest, mut role) = (&letters[..], Role::Unlabelled);
    while let Some(first) = rest.bytes().next() {
        let words = EACH.iter().filter(|(_, it)| it.as_bytes()[0] == first && rest.starts_with(it));
        let Some(&(next, word)) = words.max_by_key(|(_, word)| word.len()) else {
            // A short suffix, as in `goal_arr`, changes nothing. A plural is a title.
            let is_suffix = matches!(role, Role::Start | Role::Goal) && rest.len() < 4;
            let is_plural = rest == "s" && letters.is_ascii();
            return if is_suffix && !is_plural { role } else { Role::Unlabelled };
        };
        rest = &rest[word.len()..];
        role = match (role, next) {
            (Role::Start, Role::Goal | Role::End) => Role::Sides { goal_left: false },
            (Role::Goal | Role::End, Role::Start) => Role::Sides { goal_left: true },
            (Role::Unlabelled | Role::Board, _) | (Role::End, Role::Goal) => next,
            _ => role,
        };
    }
    role
}

/// Scans `row`, whose label gives it a role and no tokens. Until a text `has_start`, a word that
/// may as well name a line of a table is only a hint. With `pieces`, letters may be a board.
pub(super) fn scan(row: &mut Row, has_start: bool, pieces: bool) -> Scanner {
    let line = &row.text[..row.text.floor_char_boundary(200)];
    let forms = [
        // `int goal[3][3] =`, `let goal: [u8; 9] =`, `goal {`, `goal([`
        || {
            regex!(
                r"^[^=#/\d]*?([A-Za-z_]\w*)(?:\[\w*\])*\s*(?:(?::\s*[\[\]\d(&]*[A-Za-z_][a-z\d][^=]*|:)?=|\{|\(\[)"
            )
        },
        // `Start:   Goal:`
        || regex!(r"^([^\d#/]+):\s*$"),
        // `Goal state 2 (3x3):`, `**Goal:**`, `--- Goal ---`
        || {
            regex!(
                r"^(?:\d+[.)-])?([^:=#/(\d]+\d{0,3}[^:=#/(\d]*)(?:\((?:\D*\d){0,7}\D*\)\W*?)?(?:[:=]\**|#|$)"
            )
        },
        // `goal 1 2 3`, `goal,1,2,3`
        || regex!(r"^((?:[A-Za-z]{2,}|[^\x00-\x7f]|[ _\x22])+)[,;|\t]?"),
    ];
    // A board, or a table of them, is not held up by the patterns.
    let mut words = line.trim_matches(|it| it < 'A').split(|it: char| !it.is_alphabetic());
    let has_word = words.any(|word| word.len() > 1 && role(word) > Role::Unlabelled);
    let found = forms.iter().filter(|_| has_word).filter_map(|form| form().captures(line));
    let labels = found.map(|it| (role(&it[1]), it[0].trim_end_matches('#').len()));
    let (role, end) = labels.rev().max_by_key(|it| it.0.min(Role::Start)).unwrap_or_default();
    let scanner = Scanner::start(row, if role > Role::Board { end } else { 0 });
    let is_pieces = |cells: Row| {
        cells.width() > 1 && are_pieces(&cells.tokens)
            || cells.text[end..].contains(['0', '_', '?']) && spread(&cells).is_some()
    };
    let is_meant = match &row.tokens[..] {
        _ if role <= Role::Board => true,
        // Not a table's header, such as `state,target`.
        [] => role > Role::End || !regex!(r"\w[,;|\t]+\s*\w").is_match(&row.text[..end]),
        _ if pieces
            && role <= Role::End
            && (row.is_prose() || has_wall(row))
            && is_pieces(cells(row)) =>
        {
            true
        }
        // Nor `Goal: 31`, `Goal: snail` or `Start: 10:15`.
        _ if role > Role::End || row.is_prose() => false,
        [only] => only.len() > 3 || scanner.depth > 0,
        [.., last] => !last.follows(mark::COLON) || last.len() > 2,
    };
    let is_field = row.text[..end].ends_with([',', ';', '|', '\t']) && !row.tokens.is_empty();
    let has_columns = row.width() > 9 || row.width() > 1 && row.tokens[0].len() > 8;
    let is_name = !has_start
        && match role {
            Role::End => is_field || has_columns && !row.holds_each_tile(),
            _ => is_field && role == Role::Goal,
        };
    let scanner = if is_meant && !is_name { scanner } else { Scanner::start(row, 0) };
    match (is_meant, is_name) {
        (true, false) if role > Role::Board => row.role = role,
        (true, false) => (row.role, row.hint) = (role, hint(row)),
        (true, true) => row.hint = role,
        (false, _) => {}
    }
    scanner
}

/// The place and the role of a second label before a board, as in `start=[...], goal=[...]`.
pub(super) fn second(row: &Row) -> Option<(usize, Role)> {
    let is_board =
        |at: usize| row.width() > at + 3 || row.tokens[at].len() > 3 && row.tokens[at].is_cell();
    let places = (1..row.width().saturating_sub(1)).take_while(|_| row.is_break());
    let mut roles = places.map(|at| (at, role(row.text_of(&row.tokens[at]))));
    roles.find(|&(at, role)| (Role::Start..=Role::End).contains(&role) && is_board(at + 1))
}

/// The goal of a `row` like `Goal: snail`.
pub(super) fn named_goal(row: &Row) -> Option<Goal> {
    let (name, is_labelled) = match &row.tokens[..] {
        [label, name] => (name, role(row.text_of(label)) == Role::Goal),
        tokens => (tokens.first().filter(|_| tokens.len() == 1)?, row.role == Role::Goal),
    };
    is_labelled.then(|| goal_of_name(row.text_of(name)))?
}

/// The goal that has this `name`, in any letter case.
pub fn goal_of_name(name: &str) -> Option<Goal> {
    Goal::NAMED.into_iter().find(|goal| goal.to_string().eq_ignore_ascii_case(name.trim()))
}

/// The role that `row` suggests by a comment like `# Goal`, or a phrase like `Type your goal:`.
pub(super) fn hint(row: &Row) -> Role {
    let line = &row.text[..row.text.floor_char_boundary(200)];
    let tail = line.rsplit_once(char::is_numeric).map_or("", |(_, tail)| tail);
    let (text, comment) = line.split_once('#').or(line.split_once("//")).unwrap_or((line, tail));
    // A comment, like words after a board, may say anything, so it must be a label and no more.
    let named = role(comment);
    if matches!(named, Role::Start | Role::Goal) && comment.matches(char::is_numeric).count() < 4 {
        return named;
    }
    let text = text.trim_matches(|it: char| !it.is_alphanumeric());
    // The number of an exercise, as in `Q1. Initial state`, ends no phrase.
    let is_number = |it: &str| it.len() < 4 && it.ends_with(char::is_numeric);
    let text = text.split_once(". ").filter(|it| is_number(it.0)).map_or(text, |it| it.1);
    let phrase = text.split(char::is_numeric).next().unwrap_or_default().to_lowercase();
    let mut found = MENTIONS.iter().filter(|(_, words)| words.iter().any(|it| phrase.contains(it)));
    let only = found.next().filter(|_| found.next().is_none());
    // Not `Goal: snail`, nor a table's header.
    let is_label = || !row.is_prose() || !text.contains(':') && !row.is_delimited();
    let is_measure =
        || regex!(r"(from|to|near)[ _](the )?(goal|target)|distance").is_match(&phrase);
    only.filter(|_| is_label() && !is_measure()).map_or(Role::Unlabelled, |it| it.0)
}

/// The refusal of a text in which `line` gives another format away.
pub(super) fn other_format(line: &str) -> Option<Failure> {
    let (_, name) = OTHER_FORMATS.iter().find(|(phrase, _)| {
        line.trim_start().get(..phrase.len()).is_some_and(|it| it.eq_ignore_ascii_case(phrase))
    })?;
    Some(failure!(OtherFormat, "this is {name}, which is not read: write the tiles row by row"))
}
