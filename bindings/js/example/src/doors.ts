import type Phaser from "phaser";
import type { Cell, World } from "watchkeep";
import { DEPTHS, FRAMES, TILE } from "./art.js";

/** Shows the world's doors. Guards open and shut them. The thief opens them and leaves them so, which guards notice. */
export class Doors {
  private readonly leaves: { cell: Cell; image: Phaser.GameObjects.Image; isOpen: boolean }[];

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly world: World,
  ) {
    this.leaves = world.doors().map(({ cell }) => {
      const isUpright = world.terrain({ x: cell.x, y: cell.y - 1 }) === "wall";
      const { x, y } = world.cellCenter(cell);
      const hinge = isUpright ? { x, y: y - TILE / 2 } : { x: x - TILE / 2, y };
      const image = scene.add.image(hinge.x, hinge.y, "sprites", FRAMES.door).setOrigin(0, 0.5);
      return { cell, image: image.setAngle(isUpright ? 90 : 0).setDepth(DEPTHS.furniture), isOpen: false };
    });
  }

  openAt(cell: Cell): void {
    if (this.world.door(cell)?.state === "shut") this.world.setDoorState(cell, "open");
  }

  /** Slides each door that has changed, and says whether any has. */
  update(): boolean {
    const changed = this.leaves.filter(({ cell, isOpen }) => isOpen !== (this.world.door(cell)?.state === "open"));
    for (const leaf of changed) {
      leaf.isOpen = !leaf.isOpen;
      this.scene.tweens.add({ targets: leaf.image, scaleX: leaf.isOpen ? 0.12 : 1, duration: 140 });
    }
    return changed.length > 0;
  }
}
