//! The tuned genetic method against published shortest lengths.

/// The lengths found for the first boards of a benchmark file, over their shortest lengths.
fn ratio(file: &str, count: usize, goal: &str) -> f64 {
    let text = std::fs::read_to_string(crate::program::shared(file)).unwrap();
    let rows: Vec<Vec<_>> = text.lines().take(count).map(|row| row.split('\t').collect()).collect();
    let boards: String = rows.iter().map(|row| format!("{}\n", row[0])).collect();
    let command = ["solve", "--method", "genetic", "--seed", "1", "--json", "--goal", goal];
    let reports = crate::program::run(&command, boards).json();
    assert_eq!(reports.len(), count);
    let found: f64 = reports.iter().map(|report| report["length"].as_f64().unwrap()).sum();
    found / rows.iter().map(|row| row[1].parse::<f64>().unwrap()).sum::<f64>()
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn korfs_boards_come_within_a_hundredth_of_the_shortest() {
    let ratio = ratio("data/bench/korf100.tsv", 8, "blank-first");
    assert!((1.0..=1.01).contains(&ratio), "{ratio}");
}

#[test]
#[ignore = "needs TILEWISE_SHARED"]
fn five_by_five_boards_come_within_a_fortieth_of_the_shortest() {
    let ratio = ratio("data/bench/deepcubea-24.tsv", 4, "standard");
    assert!((1.0..=1.025).contains(&ratio), "{ratio}");
}
