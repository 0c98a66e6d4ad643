import Phaser from "phaser";
import type { Agent, Vec2, World } from "watchkeep";
import { DEPTHS, FRAMES, TILE } from "./art.js";

// For drawing only. These follow `sight` in watchman.toml.
const CONE = { degrees: 80, rangeInLight: 6 * TILE, rangeInDark: 3 * TILE };
const RAYS = 28;
const RADIUS = 15;
const CALM = 0xffe9a3;
const COLORS: Record<string, number> = { patrol: CALM, alarm: 0xff4d4d, chase: 0xff4d4d, hunt: 0xff4d4d };
const UNEASY = 0xffa53d;

/** The body of an agent. Arcade physics moves it, and Watchkeep only says where it wants to go. */
export class Guard {
  readonly sprite: Phaser.Types.Physics.Arcade.ImageWithDynamicBody;

  constructor(
    scene: Phaser.Scene,
    private readonly world: World,
    readonly agent: Agent,
  ) {
    this.sprite = scene.physics.add.image(agent.position.x, agent.position.y, "sprites", FRAMES.guard);
    this.sprite.setCircle(RADIUS, TILE / 2 - RADIUS, TILE / 2 - RADIUS).setDepth(DEPTHS.figures);
  }

  get isAlarmed(): boolean {
    return this.agent.suspicionLevel === "sure" || this.agent.state === "hunt";
  }

  /** Before the world's step. */
  report(): void {
    this.world.setAgentPosition(this.agent.id, this.sprite.body.center);
  }

  /** After the world's step. */
  move(): void {
    const { velocity, facing } = this.agent.intent;
    this.sprite.setVelocity(velocity.x, velocity.y).setRotation(Math.atan2(facing.y, facing.x));
  }

  draw(graphics: Phaser.GameObjects.Graphics): void {
    const color = COLORS[this.agent.state] ?? UNEASY;
    const { x, y, rotation } = this.sprite;
    const rays = Array.from({ length: RAYS + 1 }, (_, index) => {
      const angle = rotation + Phaser.Math.DegToRad(CONE.degrees) * (index / RAYS - 0.5);
      const at = (distance: number) =>
        new Phaser.Math.Vector2(x + Math.cos(angle) * distance, y + Math.sin(angle) * distance);
      return { at, length: this.reach(at) };
    });
    for (const [range, opacity] of [
      [CONE.rangeInLight, 0.13],
      [CONE.rangeInDark, 0.24],
    ]) {
      const edge = rays.map(({ at, length }) => at(Math.min(length, range)));
      graphics.fillStyle(color, opacity).fillPoints([new Phaser.Math.Vector2(x, y), ...edge], true);
    }

    const suspicion = this.agent.suspicion ?? 0;
    if (suspicion === 0) return;
    graphics.lineStyle(4, color).beginPath();
    graphics.arc(x, y, 26, -Math.PI / 2, 2 * Math.PI * suspicion - Math.PI / 2).strokePath();
  }

  /** How far a ray goes before a wall or a shut door stops it, by bisection. */
  private reach(at: (distance: number) => Vec2): number {
    let [clear, blocked] = [0, CONE.rangeInLight + 1];
    while (blocked - clear > 3) {
      const middle = (clear + blocked) / 2;
      const point = at(middle);
      const cell = this.world.cellAt(point);
      const isClear = this.world.terrain(cell) !== "wall" && this.world.lineOfSight(this.sprite, point);
      if (isClear) clear = middle;
      else blocked = middle;
    }
    return clear;
  }
}
