import Phaser from "phaser";
import type { SpotId, TargetId, Vec2, World } from "watchkeep";
import { DEPTHS, FRAMES, TILE, ripple } from "./art.js";

const SNEAKING_SPEED = 3 * TILE;
const RUNNING_SPEED = 5.4 * TILE;
const RADIUS = 13;
const TICKS_BETWEEN_FOOTSTEPS = 16;
const LONGEST_THROW = 6 * TILE;

export interface Chest {
  id: SpotId;
  position: Vec2;
}

/** The player. To Watchkeep he is a target that makes noises. */
export class Thief {
  readonly sprite: Phaser.Types.Physics.Arcade.ImageWithDynamicBody;
  readonly id: TargetId;
  coins = 4;
  private readonly keys: Record<string, Phaser.Input.Keyboard.Key>;
  private heading = new Phaser.Math.Vector2(0, -1);

  constructor(
    private readonly scene: Phaser.Scene,
    private readonly world: World,
    start: Vec2,
    private readonly chests: Chest[],
  ) {
    this.id = world.addTarget(start);
    this.sprite = scene.physics.add.image(start.x, start.y, "sprites", FRAMES.thief).setRotation(this.heading.angle());
    this.sprite.setCircle(RADIUS, TILE / 2 - RADIUS, TILE / 2 - RADIUS).setDepth(DEPTHS.figures);
    this.keys = scene.input.keyboard?.addKeys("UP,DOWN,LEFT,RIGHT,W,A,S,D,SHIFT,SPACE") as typeof this.keys;
  }

  get isHiding(): boolean {
    return this.world.targetHidingPlace(this.id) !== undefined;
  }

  get position(): Vec2 {
    return this.sprite.body.center;
  }

  /** Before the world's step. */
  tick(): void {
    this.sprite.setAlpha(this.isHiding ? 0.3 : 1).setVelocity(0);
    if (this.isHiding) return;
    this.world.setTargetPosition(this.id, this.position);

    const held = (...names: string[]) => Number(names.some((name) => this.keys[name].isDown));
    const direction = new Phaser.Math.Vector2(
      held("RIGHT", "D") - held("LEFT", "A"),
      held("DOWN", "S") - held("UP", "W"),
    );
    if (direction.length() === 0) return;
    this.heading = direction.normalize();
    const speed = held("SHIFT") ? RUNNING_SPEED : SNEAKING_SPEED;
    this.sprite.setVelocity(direction.x * speed, direction.y * speed);
    this.sprite.rotation = Phaser.Math.Angle.RotateTo(this.sprite.rotation, direction.angle(), 0.35);

    if (held("SHIFT") && this.world.tick % TICKS_BETWEEN_FOOTSTEPS === 0) {
      this.world.makeNoise(this.position, { loudness: 0.7, name: "a footstep" });
      ripple(this.scene, this.position, 2 * TILE, 0xffffff);
    }
  }

  /** The coin flies straight ahead, and guards hear it where it lands. */
  throwCoin(): void {
    if (this.coins === 0 || this.isHiding) return;
    this.coins--;
    const landing = new Phaser.Math.Vector2(this.position.x, this.position.y);
    const step = this.heading.clone().scale(TILE / 4);
    for (let flown = 0; flown < LONGEST_THROW && this.isOpen(landing.clone().add(step)); flown += TILE / 4)
      landing.add(step);

    const coin = this.scene.add.image(this.position.x, this.position.y, "sprites", FRAMES.coin).setDepth(DEPTHS.loot);
    const land = () => {
      this.world.makeNoise(landing, { loudness: 1.3, name: "a coin" });
      ripple(this.scene, landing, 3 * TILE, 0xf2c14e);
    };
    this.scene.tweens.add({
      targets: coin,
      x: landing.x,
      y: landing.y,
      duration: 400,
      ease: "Quad.Out",
      onComplete: land,
    });
  }

  nearbyChest(): Chest | undefined {
    return this.chests.find(({ position }) => Phaser.Math.Distance.BetweenPoints(position, this.position) < 1.1 * TILE);
  }

  /** A guard who sees him climb in will come and open the chest. */
  toggleHiding(): void {
    const chest = this.isHiding ? undefined : this.nearbyChest();
    this.world.setTargetHiding(this.id, chest?.id);
    if (chest) this.sprite.body.reset(chest.position.x, chest.position.y);
  }

  private isOpen(position: Vec2): boolean {
    const cell = this.world.cellAt(position);
    return this.world.terrain(cell) === "floor" && this.world.door(cell)?.state !== "shut";
  }
}
