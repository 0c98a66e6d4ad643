use std::fs;
use std::path::PathBuf;

use serde_json::json;

use crate::support::{Folder, finish};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n";
const ROWS: &str =
    "version 1\n0\tmaps/yard.map\t4\t2\t0\t0\t1\t0\t1\n0\tmaps/yard.map\t4\t2\t0\t0\t3\t0\t0\n";

#[test]
fn the_map_is_found_beside_the_scenario_by_either_name() {
    for (scenario, map) in
        [("a.map.scen", "a.map"), ("a.scen", "a.map"), ("a-random-1.scen", "yard.map")]
    {
        let output =
            Folder::with(&[(scenario, ROWS), (map, MAP)]).run(&format!("scen {scenario} --json"));
        let report = output.json();
        assert_eq!(
            (output.code, &report["lengths"], &report["mismatches"]),
            (0, &json!([1, null]), &json!(0))
        );
        assert!(report["prepare_seconds"].is_f64() && report["query_seconds"].is_f64());
        assert_eq!(output.stderr, "");
    }
}

#[test]
fn a_length_that_differs_is_listed_and_fails() {
    let folder = Folder::with(&[("a.scen", ROWS), ("open.txt", "....\n....\n")]);
    let output = folder.run("scen a.scen --map open.txt");
    assert_eq!(output.code, 1);
    assert!(
        output.stdout.starts_with("Line 3, (0, 0) to (3, 0): found 3, but the file says no path."),
        "{output:?}"
    );
    assert_eq!(folder.run("scen a.scen --map open.txt --json").json()["mismatches"], 1);
}

#[test]
fn a_scenario_for_another_map_is_refused() {
    let folder = Folder::with(&[
        ("a.scen", ROWS),
        ("small.txt", "...\n"),
        ("walled.txt", "#...\n....\n"),
        ("b.map", MAP),
    ]);
    folder.run("scen a.scen").assert_refused("a.map: there is no such map; name one with --map");
    folder
        .run("scen a.scen --map small.txt")
        .assert_refused("a.scen:2:1: error: this row is for a map of 4 × 2 cells, not 3 × 1");
    folder.run("scen a.scen --map walled.txt").assert_refused(
        "the start (0, 0) is a wall; is the scenario for another map? It names yard.map",
    );
    folder.run("scen b.map").assert_refused("begins with the line \"version 1\"");
}

#[test]
fn rows_that_start_on_water_are_skipped_and_counted_when_asked() {
    let rows = "0 a.map 2 0 2 1 1\n0 a.map 0 0 1 0 1\n0 a.map 2 1 2 0 1\n";
    let folder = Folder::with(&[
        ("a.scen", rows),
        ("a.map", &MAP.replace('@', "W")),
        ("b.txt", "####\n###."),
    ]);
    folder.run("scen a.scen").assert_refused("--skip-blocked");
    let output = folder.run("scen a.scen --skip-blocked --json");
    let report = output.json();
    assert_eq!(
        (output.code, &report["lengths"], &report["skipped"], &report["mismatches"]),
        (0, &json!([null, 1, null]), &json!(2), &json!(0))
    );
    assert!(folder.run("scen a.scen --skip-blocked").stdout.contains("Skipped 2 more rows"));
    folder.run("scen a.scen --skip-blocked --map b.txt").assert_refused("another map?");
}

#[test]
fn check_asks_no_markers_of_a_map() {
    let output = Folder::with(&[("a.map", MAP)]).run("check a.map");
    assert_eq!((output.code, output.stdout.as_str()), (0, "a.map: ok\n"));
}

#[test]
#[ignore = "needs WATCHKEEP_DATA"]
fn outside_scenarios_have_their_published_lengths() {
    let data = PathBuf::from(std::env::var_os("WATCHKEEP_DATA").unwrap()).join("movingai");
    let files = fs::read_dir(data).unwrap().map(|entry| entry.unwrap().path());
    let scenarios: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "scen")).collect();
    assert!(!scenarios.is_empty());
    for path in scenarios {
        let folder = Folder::with(&[]);
        let output = finish(folder.command("scen --json").arg(&path), "");
        let (report, text) = (output.json(), fs::read_to_string(&path).unwrap());
        let published: Vec<f64> = text
            .lines()
            .skip(1)
            .filter_map(|row| row.split_whitespace().nth(8)?.parse().ok())
            .collect();
        let found = report["lengths"].as_array().unwrap();
        assert_eq!((output.code, found.len()), (0, published.len()), "{path:?}");
        for (found, published) in found.iter().zip(published) {
            assert!((found.as_f64().unwrap_or(0.0) - published).abs() <= 0.011, "{path:?}");
        }
    }
}
