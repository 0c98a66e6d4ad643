import type Phaser from "phaser";
import type { Overlay, World } from "watchkeep";

const OVERLAYS: Overlay[] = ["squads", "paths", "memory"];

/** Draws where guards are going, what they remember, and where they think that the thief could be. */
export function drawOverlays(graphics: Phaser.GameObjects.Graphics, world: World): void {
  for (const shape of OVERLAYS.flatMap((overlay) => world.shapes(overlay))) {
    const [red, green, blue, opacity] = shape.color;
    const color = (red << 16) | (green << 8) | blue;
    graphics.fillStyle(color, opacity / 255).lineStyle(2, color, opacity / 255);
    if (shape.type === "line") graphics.lineBetween(shape.from.x, shape.from.y, shape.to.x, shape.to.y);
    if (shape.type === "disc") graphics.fillCircle(shape.center.x, shape.center.y, shape.radius);
    if (shape.type === "rect")
      graphics.fillRect(shape.min.x, shape.min.y, shape.max.x - shape.min.x, shape.max.y - shape.min.y);
  }
}
