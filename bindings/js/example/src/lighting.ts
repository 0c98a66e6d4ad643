import type Phaser from "phaser";
import type { World } from "watchkeep";
import { DEPTHS, TILE } from "./art.js";

/** Pixels between two samples of the light. */
const SPACING = TILE / 3;

/** Darkens the map by the same light that guards see by. */
export class Lighting {
  private readonly texture: Phaser.Textures.CanvasTexture;

  constructor(
    scene: Phaser.Scene,
    private readonly world: World,
  ) {
    const { max } = world.bounds();
    const texture = scene.textures.createCanvas("darkness", max.x / SPACING, max.y / SPACING);
    if (!texture) throw new Error("cannot make the texture of the darkness");
    this.texture = texture;
    scene.add.image(0, 0, texture).setOrigin(0).setScale(SPACING).setDepth(DEPTHS.darkness);
    scene.events.once("shutdown", () => scene.textures.remove(texture));
    this.redraw();
  }

  /** Call it when a door has moved. */
  redraw(): void {
    const { width, height, context } = this.texture;
    const image = context.createImageData(width, height);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const light = this.world.lightAt({ x: (x + 0.5) * SPACING, y: (y + 0.5) * SPACING });
        // From a thick blue to a thin amber.
        const warmth = light ** 3;
        image.data.set(
          [10 + 245 * warmth, 14 + 180 * warmth, 48 + 40 * warmth, 150 - 122 * light],
          4 * (y * width + x),
        );
      }
    }
    context.putImageData(image, 0, 0);
    this.texture.refresh();
  }
}
