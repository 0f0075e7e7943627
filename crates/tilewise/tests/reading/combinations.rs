//! Random boards in random combinations of the supported forms are read back. With one tile
//! replaced, a board is refused and never taken for another.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use tilewise::{Board, Goal, Reader, Reading, Scrambler, Size};

type Cells = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Grid,
    Bordered,
    Slashes,
    Flat,
    Digits,
    Groups,
    Array,
    Numpy,
    Indented,
    /// Under a size line, in which `W`, `H` and `T` are the columns, the rows and the tiles.
    SizedGrid(&'static str),
    SizedColumn,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pairing {
    None,
    InTwos,
    /// The labels of a start and a goal.
    StartFirst(&'static str, &'static str),
    GoalFirst(&'static str, &'static str),
    Arrow,
    Header,
    Json,
}

fn lines(cells: &Cells, separator: &str) -> Vec<String> {
    cells.iter().map(|row| row.join(separator)).collect()
}

fn write(cells: &Cells, layout: Layout, separator: &str) -> String {
    let (width, height) = (cells[0].len(), cells.len());
    match layout {
        Layout::Grid => lines(cells, separator).join("\n"),
        Layout::Bordered => format!("| {} |", lines(cells, " | ").join(" |\n+---+\n| ")),
        Layout::Slashes => lines(cells, separator).join("/"),
        Layout::Flat => lines(cells, separator).join(separator),
        Layout::Digits => lines(cells, "").concat(),
        Layout::Groups => lines(cells, "").join(separator),
        Layout::Array => format!("[[{}]]", lines(cells, ", ").join("], [")),
        Layout::Numpy => format!("[[{}]]", lines(cells, " ").join("]\n [")),
        Layout::Indented => json(cells),
        Layout::SizedGrid(line) => {
            let line = line.replace('W', &width.to_string()).replace('H', &height.to_string());
            let line = line.replace('T', &(width * height - 1).to_string());
            format!("{line}\n{}", write(cells, Layout::Grid, separator))
        }
        Layout::SizedColumn => format!("{width}\n{}", lines(cells, "\n").join("\n")),
    }
}

fn json(cells: &Cells) -> String {
    let value =
        |cell: &String| cell.parse::<u32>().map_or_else(|_| cell.as_str().into(), Into::into);
    let rows: Vec<Vec<serde_json::Value>> =
        cells.iter().map(|row| row.iter().map(value).collect()).collect();
    serde_json::to_string_pretty(&rows).unwrap()
}

/// The text of these starts and goals, which take turns.
fn text(boards: &[Cells], pairing: Pairing, layout: Layout, separator: &str) -> String {
    let write_pair = |pair: &[Cells]| {
        let [start, goal] = [0, 1].map(|index| write(&pair[index], layout, separator));
        let beside = |arrow: &str| {
            let rows = lines(&pair[0], " ").into_iter().zip(lines(&pair[1], " ")).enumerate();
            let gutter = |index| if index == pair[0].len() / 2 { arrow } else { "  " };
            String::from_iter(
                rows.map(|(at, (left, right))| format!("{left}  {}  {right}\n", gutter(at))),
            )
        };
        match pairing {
            Pairing::None | Pairing::InTwos => format!("{start}\n\n{goal}\n"),
            Pairing::StartFirst(first, second) => format!("{first}\n{start}\n{second}\n{goal}\n"),
            Pairing::GoalFirst(first, second) => format!("{second}\n{goal}\n\n{first}\n{start}\n"),
            Pairing::Arrow => beside("->"),
            Pairing::Header => format!("Start    Goal\n{}", beside("  ")),
            Pairing::Json => format!(
                "{{\n\"goal\": {},\n\"n\": 3,\n\"start\": {}\n}}",
                json(&pair[1]),
                json(&pair[0])
            ),
        }
    };
    boards.chunks(2).map(write_pair).collect::<Vec<_>>().join("\n")
}

fn layouts() -> impl Strategy<Value = Layout> {
    use Layout::*;
    let plain =
        [Grid, Bordered, Slashes, Flat, Digits, Groups, Array, Numpy, Indented, SizedColumn];
    select([&plain[..], &["WxH", "H x W", "H W", "W,H", "T"].map(SizedGrid)].concat())
}

fn pairings() -> impl Strategy<Value = Pairing> {
    use Pairing::*;
    let labels =
        [("Start:", "Goal:"), ("initial state", "target state"), ("初始状态：", "目标状态：")];
    let labelled = labels.map(|(start, goal)| [StartFirst(start, goal), GoalFirst(start, goal)]);
    select([&[None, None, None, InTwos, Arrow, Header, Json][..], labelled.as_flattened()].concat())
}

proptest! {
    #![proptest_config(crate::seeded(6000, 14))]

    #[test]
    fn boards_are_read_back_and_a_typo_is_never_another_board(
        (width, height, seed) in (3..6usize, 2..6usize, any::<u64>()),
        (layout, pairing, by_columns) in (layouts(), pairings(), any::<bool>()),
        separator in select(&[" ", "  ", ",", ", ", "\t", "，"][..]),
        blank in select(&["0", "x", "_", "b", "E", "None", "null", "blank", "highest"][..]),
        (title, line_end) in (select(&["", "Some boards\n", "# saved\n"][..]), select(&["\n", "\r\n"][..])),
        (victim, place, other) in (0..4usize, any::<Index>(), any::<Index>()),
        word in proptest::option::of(select(&["q", "oops", "seven", "?"][..])),
    ) {
        let is_compact = matches!(layout, Layout::Digits | Layout::Groups);
        let (width, height) = match layout {
            _ if is_compact => (3, 3),
            Layout::Flat | Layout::SizedColumn => (width, width),
            _ => (width, height),
        };
        let highest = (width * height).to_string();
        let blank = match blank {
            "highest" => &highest,
            _ if is_compact && blank.len() > 1 => "0",
            _ => blank,
        };
        let scrambler = Scrambler::new(Size::new(width, height).unwrap(), &Goal::Standard, Some(seed));
        let boards: Vec<Board> = scrambler.unwrap().take(4).collect();
        let cell = |tile: u32| if tile == 0 { blank.to_owned() } else { tile.to_string() };
        // A text by columns shows each column as a row, so only a square keeps its size line.
        let by_columns = by_columns && width == height;
        let index = |row, column| if by_columns { column * width + row } else { row * width + column };
        let row = |board: &Board, row| (0..width).map(|it| cell(board.tiles()[index(row, it)])).collect();
        let mut cells: Vec<Cells> = boards.iter().map(|it| (0..height).map(|at| row(it, at)).collect()).collect();

        let ways = [(pairing == Pairing::InTwos, Reading::Pairs), (by_columns, Reading::Columns)];
        let ways: Vec<_> = ways.into_iter().filter(|way| way.0).map(|way| way.1).collect();
        let read = |cells: &[Cells]| {
            let text = (title.to_owned() + &text(cells, pairing, layout, separator)).replace('\n', line_end);
            let reader = Reader::new(text.as_bytes()).join_goals(None).read(&ways, None);
            (Vec::from_iter(reader.map(|it| it.board.ok().map(|board| (board, it.goal)))), text)
        };
        let mut expected: Vec<_> = match pairing {
            Pairing::None => boards.iter().map(|board| Some((board.clone(), None))).collect(),
            _ => boards.chunks(2).map(|it| Some((it[0].clone(), Some(it[1].clone().into())))).collect(),
        };
        let (found, text) = read(&cells);
        prop_assert!(found == expected, "{}", text);

        let place = place.index(width * height);
        let typo = word.map_or_else(|| (1 + other.index(width * height - 1)).to_string(), String::from);
        let cell = &mut cells[victim][place / width][place % width];
        *cell = if *cell == typo { "q".into() } else { typo };
        expected.remove(if pairing == Pairing::None { victim } else { victim / 2 });
        let (found, text) = read(&cells);
        prop_assert!(found.contains(&None), "{}", text);
        prop_assert!(found.into_iter().filter(Option::is_some).eq(expected), "{}", text);
    }
}
