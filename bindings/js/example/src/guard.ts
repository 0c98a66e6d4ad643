import Phaser from "phaser";
import type { Agent, World } from "watchkeep";
import { DEPTHS, FRAMES, TILE } from "./art.js";

/** The wide, faint cone is where he sees a thief in full light. The bright one is where he sees him in the dark too. */
const CONES = [
  { light: 1, opacity: 0.13 },
  { light: 0, opacity: 0.24 },
];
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
    for (const { light, opacity } of CONES) {
      const corners = this.agent.sightOutline(light).map(({ x, y }) => new Phaser.Math.Vector2(x, y));
      if (corners.length > 0) graphics.fillStyle(color, opacity).fillPoints(corners, true);
    }

    const suspicion = this.agent.suspicion ?? 0;
    if (suspicion === 0) return;
    graphics.lineStyle(4, color).beginPath();
    graphics.arc(this.sprite.x, this.sprite.y, 26, -Math.PI / 2, 2 * Math.PI * suspicion - Math.PI / 2).strokePath();
  }
}
