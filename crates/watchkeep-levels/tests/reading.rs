//! Level files as people type and save them.

use watchkeep::Cell;
use watchkeep_levels::{Level, LevelFile, MAX_FILE_BYTES, Severity, Tile};

const CLEAN: &str = "\
#######
#P..#A#
#.~3..#
#G#..S#
#######
";

fn level(bytes: impl AsRef<[u8]>) -> Level {
    LevelFile::parse(bytes.as_ref()).unwrap().into_level()
}

fn findings(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let all = LevelFile::parse(bytes.as_ref())
        .map_or_else(|error| error.diagnostics, |file| file.check());
    all.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_finds(bytes: impl AsRef<[u8]>, beginning: &str) {
    let found = findings(bytes);
    assert!(found.len() == 1 && found[0].starts_with(beginning), "{found:?}");
}

fn each_line(change: impl Fn(&str) -> String) -> String {
    CLEAN.lines().map(|line| change(line) + "\n").collect()
}

#[test]
fn the_clean_file_has_its_markers_and_tiles() {
    let level = level(CLEAN);
    assert_eq!(level.start(), Some(Cell::new(1, 1)));
    assert_eq!(level.gem(), Some(Cell::new(1, 3)));
    assert_eq!(level.alarm(), Some(Cell::new(5, 1)));
    assert!(level.sentries().eq([Cell::new(5, 3)]));
    let row: Vec<_> = (0..4).map(|x| level.tile(Cell::new(x, 2))).collect();
    assert_eq!(row, [Tile::Wall, Tile::Floor, Tile::Creaky, Tile::Costly(3)]);
}

#[test]
fn every_typed_form_in_every_encoding_gives_the_same_level() {
    let forms = [
        CLEAN.to_owned(),
        CLEAN.trim_end().to_owned(),
        format!("\n \n{CLEAN}\n\t\n"),
        each_line(|line| format!("{line} \t ")),
        each_line(|line| format!("    {line}")),
        each_line(|line| format!("\t{line}")),
        each_line(|line| format!("\u{a0}{line}").replace('.', "\u{a0}")),
        each_line(|line| format!("; é\n  {line}\n     ; #x")),
        CLEAN.to_lowercase(),
        CLEAN.replace('.', " "),
        format!("{CLEAN}\n --- \n ; don't use '''\n; at all\nversion = 1\n"),
        format!("{CLEAN}---"),
        format!("{CLEAN}\u{1a}"),
    ];
    let encodings: [fn(&str) -> Vec<u8>; 7] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|latin1| latin1 as u8).collect(),
    ];
    for form in forms {
        for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
            for encode in encodings {
                let mut expected = level(CLEAN);
                expected.set_title("Café 2");
                let bytes = encode(&format!("Café 2\n{form}").replace('\n', line_end));
                assert_eq!(level(&bytes), expected, "{form:?}");
                assert_eq!(findings(&bytes), [""; 0], "{form:?}");
            }
            assert_eq!(level(form.replace('\n', line_end)), level(CLEAN), "{form:?}");
        }
    }
}

#[test]
fn a_first_line_is_a_title_unless_it_looks_like_a_row() {
    for title in ["Level 1.", "# The vault", "=== 1 ===", "X", "金庫"] {
        assert_eq!(level(format!("; note\n\n  {title}\n\n{CLEAN}")).title(), title);
    }
    assert_finds(CLEAN.replacen("###", "##X", 1), "1:3: error: unknown character 'X'");
    assert_finds("P.x.G\n.....\n", "1:3: error: unknown character 'x'");
    assert_finds("S23x45\nP....G\n", "1:1: warning: this line is taken as the title");
    assert_eq!(level("GAPS\n....\n").grid().height(), 2);
}

#[test]
fn only_the_common_indent_is_removed() {
    assert_eq!(level("    P#\n  ##.G\n").to_text(), "..P#\n##.G\n");
}

#[test]
fn short_and_blank_rows_are_filled_with_wall_and_warned_of() {
    let text = "  P.G\n  .\n\n  ...\n";
    assert_eq!(level(text).to_text(), "P.G\n.##\n###\n...\n");
    let file = LevelFile::parse(text.as_bytes()).unwrap();
    let places: Vec<_> = file.check().iter().map(|w| (w.line, w.column, w.severity)).collect();
    assert_eq!(places, [(2, 4, Severity::Warning), (3, 3, Severity::Warning)]);
}

#[test]
fn errors_point_into_the_file_as_it_was_typed() {
    let typed = |picture: &str| format!("\u{feff}Título\r\n; c\r\n\r\n\t#####\r\n\t{picture}\r\n");
    assert_finds(typed("P.G?#"), "5:5: error: unknown character '?'");
    assert_finds(typed("P.G\u{1b}#"), "5:5: error: unknown character '\\u{1b}' (U+001B)");
    assert_finds(typed("P\tG.#"), "5:3: error: a tab");
    assert_finds(typed("P.G1#"), "5:5: error: '1' is no cost");
    assert_finds(
        typed("P.G.p"),
        "5:6: error: a second P: the player's start is already at line 5, column 2",
    );
    assert_finds(typed("P...#"), "4:2: error: there is no gem");
    assert_finds(typed("G...#"), "4:2: error: the player has no start");
    assert_finds(typed("PG.S#"), "5:5: error: there is a sentry but no alarm");
    assert_finds(typed("PGS#A"), "5:4: error: the sentry at (2, 1) cannot reach the alarm");
    assert_finds(typed("P.#G."), "5:5: warning: the player cannot reach the gem");
}

#[test]
fn files_that_are_no_level_say_so() {
    assert_finds("", "1:1: error: the file holds no picture");
    assert_finds("; only\nA title\n", "2:1: error: this line reads as a title");
    assert_finds(b"\x89PNG\r\n\x1a\n\0\0\0\r", "3:1: error: this is not a text file");
    assert_finds(b"\xff\xfeP\0G\0\n\0.", "2:1: error: this is not valid UTF-16LE");
    assert_eq!(findings("many\nwords that are no picture at all").len(), 10);
}

#[test]
fn the_section_is_checked() {
    let with = |section: &str| format!("Title\nP#G\n...\n---\n# note\n{section}\n");
    assert_finds(with("version = 2\nlamps = []"), "6:11: error: this level is version 2");
    assert_finds(with("hnit = 'é'"), "6:1: error: unknown field `hnit`");
    assert_finds(with("creaky = [[1, 0]]"), "6:11: error: (1, 0) is already '#'");
    assert_finds(with("creaky = [[7, 0]]"), "6:11: error: (7, 0) is outside the map");
    assert_finds(with("creaky = [[0, 0, 0, 0]]"), "6:10: error: a cell is two numbers");
    assert_finds(
        with("costs = [{ at = [0, 0], cost = 1 }]"),
        "6:32: error: 1 is out of range; it must be from 2 to 9",
    );
    assert_finds(with("title = 'Again'"), "6:9: error: the level already has a title");
    assert_eq!(level(with("creaky = [[0, 0]]")).tile(Cell::new(0, 0)), Tile::Creaky);
}

#[test]
fn the_limits_hold_exactly() {
    assert_eq!(level(".".repeat(4096)).grid().width(), 4096);
    assert_eq!(level(".\n".repeat(4096)).grid().height(), 4096);
    assert_finds(".".repeat(4097), "1:4097: error: a row has at most 4096 cells");
    assert_finds(".\n".repeat(4097), "4097:1: error: a level has at most 4096 rows");
    assert_finds(vec![b'.'; MAX_FILE_BYTES + 1], "1:1: error: the file is larger than 64 MiB");
    assert_finds(";\n".repeat(100_001), "100001:1: error: a level has at most 100000 comment");
    let crowd = ("S".repeat(1000) + "\n").repeat(100);
    assert_finds(crowd + "S", "101:1: error: a level holds at most 100000 sentries");
}
