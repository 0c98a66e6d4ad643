//! The trial's episodes, checked against a literal reading of its rules.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use watchkeep::{Behavior, Cell, Direction, FloorId, Grid};
use watchkeep_games::trial::{Episode, Intruder, Places, Pose, Score, Team, Trial, Unfit};

use crate::support::level;

/// The hunt's level, beside a smaller area that must never be used.
fn terrain() -> Grid {
    let hunt = crate::support::builtin("hunt").level();
    Grid::from_walls(33, 16, |cell| cell.x != 32 && hunt.grid().is_wall(cell)).unwrap()
}

fn steps(grid: &Grid, sources: &[Cell]) -> BTreeMap<Cell, i32> {
    let (mut steps, mut queue) =
        (BTreeMap::new(), VecDeque::from_iter(sources.iter().map(|&cell| (cell, 0))));
    while let Some((cell, count)) = queue.pop_front() {
        if !grid.is_wall(cell) && !steps.contains_key(&cell) {
            steps.insert(cell, count);
            queue.extend(Direction::ALL.map(|way| (cell.step(way), count + 1)));
        }
    }
    steps
}

fn toward(grid: &Grid, from: Cell, goal: Cell) -> Cell {
    let steps = steps(grid, &[goal]);
    let nearer = |cell: &Cell| steps.get(cell).is_some_and(|&count| count < steps[&from]);
    Direction::ALL.map(|way| from.step(way)).into_iter().find(nearer).unwrap_or(from)
}

fn in_range(grid: &Grid, a: Cell, b: Cell) -> bool {
    (a.x - b.x).pow(2) + (a.y - b.y).pow(2) <= 64 && grid.line_of_sight(a, b)
}

fn sees(grid: &Grid, Pose { cell, facing }: Pose, him: Cell) -> bool {
    let (x, y, ahead) = (him.x - cell.x, him.y - cell.y, Cell::default().step(facing));
    let along = x * ahead.x + y * ahead.y;
    x.abs() + y.abs() <= 1
        || (in_range(grid, cell, him) && along > 0 && 4 * along * along >= x * x + y * y)
}

fn episodes(count: u32) -> Vec<[Episode; 5]> {
    let trial = Trial::new(&terrain(), &Behavior::guard(), 7).unwrap();
    let mut referee = trial.referee();
    let pairings =
        Intruder::ALL.into_iter().flat_map(|intruder| (0..count).map(move |n| (intruder, n)));
    pairings
        .map(|(intruder, number)| Team::ALL.map(|team| referee.play(team, intruder, number)))
        .collect()
}

fn check_intruder(grid: &Grid, episode: &Episode) {
    if episode.intruder == Intruder::Hide && !episode.is_found {
        let Places { intruder, guards } = episode.turns[0];
        let end = episode.turns[120].intruder;
        let his = steps(grid, &[intruder])[&end];
        assert!(
            his == 0
                || ((8..=30).contains(&his)
                    && his < steps(grid, &guards.map(|guard| guard.cell))[&end])
        );
        assert!(
            episode
                .turns
                .windows(2)
                .all(|pair| pair[1].intruder == toward(grid, pair[0].intruder, end))
        );
    }
    for pair in episode.turns.windows(2) {
        let (was, is) = (pair[0].intruder, pair[1].intruder);
        assert!(was.x.abs_diff(is.x) + was.y.abs_diff(is.y) <= 1 && !grid.is_wall(is));
        if episode.intruder == Intruder::Evade {
            let theirs = steps(grid, &pair[0].guards.map(|guard| guard.cell));
            let safe = steps(grid, &[was])
                .into_iter()
                .filter(|(cell, his)| *his <= 20 && theirs[cell] - his > 2);
            let best = safe.min_by_key(|(cell, his)| 2 * his - 10 * theirs[cell]);
            assert_eq!(is, toward(grid, was, best.map_or(was, |(cell, _)| cell)));
        }
    }
}

fn check_guards(grid: &Grid, episode: &Episode) {
    let (start, mut has_been) = (episode.turns[0], [false; 3]);
    for (pair, who) in episode.turns.windows(2).flat_map(|pair| [0, 1, 2].map(|who| (pair, who))) {
        let (was, is) = (pair[0].guards[who], pair[1].guards[who]);
        let is_about_turn = was.cell.step(was.facing).step(is.facing) == was.cell;
        assert!(is.cell == was.cell.step(is.facing) || (is.cell == was.cell && !is_about_turn));
        assert!(!grid.is_wall(is.cell));
        has_been[who] |= was.cell == start.intruder;
        let goal = match episode.team {
            Team::Omniscient => pair[1].intruder,
            Team::Solo if has_been[who] => start.guards[who].cell,
            Team::Solo => start.intruder,
            _ => continue,
        };
        assert_eq!(is.cell, toward(grid, was.cell, goal));
    }
}

#[test]
fn every_episode_keeps_the_rules() {
    let grid = terrain();
    for teams in episodes(4) {
        let start = teams[0].turns[0];
        for Pose { cell, facing } in start.guards {
            assert!((10..=20).contains(&steps(&grid, &[start.intruder])[&cell]) && cell.x < 32);
            assert!(!in_range(&grid, cell, start.intruder) && facing == Direction::Up);
        }
        for episode in &teams {
            assert_eq!(episode.turns[0], start);
            let is_seen =
                |now: &Places| now.guards.iter().any(|&guard| sees(&grid, guard, now.intruder));
            let last = episode.turns.len() - 1;
            assert_eq!(episode.turns.iter().position(is_seen), episode.is_found.then_some(last));
            assert!(last == 120 || (last < 120 && episode.is_found));
            check_intruder(&grid, episode);
            check_guards(&grid, episode);
        }
    }
}

#[test]
fn an_episode_does_not_depend_on_those_played_before_it() {
    let trial = Trial::new(&terrain(), &Behavior::guard(), 7).unwrap();
    assert_eq!(
        trial.referee().play(Team::Squad, Intruder::Evade, 1),
        episodes(2)[5][Team::Squad as usize]
    );
}

#[test]
fn the_squad_does_better_than_guards_who_search_without_a_map() {
    let found =
        |teams: &[Episode; 5]| (teams[0].intruder, teams.each_ref().map(|one| one.is_found));
    let score = Score(episodes(20).iter().map(found).collect());
    let gap = |team| score.gap_closed(team).unwrap().value;
    assert!(gap(Team::Squad) > 0.8 && gap(Team::Squad) > gap(Team::Stale).max(gap(Team::Random)));
}

#[test]
fn the_intervals_are_wilsons_and_the_delta_methods() {
    let episode =
        |solo, squad, omniscient| (Intruder::Hide, [solo, false, false, squad, omniscient]);
    let kinds = [
        (20, episode(true, true, true)),
        (60, episode(false, true, true)),
        (20, episode(false, false, true)),
    ];
    let score = Score(kinds.into_iter().flat_map(|(count, kind)| vec![kind; count]).collect());
    let rounded = |estimate: watchkeep_games::trial::Estimate| {
        [estimate.low, estimate.value, estimate.high].map(|part| (part * 1000.0).round())
    };
    assert_eq!(rounded(score.share_found(Team::Squad)), [711.0, 800.0, 867.0]);
    assert_eq!(rounded(score.share_found(Team::Omniscient)), [963.0, 1000.0, 1000.0]);
    // Here it is 60 of 80, so 0.75 ± 1.96 × √(80 × 0.75 × 0.25 + 1) / 80.
    assert_eq!(rounded(score.gap_closed(Team::Squad).unwrap()), [652.0, 750.0, 848.0]);
    assert_eq!(Score(vec![episode(true, false, true)]).gap_closed(Team::Squad), None);
}

#[test]
fn a_level_or_a_behaviour_that_will_not_do_is_refused() {
    let refusal = |picture, behavior| Trial::new(level(picture).grid(), &behavior, 0).err();
    assert!(matches!(refusal("##/##", Behavior::guard()), Some(Unfit::TooSmall)));
    assert!(matches!(refusal("..........", Behavior::guard()), Some(Unfit::TooSmall)));
    assert!(matches!(refusal("...........", Behavior::sentry()), Some(Unfit::NoSquad)));
    assert!(refusal("...........", Behavior::guard()).is_none());
}

#[test]
fn the_squad_follows_an_intruder_to_another_floor() {
    let floor = crate::support::builtin("hunt").level().grid().clone();
    let open = Vec::from_iter(floor.cells().filter(|&cell| !floor.is_wall(cell)));
    let stairs =
        [1, 3].map(|part| [0, 1].map(|it| (FloorId::new(it), open[open.len() * part / 4])));
    let trial =
        Trial::on_floors(&[floor.clone(), floor.clone()], &stairs, &Behavior::guard(), 7).unwrap();
    let (mut referee, mut found_elsewhere) = (trial.referee(), 0);
    let is_upstairs = |places: &Places| places.intruder.x > floor.width() as i32;
    let episodes =
        Intruder::ALL.into_iter().flat_map(|intruder| (0..12).map(move |it| (intruder, it)));
    let score = Score(Vec::from_iter(episodes.map(|(intruder, number)| {
        let [solo, squad, omniscient] = [Team::Solo, Team::Squad, Team::Omniscient]
            .map(|team| referee.play(team, intruder, number));
        found_elsewhere += usize::from(
            squad.is_found
                && squad.turns.last().map(is_upstairs) != squad.turns.first().map(is_upstairs),
        );
        (intruder, [solo.is_found, false, false, squad.is_found, omniscient.is_found])
    })));
    assert!(found_elsewhere >= 3, "{found_elsewhere}");
    assert!(score.gap_closed(Team::Squad).unwrap().value > 0.75);
}

#[test]
fn the_planner_escapes_exactly_when_some_walk_stays_out_of_sight() {
    let (grid, mut escapes) = (terrain(), 0);
    let trial = Trial::new(&grid, &Behavior::guard(), 7).unwrap();
    let mut referee = trial.referee();
    for number in 0..16 {
        let (start, guards) = referee.squad_alone(number);
        let is_unseen =
            |turn: usize, him| !guards[turn].iter().any(|&guard| sees(&grid, guard, him));
        let moves = |cell: Cell| {
            Direction::ALL
                .map(|way| cell.step(way))
                .into_iter()
                .chain([cell])
                .filter(|&it| !grid.is_wall(it))
        };
        let after = |cells: BTreeSet<Cell>, turn| {
            let reached = BTreeSet::from_iter(cells.into_iter().flat_map(moves));
            reached.into_iter().filter(|&cell| is_unseen(turn, cell)).collect()
        };
        let plan = referee.plan_escape(number);
        assert_eq!(plan.is_some(), !(0..120).fold(BTreeSet::from([start]), after).is_empty());
        escapes += usize::from(plan.is_some());
        plan.into_iter().flatten().enumerate().fold(start, |from, (turn, to)| {
            assert!(moves(from).any(|cell| cell == to) && is_unseen(turn, to));
            to
        });
    }
    assert!((1..16).contains(&escapes), "{escapes}");
}
