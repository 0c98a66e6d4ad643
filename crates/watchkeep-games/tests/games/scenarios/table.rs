//! Scripted games for each classic rule. The traces were worked out from the rules and are frozen
//! for good: if one changes, the code is wrong.

pub const TWO_BOARDS: &str = "
    SA#######
    .#P######
    .#~..~###
    .#.##.###
    ...##.#.G
    #####...#";

/// Hands them to a macro, as `name: level, moves, trace, outcome;`.
macro_rules! with_scenarios {
    ($then:ident) => {
        $then! {
            he_checks_the_newest_noise_then_the_older_one_that_he_walked_over_then_goes_home:
                TWO_BOARDS, "DRRRDDDRRU.............",
                "0,1? 0,2? 0,3? 0,4? 1,4? 2,4? 2,3? 2,2? 3,2? 4,2? 5,2? 4,2? 3,2? 2,2? \
2,3 2,4 1,4 0,4 0,3 0,2 0,1 0,0 0,0",
                Playing;
            the_player_wins_the_race_for_the_gem_by_a_step:
                "A...S..P..G", ".RRR", "3,0! 2,0! 1,0! 1,0!", Won;
            the_player_loses_the_race_by_a_step_and_play_stops:
                "A...S..P..G", "..RRR", "3,0! 2,0! 1,0! 0,0!", Lost;
            an_unreachable_noise_is_dropped_at_once:
                "P~.G#SA", "R.R", "5,0 5,0 5,0", Playing;
            a_distant_figure_draws_him_until_it_is_three_cells_off:
                "AS....P.G", ".....", "2,0? 3,0? 2,0! 1,0! 0,0!", Lost;
            three_across_and_one_down_is_not_near:
                "AS..../....PG", ".", "1,1?", Playing;
            he_does_not_see_between_diagonal_walls:
                "AS#./.#PG", "..", "1,0 1,0", Playing;
            he_sees_past_one_corner:
                "AS#./..PG", "..", "0,0!", Lost;
            he_does_not_look_before_the_first_turn:
                "AS.P/###./##G.", "DDL", "1,0 1,0 1,0", Won;
            reaching_the_gem_ends_the_turn_before_he_looks:
                "ASGP", "L", "1,0", Won;
            an_investigating_sentry_crosses_the_alarm_and_nothing_rings:
                "SA.......PG", "..", "1,0? 2,0?", Playing;
            he_walks_through_the_player_and_stays_alarmed_out_of_sight:
                "SP....A/#.#####/#~G####", ".DD...", "1,0! 2,0! 3,0! 4,0! 5,0! 6,0!", Lost;
            sentries_know_nothing_of_each_other:
                "A...SP.G/.#######/.S######", "..", "3,0!+1,2 2,0!+1,2", Playing;
            dear_floor_steers_him_and_does_not_slow_him:
                "A99SPG/....##", "....", "3,1! 2,1! 1,1! 0,1!", Playing;
        }
    };
}
