// Every tile layer of a level, solid or not, with a colour for each kind of tile.

import { TileMap, World } from "carom";
import { COLORS, paintOutlines } from "../paint.js";

/** Gives a function that paints what lies in a view. @param {import("carom/levels").Level} level */
export function backdropOf(level) {
  const world = new World();
  const { bodies } = world.addLevel(level);
  const maps = bodies.flatMap(({ shape, position, angle }, layer) => {
    if (!(shape instanceof TileMap) || angle !== 0) return [];
    const { x: width, y: height } = shape.cellSize;
    const cells = shape.cells().map(([cell, tile]) => {
      const hue = Math.round((tile.id ?? 0) * 137.5 + layer * 70) % 360;
      return {
        x: position.x + cell.x * width,
        y: position.y + cell.y * height,
        isFull: tile.isFull,
        color: `hsl(${hue} 45% 55% / 0.2)`,
      };
    });
    return [{ width, height, cells: cells.filter(({ isFull }) => isFull) }];
  });

  /** @param {CanvasRenderingContext2D} context @param {import("carom").Rect} view */
  return (context, view) => {
    const { left, top, right, bottom } = view;
    for (const { width, height, cells } of maps) {
      for (const { x, y, color } of cells) {
        if (x + width < left || x > right || y + height < top || y > bottom) continue;
        context.fillStyle = color;
        context.fillRect(x + width / 32, y + height / 32, width * (15 / 16), height * (15 / 16));
      }
    }
    context.globalAlpha = 0.35;
    paintOutlines(context, world.outlines({ view }), COLORS.wall, "00");
    context.globalAlpha = 1;
  };
}
