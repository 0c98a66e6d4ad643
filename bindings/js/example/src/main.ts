import Phaser from "phaser";
import { init } from "watchkeep/levels";
import { TILE } from "./art.js";
import { Manor } from "./manor.js";

await init();

const game = new Phaser.Game({
  parent: "game",
  width: 28 * TILE,
  height: 17 * TILE,
  backgroundColor: "#0d0f1c",
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH },
  // Watchkeep's tick is 1/60 s by default, and the scene runs one for each step of the physics.
  physics: { default: "arcade", arcade: { fps: 60, fixedStep: true } },
  audio: { noAudio: true },
  scene: Manor,
});

// For the browser's console.
Object.assign(globalThis, { game });
