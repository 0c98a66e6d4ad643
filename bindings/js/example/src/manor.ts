import Phaser from "phaser";
import {
  Behavior,
  Replay,
  World,
  importMap,
  type AgentId,
  type Imported,
  type Vec2,
  type WorldEvent,
} from "watchkeep/levels";
import { DEPTHS, FRAMES, TILE, ripple, speak } from "./art.js";
import { Doors } from "./doors.js";
import { Guard } from "./guard.js";
import { hideEnding, show, showEnding } from "./hud.js";
import { Lighting } from "./lighting.js";
import { Overlays } from "./overlays.js";
import { Thief, type Chest } from "./thief.js";

/** What a guard says for each event that his behaviour emits. */
const BARKS: Record<string, [words: string, color: string]> = {
  huh: ["Huh?", "#ffa53d"],
  shout: ["Thief!", "#ff6b6b"],
  give_up: ["Only the wind.", "#d9dcef"],
};

/** Steal every gem, and get back to the stairs. Phaser and Watchkeep read the same Tiled map. */
export class Manor extends Phaser.Scene {
  private world!: World;
  private thief!: Thief;
  private guards!: Guard[];
  private doors!: Doors;
  private lighting!: Lighting;
  private graphics!: Phaser.GameObjects.Graphics;
  private overlays!: Overlays;
  private gems!: Phaser.GameObjects.Image[];
  private exit!: Vec2;
  private isOver = false;
  private wasSeen = false;

  preload(): void {
    this.load.tilemapTiledJSON("map", "manor.tmj").text("map", "manor.tmj").text("watchman", "watchman.toml");
    this.load.image("tiles", "tiles.svg").spritesheet("sprites", "sprites.svg", { frameWidth: TILE });
  }

  create(): void {
    this.isOver = this.wasSeen = false;
    hideEnding();

    const imported = importMap(this.cache.text.get("map"), { walls: "layer:Walls" });
    this.world = new World({ grid: imported.level.grid(), cellSize: TILE });
    imported.level.furnish(this.world);
    this.addFurniture(imported);
    this.addFigures(imported);
    this.addTiles();
    this.graphics = this.add.graphics().setDepth(DEPTHS.cones);
    this.overlays = new Overlays(this, this.world);
    this.world.prepare();
    this.world.startRecording();

    this.physics.world.on("worldstep", () => this.tick());
    this.onKey("SPACE", () => this.isOver || this.thief.throwCoin());
    this.onKey("E", () => this.isOver || this.thief.toggleHiding());
    this.onKey("O", () => this.overlays.toggle());
    this.onKey("R", () => this.scene.restart());
    this.events.once("shutdown", () => this.world.free());
  }

  override update(): void {
    if (this.doors.update()) this.lighting.redraw();
    this.graphics.clear();
    for (const guard of this.guards) guard.draw(this.graphics);
    this.overlays.draw(this.graphics);

    show("gems", `Gems ${this.gems.filter((gem) => !gem.visible).length} of ${this.gems.length}`);
    show("coins", `Coins ${this.thief.coins}`);
    show("status", this.isOver ? "" : this.status());
  }

  /** Report the bodies, step the world, and move the bodies. */
  private tick(): void {
    if (this.isOver) return;
    this.thief.tick();
    this.doors.openAt(this.world.cellAt(this.thief.position));
    for (const guard of this.guards) guard.report();
    this.world.step();
    for (const guard of this.guards) guard.move();
    for (const event of this.world.events()) this.react(event);
    this.applyRules();
  }

  private react(event: WorldEvent): void {
    if (event.type === "emitted" && event.name in BARKS)
      speak(this, this.world.agent(event.agent).position, ...BARKS[event.name]);
    if (event.type === "suspicionChanged" && event.level === "sure") this.wasSeen = true;
    if (event.type === "hidingPlaceOpened") {
      ripple(this, this.world.agent(event.agent).position, TILE, 0xff4d4d);
      if (event.found) this.lose(event.agent);
    }
  }

  private applyRules(): void {
    if (this.isOver || this.thief.isHiding) return;
    const touches = (at: Vec2) => Phaser.Math.Distance.BetweenPoints(at, this.thief.position) < 0.65 * TILE;
    for (const gem of this.gems.filter((gem) => gem.visible && touches(gem))) {
      gem.setVisible(false);
      ripple(this, gem, TILE, 0x84e9ff);
    }
    const captor = this.guards.find((guard) => guard.isAlarmed && touches(guard.sprite.body.center));
    if (captor) this.lose(captor.agent.id);
    else if (this.hasAllGems() && touches(this.exit)) {
      const seconds = Math.round(this.world.tick * this.world.tickSeconds);
      this.end("You got away", `It took ${seconds} s. ${this.wasSeen ? "Now try it unseen." : "Nobody saw you."}`);
    }
  }

  /** The recording tells how the guard came to be there. */
  private lose(captor: AgentId): void {
    const recording = this.world.recording();
    if (!recording) throw new Error("the world is not recording");
    const replay = new Replay(recording, { agent: "guard", target: "thief" });
    replay.seek(replay.lastTick);
    this.end("Caught", replay.why(captor).summary);
    replay.free();
    recording.free();
    this.cameras.main.shake(200, 0.006);
  }

  private end(title: string, text: string): void {
    this.isOver = true;
    this.physics.pause();
    showEnding(title, text);
  }

  private hasAllGems(): boolean {
    return this.gems.every((gem) => !gem.visible);
  }

  private status(): string {
    if (this.thief.isHiding) return "You are hiding. Press E to come out.";
    if (this.guards.some((guard) => guard.isAlarmed)) return "They are after you! Run, or hide unseen.";
    if (this.thief.nearbyChest()) return "Press E to hide in the chest.";
    if (this.hasAllGems()) return "Get back to the green stairs.";
    if (this.world.lightAt(this.thief.position) > 0.3) return "In the light, guards see you from afar.";
    return "In the dark, only the bright cones see you.";
  }

  private addTiles(): void {
    const map = this.make.tilemap({ key: "map" });
    const tiles = map.addTilesetImage("tiles");
    if (!tiles) throw new Error('the map has no tileset "tiles"');
    map.createLayer("Ground", tiles);
    const walls = map.createLayer("Walls", tiles).setCollisionByExclusion([-1]);
    this.physics.add.collider([this.thief.sprite, ...this.guards.map((guard) => guard.sprite)], walls);
  }

  /** `furnish` has put the doors and lamps in the world. The gems and the exit are this game's own objects. */
  private addFurniture({ objects, placement }: Imported): void {
    const positionsOf = (name: string) =>
      objects.filter((it) => it.class === name).map((it) => placement.toPixels(it.position));
    [this.exit] = positionsOf("Exit");
    this.gems = positionsOf("Loot").map((at) => this.addSprite(at, FRAMES.gem, DEPTHS.loot));
    this.tweens.add({ targets: this.gems, scale: 0.82, duration: 700, ease: "Sine.InOut", yoyo: true, repeat: -1 });
    for (const { position } of this.world.lamps()) this.addSprite(position, FRAMES.lamp, DEPTHS.loot);
    this.doors = new Doors(this, this.world);
    this.lighting = new Lighting(this, this.world);
  }

  private addFigures({ level, objects }: Imported): void {
    const { world } = this;
    const chests = level
      .props()
      .filter((prop) => prop.type === "chest")
      .map(({ cell }): Chest => {
        const position = world.cellCenter(cell);
        this.addSprite(position, FRAMES.chest, DEPTHS.loot);
        return { id: world.addSpot({ kind: "chest", position, openingSeconds: 1 }), position };
      });
    this.thief = new Thief(this, world, world.cellCenter(level.locationsOf("start")[0]), chests);

    const watchman = Behavior.fromToml(this.cache.text.get("watchman"));
    this.guards = level.sentries().map((post) => {
      const name = objects.find(
        ({ purpose, cell }) => purpose === "guard" && cell.x === post.x && cell.y === post.y,
      )?.name;
      return new Guard(this, world, world.agent(level.addSentry(world, post, watchman, { name })));
    });
  }

  private addSprite(at: Vec2, frame: number, depth: number): Phaser.GameObjects.Image {
    return this.add.image(at.x, at.y, "sprites", frame).setDepth(depth);
  }

  private onKey(name: string, act: () => unknown): void {
    this.input.keyboard?.on(`keydown-${name}`, (event: KeyboardEvent) => event.repeat || act());
  }
}
