use crate::support::{Folder, finish};

#[test]
fn the_json_has_every_team_and_a_trace_that_adds_up() {
    let report = Folder::with(&[]).run("trial hunt --episodes 4 --trace --json --seed 3").json();
    let (teams, trace) = (&report["teams"], report["trace"].as_array().unwrap());
    for team in ["solo", "random", "stale", "squad", "omniscient"] {
        let found =
            trace.iter().filter(|episode| episode["team"] == team && episode["found"] == true);
        assert_eq!(
            (&teams[team]["episodes"], &teams[team]["found"]),
            (&12.into(), &found.count().into())
        );
    }
    let found = |team: &str| teams[team]["found"].as_f64().unwrap();
    let gap = (found("squad") - found("solo")) / (found("omniscient") - found("solo"));
    assert!((report["gap_closed"].as_f64().unwrap() - gap).abs() < 1e-9);
    assert!(report["planner"]["episodes"] == 4 && report["planner"]["escaped"].as_u64() > Some(0));
    assert_eq!((trace.len(), &trace[0]["intruder"]), (60, &"hide".into()));
    assert_eq!(trace[0]["turns"][0]["guards"][2]["facing"], "U");
}

#[test]
fn the_table_follows_from_the_seed_on_any_number_of_threads() {
    let folder = Folder::with(&[]);
    let run = |seed, threads| {
        let mut command = folder.command(&format!("trial hunt --episodes 5 --trace --seed {seed}"));
        finish(command.env("RAYON_NUM_THREADS", threads), "").stdout
    };
    let table = run(1, "1");
    assert!(table.contains("omniscient") && table.contains("95% intervals"));
    assert_eq!(table, run(1, "3"));
    assert_ne!(table.lines().nth(1), run(2, "1").lines().nth(1));
}

#[test]
fn what_cannot_be_tried_is_refused() {
    let folder = Folder::with(&[("small.txt", "....\n....")]);
    folder.run("trial small.txt").assert_refused("too small for the trial");
    folder.run("trial hunt --episodes 0").assert_refused("--episodes");
    folder.run("trial hunt --episodes 2001 --trace").assert_refused("at most --episodes 2000");
    folder.run("trial hunt --behavior sentry").assert_refused("[squad]");
}
