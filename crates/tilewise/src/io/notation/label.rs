//! Words that say what a board is for, or that the text is in a format which is not read.
//!
//! The lists are closed. Any other word is unknown, and `doubt` decides whether that matters.

use crate::runtime::Lazy;
use crate::{Failure, Goal};

/// What the words beside a board say of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Unlabelled,
    /// A word such as `puzzle`, which does not say whether it is a start or a goal.
    Board,
    Start,
    /// A word such as `solved`: a goal beside a labelled start, and elsewhere only a name.
    End,
    /// A phrase or a comment that speaks of a goal: that beside a start, and elsewhere a doubt.
    Mention,
    Goal,
    /// Two labels, over boards that stand side by side.
    Sides {
        goal_left: bool,
    },
}

impl Role {
    /// Whether it says for certain that the board is a start or a goal.
    pub fn is_sure(self) -> bool {
        matches!(self, Self::Start | Self::Goal)
    }
}

/// A label is made of these words, in any letter case, with or without spaces between them.
const WORDS: [(Role, &str); 10] = [
    (Role::Start, "start starting initial init begin beginning source src from original current"),
    (Role::Start, "scrambled shuffled before"),
    (Role::Start, "初始 起始 开始 開始 初态 初態 初期 起点 原始 当前 當前"),
    (Role::Goal, "goal target desired destination finalstate endstate finalboard endboard"),
    (Role::Goal, "目标 目標 目的 终止 終止 最终 最終 结束 結束 终态 終態 终点 末态"),
    (Role::End, "final end ending finish solved dest dst to after expected winning objective"),
    (Role::Board, "board state puzzle finalpuzzle grid matrix config configuration position"),
    (Role::Board, "layout problem given"),
    (Role::Board, "tile tiles node arrangement pattern array list input the of is my enter please"),
    (Role::Board, "状态 狀態 状態 棋盘 棋盤 布局 局面 矩阵 矩陣 节点 節點 八数码 的 是 请 输入"),
];

/// The role that `name` gives, if it has only the words of a label.
pub fn role(name: &str) -> Role {
    static EACH: Lazy<Vec<(Role, &str)>> = Lazy::new(|| {
        WORDS.iter().flat_map(|&(role, words)| words.split(' ').map(move |it| (role, it))).collect()
    });
    let letters = name.chars().filter(|it| it.is_alphabetic()).take(100);
    let letters = letters.collect::<String>().to_lowercase().replace('ﬁ', "fi");
    let (mut rest, mut role) = (&letters[..], Role::Unlabelled);
    while let Some(first) = rest.bytes().next() {
        let words = EACH.iter().filter(|(_, it)| it.as_bytes()[0] == first && rest.starts_with(it));
        let Some(&(next, word)) = words.max_by_key(|(_, word)| word.len()) else {
            // A short suffix, as in `goal_arr`, changes nothing. A plural is a title.
            return match rest {
                "s" if letters.is_ascii() => role.min(Role::Board),
                _ if rest == "s" || role.is_sure() && rest.len() < 4 => role,
                _ => Role::Unlabelled,
            };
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

/// The role that `text` gives the board after it: as a label, as a variable, or else as a phrase.
pub fn before(text: &str) -> Role {
    let text = &text[text.ceil_char_boundary(text.len().saturating_sub(200))..];
    if !text.contains(char::is_alphabetic) {
        return Role::Unlabelled;
    }
    // Of several fields, as in `size: 3, goal:`, only the last names the board.
    let fields = text.rsplit_once(',').filter(|it| it.0.contains(':') && it.1.contains(':'));
    let text = fields.map_or(text, |it| it.1);
    let plain = regex!(r"\([^()]*\)").replace_all(text, " ");
    let variable = regex!(r"([A-Za-z_]\w*)(?:\[\w*\])*\s*(?:(?::[^=]*)?=|\{|\(\[)");
    let variable = text.contains(['=', '{', '(']).then(|| variable.captures(text)).flatten();
    let names = variable.iter().map(|it| &it[1]).chain([&*plain]).chain(plain.rsplit(':'));
    let roles = Vec::from_iter(names.map(role));
    let is_field = text.trim_end_matches([' ', '"', '[', '(']).ends_with([',', ';', '|', '\t']);
    match roles.iter().find(|&&it| it > Role::Board) {
        // It may as well be the name of a row in a table.
        Some(Role::Goal) if is_field && !text.contains(':') => Role::End,
        Some(&role) => role,
        None => roles.into_iter().fold(mention(text), Role::max),
    }
}

/// The role that a phrase like `Type your goal:` suggests.
fn mention(text: &str) -> Role {
    let start = regex!(r"(^|[^a-zA-Z])(?i:start|init)|Start|Init|初始|起始").find(text);
    let goal = regex!(r"(?i)(goal|target)($|[^s]|s[a-z])|目标|目標").find(text);
    let is_measure =
        || regex!(r"(?i)(from|to|near)[ _](the )?(goal|target)|distance").is_match(text);
    match (start, goal) {
        (None, None) => Role::Unlabelled,
        _ if is_measure() => Role::Unlabelled,
        (Some(start), Some(goal)) => Role::Sides { goal_left: goal.start() < start.start() },
        (Some(_), None) => Role::Start,
        (None, Some(_)) => Role::Mention,
    }
}

/// The role that a comment or words after a board give it. These may say anything, so they must be
/// a label and no more.
pub fn remark(text: &str) -> Role {
    match role(text) {
        _ if text.matches(char::is_numeric).count() > 3 => Role::Unlabelled,
        Role::Start => Role::Start,
        Role::Goal => Role::Mention,
        _ => Role::Unlabelled,
    }
}

/// The role of a table's header: `Sides` if it has a column of starts and one of goals.
pub fn header(text: &str) -> Role {
    let roles = Vec::from_iter(text.split(['\t', ';', ',', '|']).take(100).map(role));
    let column = |role| roles.iter().position(|&it| it == role);
    let start = column(Role::Start).or(column(Role::Board));
    let goal = column(Role::Goal).or(column(Role::Start).and(column(Role::End)));
    let sides = |(start, goal)| Role::Sides { goal_left: goal < start };
    start.zip(goal).map_or(Role::Unlabelled, sides)
}

impl Goal {
    /// The goal that has this `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|goal| goal.to_string().eq_ignore_ascii_case(name.trim()))
    }
}

/// How a line of each format starts, and the format's name.
const OTHER_FORMATS: [(&str, &str); 2] = [
    ("(define", "a PDDL file"),
    ("starting positions for each tile", "a list of each tile's position"),
];

/// The refusal of a text in which `line` gives another format away.
pub fn other_format(line: &str) -> Option<Failure> {
    let starts = |it: &str| {
        line.trim_start().get(..it.len()).is_some_and(|head| head.eq_ignore_ascii_case(it))
    };
    let (_, name) = OTHER_FORMATS.into_iter().find(|(start, _)| starts(start))?;
    Some(failure!(OtherFormat, "this is {name}, which is not read: write the tiles row by row"))
}
