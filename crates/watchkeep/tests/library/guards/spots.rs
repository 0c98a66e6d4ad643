//! Spots that one agent or a pair claim.

use watchkeep::{AgentId, Event, SpotDef, Vec2};

use super::{BOTH, Host, Moves, behavior, distance, refusal, room};
use crate::support::center;

const USER: &str = "speed = 5\nbody = {}\nhearing = {}
    [states.only]\non_entry = [{ use_spot = 'bench' }]
    rules = [
        { if = { hears = true }, enter = 'startled' },
        { if = { task = 'ended' }, enter = 'done' },
        { if = { no_way = true }, do = [{ use_spot = 'bench' }] },
    ]
    [states.startled]\n[states.done]";

fn has_task(id: AgentId) -> impl Fn(&Host) -> bool {
    move |host| host.agent(id).task().is_some()
}

#[test]
fn a_user_walks_to_the_nearest_by_path_faces_its_way_and_starts_its_task() {
    for moves in BOTH {
        let mut host = Host::new("....#../....#../....#../.......", moves);
        let bench = |x, y| {
            SpotDef::new("bench", center(x, y)).with_task("sit").with_facing(Vec2::new(0.0, 1.0))
        };
        let [_, near] = [bench(5, 0), bench(0, 0)].map(|def| host.world.add_spot(def).unwrap());
        host.world.add_spot(SpotDef::new("switch", center(3, 1))).unwrap();
        let id = host.spawn(USER, 3, 0);
        host.run_until(3.0, has_task(id));
        host.run(1.0);
        let (agent, task) = (host.agent(id), host.agent(id).task().unwrap());
        assert_eq!((agent.spot(), task.spot, &*task.name), (Some(near), Some(near), "sit"));
        assert!(distance(agent.position(), center(0, 0)) < 0.1 && agent.intent().facing.y > 0.99);
        host.world.finish_task(task.id, true).unwrap();
        host.run(0.4);
        assert_eq!((host.agent(id).state(), host.agent(id).spot()), ("done", None));
        assert_eq!(host.said(), ["start sit"]);
    }
}

#[test]
fn a_claim_ends_however_its_holder_is_interrupted() {
    let interruptions: [fn(&mut Host, AgentId); 5] = [
        |host, id| host.world.set_agent_state(id, "startled").unwrap(),
        |host, id| host.world.set_agent_enabled(id, false).unwrap(),
        |host, id| host.world.send_agent(id, center(0, 2)).unwrap(),
        |host, id| {
            host.world.set_agent_behavior(id, &behavior("body = {}\n[states.only]")).unwrap()
        },
        |host, id| host.remove(id),
    ];
    for interrupt in interruptions {
        let mut host = Host::new(&room(9, 3), Moves::Freely);
        let bench =
            host.world.add_spot(SpotDef::new("bench", center(4, 1)).with_task("sit")).unwrap();
        let [first, second] = [3, 8].map(|x| host.spawn(USER, x, 1));
        host.run(2.0);
        assert_eq!([first, second].map(|id| host.agent(id).spot()), [Some(bench), None]);
        interrupt(&mut host, first);
        (0..3).for_each(|_| host.tick_unchecked());
        assert_eq!(
            (host.agent(second).spot(), host.said()),
            (Some(bench), vec!["start sit".into(), "cancel sit".into()])
        );
    }
}

#[test]
fn a_pair_meet_face_each_other_and_start_together() {
    for moves in BOTH {
        let mut host = Host::new(&room(14, 3), moves);
        // Each is nearer to another bench, but the second joins the first.
        for x in [1, 10] {
            let def = SpotDef::new("bench", center(x, 1)).with_partner(center(x + 2, 1));
            host.world.add_spot(def.with_task("talk")).unwrap();
        }
        let [one, other] = [0, 13].map(|x| host.spawn(USER, x, 0));
        host.run_until(5.0, has_task(one));
        assert!(host.agent(other).task().is_some() && host.agent(other).cell().x == 3);
        host.run(1.0);
        assert!(
            host.agent(one).intent().facing.x > 0.99 && host.agent(other).intent().facing.x < -0.99
        );
        host.world.set_agent_state(other, "startled").unwrap();
        host.run(0.6);
        assert_eq!(host.said(), ["start talk", "start talk", "cancel talk", "cancel talk"]);
        assert_eq!(host.agent(one).state(), "done");
    }
}

#[test]
fn a_spot_is_found_near_a_lead_and_only_within_reach() {
    let text = "body = {}\nmemory = {}
        [states.only]\nrules = [{ if = { has_lead = true }, enter = 'go' }]
        [states.go]\non_entry = [{ use_spot = { kind = 'switch', near = 'lead', within = 2 } }]
        rules = [{ if = { no_way = true }, enter = 'none' }, { if = { using_spot = true }, enter = 'used' }]
        [states.none]\n[states.used]";
    for (lead, state, x) in [(6, "used", 7), (4, "none", 0), (11, "none", 0)] {
        let mut host = Host::new("..........#..", Moves::Freely);
        [1, 7, 12]
            .into_iter()
            .for_each(|x| _ = host.world.add_spot(SpotDef::new("switch", center(x, 0))).unwrap());
        let id = host.spawn(text, 0, 0);
        host.world.add_lead(id, "", center(lead, 0)).unwrap();
        host.run(3.0);
        assert_eq!((host.agent(id).state(), host.agent(id).cell().x), (state, x));
    }
}

#[test]
fn removing_a_spot_cancels_its_task() {
    let mut host = Host::new(&room(3, 1), Moves::Freely);
    let bench = host.world.add_spot(SpotDef::new("bench", center(1, 0)).with_task("sit")).unwrap();
    let id = host.spawn(USER, 0, 0);
    host.run_until(2.0, has_task(id));
    host.world.remove_spot(bench).unwrap();
    host.tick();
    assert!(
        matches!(host.events.last(), Some(Event::TaskCancelled { .. }))
            && host.agent(id).spot().is_none()
    );
    host.refuses("may have been removed", |world| world.remove_spot(bench));
}

#[test]
fn a_bad_spot_is_refused() {
    let mut host = Host::new(".#", Moves::Freely);
    let def = || SpotDef::new("new kind", center(0, 0));
    host.refuses("is a wall", |world| world.add_spot(def().with_partner(center(1, 0))));
    host.refuses("facing", |world| world.add_spot(def().with_facing(Vec2::ZERO)));
    host.refuses("time to open", |world| world.add_spot(def().hiding_place(f32::NAN)));
    host.refuses("control characters", |world| world.add_spot(def().with_task("\n")));
    (0..10_000).for_each(|_| _ = host.world.add_spot(SpotDef::new("", center(0, 0))).unwrap());
    host.refuses("at most 10000 spots", |world| world.add_spot(def()));
}

#[test]
fn of_those_who_ask_at_once_the_nearest_gets_the_spot_and_the_next_gets_another() {
    let mut host = Host::new(&room(14, 3), Moves::Freely);
    let [near, far] =
        [6, 13].map(|x| host.world.add_spot(SpotDef::new("bench", center(x, 1))).unwrap());
    let askers = [0, 2, 5].map(|x| host.spawn(USER, x, 0));
    host.tick();
    assert_eq!(askers.map(|id| host.agent(id).spot()), [None, Some(far), Some(near)]);

    let mut host = Host::new(&room(17, 3), Moves::Freely);
    let [west, east] =
        [10, 15].map(|x| host.world.add_spot(SpotDef::new("bench", center(x, 1))).unwrap());
    let askers = [0, 13, 16].map(|x| host.spawn(USER, x, 1));
    host.tick();
    assert_eq!(askers.map(|id| host.agent(id).spot()), [None, Some(west), Some(east)]);
}

#[test]
fn a_spot_is_found_near_the_nearest_of_its_places() {
    let text = "body = {}\noptional_places = ['home', 'mark']
        [states.only]\non_entry = [
            { remember = { mark = 'home' } },
            { use_spot = { kind = 'bed', near = 'mark', within = 2 } },
        ]";
    let mut host = Host::new(&room(20, 1), Moves::Freely);
    let beds = [1, 9, 19].map(|x| host.world.add_spot(SpotDef::new("bed", center(x, 0))).unwrap());
    let [housed, homeless] = [0, 2].map(|x| host.spawn(text, x, 0));
    host.world.set_agent_place(housed, "home", [center(18, 0), center(8, 0)]).unwrap();
    host.tick();
    assert_eq!([housed, homeless].map(|id| host.agent(id).spot()), [Some(beds[1]), None]);
}

#[test]
fn near_must_name_a_position() {
    let with = |near| {
        refusal(&format!(
            "places = ['home']\nstates.only.on_entry = [{{ use_spot = {{ kind = 'bed', near = '{near}' }} }}]"
        ))
    };
    assert!(with("nothing").contains("use one of here, lead, target, home"));
    assert!(with("hone").contains("Did you mean \"home\"?"));
}

#[test]
fn why_says_what_kept_it_from_a_spot() {
    for (asked, cause) in [
        ("'bnech'", "a spot (\"bnech\"), of which the world has none"),
        ("{ kind = 'bench', near = 'lead' }", "no position for its `near`"),
        ("{ kind = 'bench', within = 1 }", "taken, too far away or out of its reach"),
    ] {
        let mut host = Host::new(&room(9, 1), Moves::Freely);
        host.world.add_spot(SpotDef::new("bench", center(8, 0))).unwrap();
        let id = host.spawn(&format!("states.only.on_entry = [{{ use_spot = {asked} }}]"), 0, 0);
        host.world.start_recording();
        host.tick();
        let summary = host.why(id).summary;
        assert!(summary.contains(cause), "{summary}");
    }
}
