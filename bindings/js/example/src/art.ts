// The sizes, frames and drawing order that the other files share.

import type Phaser from "phaser";
import type { Vec2 } from "watchkeep";

/** A tile's width in pixels. The world counts in pixels too. */
export const TILE = 48;

export const FRAMES = { thief: 0, guard: 1, gem: 2, coin: 3, door: 4, chest: 5, lamp: 6 } as const;

export const DEPTHS = { furniture: 1, darkness: 2, cones: 3, loot: 4, figures: 5, effects: 6 } as const;

/** A circle that widens and fades. */
export function ripple(scene: Phaser.Scene, at: Vec2, radius: number, color: number): void {
  const ring = scene.add.circle(at.x, at.y, 4).setStrokeStyle(2, color).setDepth(DEPTHS.effects);
  scene.tweens.add({
    targets: ring,
    radius,
    alpha: 0,
    duration: 550,
    ease: "Cubic.Out",
    onComplete: () => ring.destroy(),
  });
}

/** Words that rise and fade. */
export function speak(scene: Phaser.Scene, at: Vec2, words: string, color: string): void {
  const style = { color, font: "bold 20px sans-serif", stroke: "#12131f", strokeThickness: 5 };
  const text = scene.add
    .text(at.x, at.y - 40, words, style)
    .setOrigin(0.5)
    .setDepth(DEPTHS.effects);
  scene.tweens.add({
    targets: text,
    y: "-=16",
    alpha: 0,
    duration: 1500,
    ease: "Cubic.In",
    onComplete: () => text.destroy(),
  });
}
