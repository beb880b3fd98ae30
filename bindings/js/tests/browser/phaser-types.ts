// Compiled against Phaser's own declarations, and never run.

import { CaromPlugin } from "carom/phaser";
import Phaser from "phaser";

class Level extends Phaser.Scene {
  declare carom: CaromPlugin;

  create(ground: Phaser.Tilemaps.TilemapLayer) {
    const player = this.add.sprite(0, 0, "player");
    const coins = this.add.group();
    this.carom.addTilemapLayer(ground, { tiles: (tile) => tile.index > 3 });
    this.carom.addActor(player, { shape: [2, 2, 12, 14] }).gameObject.play("run");
    this.carom.addSolid(this.add.rectangle(0, 0, 9, 9), { tweened: true });
    for (const it of [this.add.zone(0, 0, 9, 9), this.add.container(), this.add.text(0, 0, "")])
      this.carom.add(it);
    this.carom.overlap(player, coins, (_, coin: Phaser.GameObjects.Sprite) => coin.destroy());
    this.carom.collider(
      [player],
      ground,
      (_, tile: Phaser.Tilemaps.Tile, { normal }) => tile.x + normal.x,
    );
    this.carom.bodyOf(player)?.refresh();
    // @ts-expect-error A misspelt option.
    this.carom.add(player, { bounse: 1 });
  }
}

new Phaser.Game({ plugins: { scene: [CaromPlugin.config] }, scene: Level });
