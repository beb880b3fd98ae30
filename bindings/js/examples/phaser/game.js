// A platformer for Phaser 3 or 4. The arrow keys run and jump, and R starts again.

import { CaromPlugin } from "carom/phaser";
import * as Phaser from "phaser";

const COINS = [
  [70, 182],
  [120, 130],
  [208, 150],
  [280, 150],
  [376, 120],
  [480, 116],
];

class Level extends Phaser.Scene {
  preload() {
    this.load.tilemapTiledJSON("map", "map.tmj").svg("tiles", "tiles.svg");
  }

  create() {
    const map = this.make.tilemap({ key: "map" });
    const ground = map.createLayer("Ground", map.addTilesetImage("tiles"));
    const player = this.add
      .rectangle(40, 180, 10, 16, 0x5cc8ff)
      .setOrigin(0.5, 1)
      .setName("player");
    const lift = this.add.rectangle(376, 196, 80, 8, 0xb794ff);
    const coins = this.add.group(COINS.map(([x, y]) => this.add.circle(x, y, 5, 0xffc857)));
    const score = this.add.text(24, 8, `${COINS.length} coins to go`).setName("score");
    const keys = this.input.keyboard.createCursorKeys();
    this.input.keyboard.on("keydown-R", () => this.scene.restart());

    this.carom.gravity.y = 1100;
    this.carom.addTilemapLayer(ground);
    const hero = this.carom.addActor(player, { walk: { snapDistance: 6, stepHeight: 3 } });
    const platform = this.carom.addSolid(lift, { velocity: [0, -30] });
    for (const coin of coins.getChildren()) this.carom.add(coin);

    this.carom.overlap(player, coins, (_, coin) => {
      coin.destroy();
      score.text = coins.getLength() > 0 ? `${coins.getLength()} coins to go` : "You win!";
    });
    this.carom.collider(player, ground, (_, tile, { normal }) => {
      if (tile.properties.breaks && normal.y > 0) ground.putTileAt(-1, tile.x, tile.y);
    });
    this.carom.onStep(() => {
      hero.velocity.x = 120 * (keys.right.isDown - keys.left.isDown);
      if (keys.up.isDown && hero.onFloor) hero.velocity.y = -380;
      hero.dropThrough = keys.down.isDown;
      if (lift.y < 132 || lift.y > 196) platform.velocity.y = lift.y < 132 ? 30 : -30;
      if (player.y > 300) this.scene.restart();
    });
  }
}

export const game = new Phaser.Game({
  width: 512,
  height: 224,
  zoom: 2,
  backgroundColor: "#111722",
  plugins: { scene: [CaromPlugin.config] },
  scene: Level,
});
