import type Phaser from "phaser";
import type { Overlay, Shape, World } from "watchkeep";
import { DEPTHS } from "./art.js";

const SHOWN: Overlay[] = ["squads", "paths", "memory"];

/** Draws where guards are going, what they remember, and where they think that the thief could be. */
export class Overlays {
  private isOn = false;
  private readonly labels: Phaser.GameObjects.Text[] = [];

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly world: World,
  ) {}

  toggle(): void {
    this.isOn = !this.isOn;
  }

  draw(graphics: Phaser.GameObjects.Graphics): void {
    const shapes = this.isOn ? SHOWN.flatMap((overlay) => this.world.shapes(overlay)) : [];
    for (const shape of shapes) drawShape(graphics, shape);

    for (const label of this.labels) label.setVisible(false);
    shapes
      .filter((shape) => shape.type === "label")
      .forEach(({ at, text }, index) => {
        this.labels[index] ??= this.scene.add.text(0, 0, "", { font: "bold 18px sans-serif" }).setOrigin(0.5);
        this.labels[index].setText(text).setPosition(at.x, at.y).setDepth(DEPTHS.loot).setVisible(true);
      });
  }
}

function drawShape(graphics: Phaser.GameObjects.Graphics, shape: Shape): void {
  const [red, green, blue, opacity] = shape.color;
  const color = (red << 16) | (green << 8) | blue;
  graphics.fillStyle(color, opacity / 255).lineStyle(2, color, opacity / 255);
  if (shape.type === "line") graphics.lineBetween(shape.from.x, shape.from.y, shape.to.x, shape.to.y);
  if (shape.type === "disc") graphics.fillCircle(shape.center.x, shape.center.y, shape.radius);
  if (shape.type === "rect")
    graphics.fillRect(shape.min.x, shape.min.y, shape.max.x - shape.min.x, shape.max.y - shape.min.y);
}
