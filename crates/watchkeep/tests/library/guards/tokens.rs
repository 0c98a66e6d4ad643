//! A squad limits how many do one thing at once.

use watchkeep::{AgentDef, AgentId};

use super::{Host, Moves, behavior, refusal, room, warnings};
use crate::support::center;

const ATTACKER: &str = "squad = {}\ntokens = { attack = 2 }
    [states.only]\non_entry = [{ request_token = 'attack' }]
    rules = [{ if = { has_token = { attack = true } }, enter = 'attack' }]
    [states.attack]\nparent = 'only'\nrules = [{ if = { after = 1000 }, enter = 'rest' }]
    [states.rest]\nrules = [{ enter = 'only' }]";

fn attackers(squads: &[Option<u32>]) -> (Host, Vec<AgentId>) {
    let mut host = Host::new(&room(9, 1), Moves::Freely);
    let mut add = |(squad, x): (&Option<u32>, i32)| {
        let id = host.add(AgentDef::new(&behavior(ATTACKER), center(x, 0)));
        host.world.set_agent_squad(id, *squad).unwrap();
        id
    };
    let ids = squads.iter().zip(0..).map(&mut add).collect();
    (host, ids)
}

fn holders(host: &Host) -> Vec<u32> {
    host.world
        .agents()
        .filter(|agent| agent.has_token("attack"))
        .map(|agent| agent.id().number())
        .collect()
}

#[test]
fn no_more_than_the_limit_have_a_turn_and_all_get_their_share() {
    let (mut host, _) = attackers(&[Some(0); 5]);
    let mut ticks = [0; 5];
    for _ in 0..20 * 30 {
        host.tick();
        assert_eq!(holders(&host).len(), 2);
        holders(&host).into_iter().for_each(|number| ticks[number as usize] += 1);
    }
    assert!(ticks.iter().all(|count| (180..320).contains(count)), "{ticks:?}");
}

#[test]
fn each_squad_counts_apart_and_a_turn_passes_on_when_its_holder_goes() {
    let (mut host, ids) =
        attackers(&[Some(0), Some(0), Some(0), Some(0), Some(1), None, None, None]);
    host.tick();
    assert_eq!(holders(&host), [0, 1, 4, 5, 6, 7]);
    host.world.set_agent_enabled(ids[0], false).unwrap();
    host.remove(ids[1]);
    host.world.set_agent_squad(ids[4], Some(0)).unwrap();
    host.tick();
    assert_eq!(holders(&host), [2, 3, 5, 6, 7]);
}

#[test]
fn mistakes_are_named() {
    assert!(
        refusal("[states.only]\non_entry = [{ request_token = 'go' }]")
            .contains("add it to [tokens]")
    );
    assert!(refusal("tokens = { go = 0 }\n[states.only]").contains("from 1 to 64"));
    let unasked = "tokens = { go = 1 }\n[states.only]\nrules = [{ if = { has_token = { go = true } }, do = ['stop'] }]";
    assert_eq!(warnings(unasked), ["this rule never applies: nothing asks for the token \"go\""]);
}
