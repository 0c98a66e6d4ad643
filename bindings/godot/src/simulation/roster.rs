//! Lets members join and leave, and passes their changes on to the library.

use std::rc::Rc;

use godot::init::is_editor_hint;
use godot::prelude::*;
use watchkeep::Subject;

use super::{Handle, Member, Record, Simulation};
use crate::nodes::{Driver, Motion, WatchkeepAgent, WatchkeepTarget, WatchkeepWorld};
use crate::problem::{Outcome, Problem, refuse};
use crate::scene::{children, world_of};

pub type MemberNode = DynGd<Node2D, dyn Member>;

pub struct Entry {
    node: MemberNode,
    /// From the world. It finds the node again in a scene that has been loaded anew.
    pub path: String,
    /// It has none until the library has accepted it.
    pub record: Option<Record>,
    /// Where it was when that was last reported.
    pub pose: Option<(Transform2D, Option<Vector2>)>,
    pub has_changed: bool,
    has_problem: bool,
    /// An agent has one.
    driver: Option<Rc<Driver>>,
}

impl Entry {
    /// Its node, unless that has left the tree.
    pub fn node(&self) -> Option<MemberNode> {
        (self.node.is_instance_valid() && self.node.is_inside_tree()).then(|| self.node.clone())
    }

    /// Logs a problem once. The text of one that comes from moving may change in each tick, so that is not
    /// logged again until the member has been in order.
    fn note(&mut self, member: &dyn Member, outcome: Outcome, logs_each_text: bool) {
        let problem: Option<Problem> = outcome.err();
        self.has_problem = problem.is_some();
        let earlier = member.membership().replace_problem(problem.clone());
        let is_new = earlier.is_none() || logs_each_text && earlier != problem;
        if let Some(problem) = problem.filter(|_| is_new && !is_editor_hint()) {
            problem.log(&member.node());
        }
    }
}

impl Simulation {
    pub fn has(&self, node: InstanceId) -> bool {
        self.entries.contains_key(&node)
    }

    pub fn record(&self, node: InstanceId) -> Option<&Record> {
        self.entries.get(&node)?.record.as_ref()
    }

    fn records(&self) -> impl Iterator<Item = (InstanceId, &Record)> {
        self.entries.iter().filter_map(|(&node, entry)| Some((node, entry.record.as_ref()?)))
    }

    /// The members that have joined, in the order in which they came.
    pub fn members(&self) -> impl Iterator<Item = (MemberNode, &Record)> {
        self.entries.values().filter_map(|entry| Some((entry.node()?, entry.record.as_ref()?)))
    }

    /// Every member, whether or not it could join.
    pub fn member_nodes(&self) -> impl Iterator<Item = MemberNode> {
        self.entries.values().filter_map(Entry::node)
    }

    /// What each agent wants of its body.
    pub fn motions(&self) -> Vec<(Rc<Driver>, Motion)> {
        let motion = |entry: &Entry| {
            Some((entry.driver.clone()?, Motion::of(self, entry.record.as_ref()?)?))
        };
        self.entries.values().filter_map(motion).collect()
    }

    pub fn known_nodes(&self) -> Vec<InstanceId> {
        self.entries.keys().copied().chain(self.map.nodes()).collect()
    }

    pub fn id_of(&self, handle: Handle) -> Option<InstanceId> {
        let index = self.index.get_or_init(|| {
            self.records()
                .flat_map(|(id, it)| it.handles().into_iter().map(move |it| (it, id)))
                .collect()
        });
        index.get(&handle).copied()
    }

    pub fn node_of<T: GodotClass>(&self, handle: Handle) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.id_of(handle)?).ok()
    }

    /// The agent or target that a node is, or has as a child.
    pub fn subject_of(&self, node: &Gd<Node2D>) -> Outcome<Subject> {
        let agents = children::<WatchkeepAgent>(node).into_iter().map(|it| it.instance_id());
        let targets = children::<WatchkeepTarget>(node).into_iter().map(|it| it.instance_id());
        let mut candidates = [node.instance_id()].into_iter().chain(agents).chain(targets);
        candidates.find_map(|id| self.record(id)?.subject()).map_or_else(
            || {
                refuse(format!(
                    "\"{}\" is neither an agent nor a target of this world",
                    node.get_name()
                ))
            },
            Ok,
        )
    }

    /// Looks at nodes that have entered or left the tree, and then passes on the changes that wait.
    pub fn take_in(&mut self, moved: &[InstanceId], world: &Gd<WatchkeepWorld>) {
        let find = |&id| {
            Gd::<Node>::try_from_instance_id(id)
                .ok()
                .filter(|it| world_of(it).as_ref() == Some(world))
        };
        let found = Vec::from_iter(moved.iter().map(find));
        for (&id, _) in moved.iter().zip(&found).filter(|it| it.1.is_none()) {
            self.map.remove(id);
            self.remove(id);
        }
        for node in found.iter().flatten() {
            self.map.add(node);
            self.enlist(node, world);
        }
    }

    pub(super) fn enlist(&mut self, node: &Gd<Node>, world: &Gd<WatchkeepWorld>) {
        let Ok(Ok(node)) = node.clone().try_cast::<Node2D>().map(Gd::try_dynify::<dyn Member>)
        else {
            return;
        };
        node.dyn_bind().membership().join(&self.runtime);
        let (id, path) = (node.instance_id(), world.get_path_to(&node).to_string());
        let driver = node.clone().into_gd().try_cast().ok().map(Driver::new).map(Rc::new);
        let new = || Entry {
            node,
            path: String::new(),
            record: None,
            pose: None,
            has_changed: true,
            has_problem: false,
            driver: None,
        };
        let entry = self.entries.entry(id).or_insert_with(new);
        (entry.path, entry.driver) = (path, driver);
        self.mark_changed(id);
    }

    pub fn mark_changed(&mut self, node: InstanceId) {
        if let Some(entry) = self.entries.get_mut(&node) {
            (entry.has_changed, self.has_changed_members) = (true, true);
        }
    }

    pub(super) fn mark_changed_if(&mut self, test: impl Fn(&Entry) -> bool) {
        self.entries.values_mut().for_each(|entry| entry.has_changed |= test(entry));
        self.has_changed_members = true;
    }

    /// Passes on the properties of the members that were marked.
    pub(super) fn sync_changed(&mut self) {
        if !std::mem::take(&mut self.has_changed_members) {
            return;
        }
        // A follower may come before its leader, so whoever is refused gets a second try.
        for is_last_try in [false, true] {
            for index in 0..self.entries.len() {
                let entry = &self.entries[index];
                let Some(node) = entry.has_changed.then(|| entry.node()).flatten() else {
                    continue;
                };
                let outcome = self.sync(index, &*node.dyn_bind());
                self.entries[index].has_changed = outcome.is_err() && !is_last_try;
                if outcome.is_ok() || is_last_try {
                    self.entries[index].note(&*node.dyn_bind(), outcome, true);
                }
            }
        }
    }

    /// For a setter, whose node cannot be bound again.
    pub fn sync_now(&mut self, node: InstanceId, member: &dyn Member) {
        if let Some(index) =
            self.entries.get_index_of(&node).filter(|&it| self.entries[it].node().is_some())
        {
            let outcome = self.sync(index, member);
            self.entries[index].note(member, outcome, true);
        }
    }

    /// Reports each member that has moved.
    pub fn report_positions(&mut self) {
        let mut index = 0;
        while let Some((&id, entry)) = self.entries.get_index(index) {
            match entry.node() {
                Some(node) => {
                    self.report_position(index, &node);
                    index += 1;
                }
                None => self.remove(id),
            }
        }
    }

    pub(super) fn command(
        &mut self,
        node: InstanceId,
        call: impl FnOnce(&mut Self, &Record) -> Outcome,
    ) -> Outcome {
        let found =
            self.entries.get_full(&node).and_then(|(index, _, it)| Some((index, it.node()?)));
        let Some((index, node)) = found else { return refuse("it has not joined its world") };
        self.report_position(index, &node);
        let Some(record) = self.entries[index].record.clone() else {
            let cause = node.dyn_bind().membership().problem().map(|it| format!(", because {it}"));
            return refuse(format!("it has not joined its world{}", cause.unwrap_or_default()));
        };
        call(self, &record)
    }

    /// For an agent or a target that is in order, this binds no node.
    fn report_position(&mut self, index: usize, node: &MemberNode) {
        let entry = &mut self.entries[index];
        let follows_another =
            matches!(entry.record, None | Some(Record::Link(_) | Record::Spot(_)));
        let second = follows_another.then(|| node.dyn_bind().second_position()).flatten();
        let pose = Some((node.get_global_transform(), second));
        let is_waiting = entry.record.as_ref().is_some_and(Record::is_waiting);
        if std::mem::replace(&mut entry.pose, pose) == pose && !is_waiting {
            return;
        }
        if !entry.has_problem {
            let mut record = entry.record.take();
            let is_reported = match &mut record {
                Some(Record::Agent(agent)) => agent.report_position(self, node).is_ok(),
                Some(Record::Target(target)) => target.report_position(self, node).is_ok(),
                _ => false,
            };
            self.entries[index].record = record;
            if is_reported {
                return;
            }
        }
        let member = node.dyn_bind();
        let outcome = self.sync(index, &*member);
        self.entries[index].note(&*member, outcome, false);
    }

    fn sync(&mut self, index: usize, member: &dyn Member) -> Outcome {
        let mut record = self.entries[index].record.clone();
        let outcome = member.sync(self, &mut record);
        self.entries[index].record = record;
        self.index.take();
        outcome
    }

    fn remove(&mut self, node: InstanceId) {
        if let Some(record) = self.entries.shift_remove(&node).and_then(|entry| entry.record) {
            record.remove_from(&mut self.world);
            self.index.take();
        }
    }
}
