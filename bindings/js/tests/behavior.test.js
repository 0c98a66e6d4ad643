import assert from "node:assert/strict";
import { test } from "node:test";
import { Behavior, init } from "watchkeep";
import { behaviorText } from "./golden/files.js";
import { refuses } from "./support.js";

await init();

test("each stock behaviour is its own, and reads back from its source", () => {
  const stock = ["guard", "soldier", "civilian", "dog", "companion", "sentry", "crow"].map((name) => Behavior[name]());
  assert.equal(new Set(stock.map((it) => it.source)).size, stock.length);
  for (const it of stock) assert.deepEqual(Behavior.fromToml(it.source).states(), it.states());
});

test("a behaviour describes itself", () => {
  const behavior = Behavior.fromToml(`version = 1
name = "cat"
start = "doze"
places = ["basket"]
[states.rest]
[states.doze]
parent = "rest"
rules = [{ if = { after = 100 }, enter = "walk" }]
[states.walk]
[states.unused]`);
  assert.deepEqual([behavior.name, behavior.startState, behavior.places()], ["cat", "doze", ["basket"]]);
  assert.deepEqual([behavior.parentOf("doze"), behavior.parentOf("walk")], ["rest", undefined]);
  assert.deepEqual(behavior.transitions(), [{ from: "doze", to: "walk" }]);
  assert.ok(behavior.warnings().some(({ line, message }) => line === 10 && message.includes("unused")));
  assert.match(behavior.toGraphviz(), /digraph/);
  assert.match(behavior.toMermaid(), /flowchart/);
  assert.equal(behavior.colorOf("walk").length, 4);
});

test("`extends` asks the caller for other files", () => {
  const text = 'version = 1\nextends = "base.toml"';
  const files = { "base.toml": 'version = 1\nextends = "guard"' };
  assert.deepEqual(
    Behavior.fromToml(text, (name) => files[name])
      .bases()
      .map(({ name }) => name),
    ["base.toml", "guard"],
  );
  refuses(() => Behavior.fromToml(text, () => undefined), "behavior", /no such file/);
  refuses(() => Behavior.fromToml(text, async () => ""), "behavior", /gave an instance of Promise/);
  refuses(() => Behavior.fromToml(text, () => assert.fail("the disk is gone")), "behavior", /the disk is gone/);
});

test("an error lists each fault with its line", () => {
  const text = 'version = 1\nstart = "a"\n[states.a]\nrules = [{ enter = "b" }]\non_entry = ["stopp"]';
  const { diagnostics } = refuses(
    () => Behavior.fromToml(text),
    "behavior",
    /line 4, column 20: there is no state "b"/,
  );
  assert.deepEqual(diagnostics.map(({ line }) => line).sort(), [4, 5]);
});

test("a net's weights can be replaced", () => {
  const text = behaviorText("medley");
  const [, net] = text.match(/\[nets\.(\w+)/);
  const behavior = Behavior.fromToml(text);
  const halves = behavior.weights(net).map(() => 0.5);
  assert.deepEqual(behavior.withWeights(net, halves).weights(net), halves);
  refuses(() => behavior.withWeights(net, []), "wrongCount");
});
