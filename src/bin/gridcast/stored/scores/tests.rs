use super::*;
use crate::host::memory::MemoryStorage;

const PATH: &str = "keep/high-scores.txt";
const VERSION_1: &str = include_str!("../../../../../tests/formats/scores-1.txt");

fn holding(file: Option<&[u8]>) -> (Scores, Rc<MemoryStorage>) {
    let storage = Rc::new(MemoryStorage::default());
    file.into_iter().for_each(|bytes| storage.put(PATH, bytes));
    (
        Scores::in_folder(storage.clone(), Path::new("keep")),
        storage,
    )
}

fn points(table: &Table) -> Vec<u32> {
    table.rows.iter().map(|row| row.points).collect()
}

#[test]
fn version_1_is_written_and_read_as_it_always_was() {
    let (scores, storage) = holding(None);
    assert_eq!(scores.read().unwrap(), Table::default());
    for points in [500, 900] {
        scores.enter(Score::of(points)).unwrap();
    }
    assert_eq!(storage.get(PATH).unwrap(), VERSION_1.as_bytes());
    let as_notepad_saves_it = format!("\u{feff}{}\r\n", VERSION_1.replace('\n', "\r\n"));
    for file in [VERSION_1, &as_notepad_saves_it] {
        let rows = scores.parse(file.as_bytes()).unwrap();
        assert_eq!(rows, (vec![Score::of(900), Score::of(500)], false));
    }
}

#[test]
fn the_ten_best_are_kept_and_a_tie_goes_to_the_older() {
    let (scores, _) = holding(None);
    for points in 1..=12 {
        assert_eq!(scores.enter(Score::of(points)).unwrap().newest, Some(0));
    }
    assert_eq!(scores.enter(Score::of(11)).unwrap().newest, Some(2));
    let too_low = scores.enter(Score::of(4)).unwrap();
    assert_eq!((too_low.newest, too_low.rows.len()), (Some(10), 11));
    let kept = [12, 11, 11, 10, 9, 8, 7, 6, 5, 4];
    assert_eq!(points(&scores.read().unwrap()), kept);
}

#[test]
fn a_levels_name_stays_text_of_a_modest_length() {
    let (scores, _) = holding(None);
    let start = "\"}\ngridcast scores 9\n";
    let level_name = start.to_owned() + &"é".repeat(2 << 20);
    let score = Score {
        level_name,
        ..Score::of(1)
    };
    scores.enter(score).unwrap();
    let name = &scores.read().unwrap().rows[0].level_name;
    assert!(name.starts_with(start) && name.chars().count() == 64);
}

#[test]
fn damage_anywhere_costs_only_its_lines_and_the_old_file_is_set_aside() {
    let is_line_end = |at: usize| VERSION_1.as_bytes()[at] == b'\n';
    for at in (0..VERSION_1.len()).filter(|&at| !is_line_end(at)) {
        let mut file = Vec::from(VERSION_1);
        file[at] = 0;
        let (scores, storage) = holding(Some(&file));
        scores.enter(Score::of(700)).unwrap();
        let expected: &[u32] = match (0..at).filter(|&it| is_line_end(it)).count() {
            0 => &[900, 700, 500],
            1 => &[700, 500],
            _ => &[900, 700],
        };
        assert_eq!(points(&scores.read().unwrap()), expected, "byte {at}");
        assert_eq!(storage.get("keep/high-scores.damaged"), Some(file));
    }
}

#[test]
fn a_newer_file_and_a_full_disk_leave_the_table_as_it_was() {
    let newer = VERSION_1.replace("scores 1", "scores 2");
    for (file, is_full) in [(&*newer, false), (VERSION_1, true)] {
        let (scores, storage) = holding(Some(file.as_bytes()));
        storage.is_full.set(is_full);
        let error = scores.enter(Score::of(700)).unwrap_err().to_string();
        assert!(error.contains("high-scores.txt") && (is_full || error.contains("newer")));
        assert_eq!(storage.get(PATH).unwrap(), file.as_bytes());
    }
}
