/** The parts of Phaser that the plugin uses. They are the same in 3 and 4, so it imports neither. */

export interface Emitter {
  on(event: string, listener: (...args: never[]) => void, context?: unknown): unknown;
  off(event: string, listener: (...args: never[]) => void, context?: unknown): unknown;
}

/** Any game object with a position. */
export interface GameObject extends Emitter {
  x: number;
  y: number;
  readonly rotation: number;
  readonly scaleX: number;
  readonly scaleY: number;
  readonly active: boolean;
  /** Missing once it is destroyed. */
  readonly scene: unknown;
  readonly type: string;
  readonly parentContainer: unknown;
}

/** A sprite, an image, a shape, a zone, a text, or a container that has been given a size. */
export interface Sprite extends GameObject {
  readonly width: number;
  readonly height: number;
  readonly displayOriginX: number;
  readonly displayOriginY: number;
  readonly flipX?: boolean;
  readonly flipY?: boolean;
  readonly frame?: { readonly customPivot: boolean };
}

export interface Tile {
  readonly index: number;
  readonly x: number;
  readonly y: number;
  readonly rotation: number;
  readonly flipX: boolean;
  readonly flipY: boolean;
  readonly collideLeft: boolean;
  readonly collideRight: boolean;
  readonly collideUp: boolean;
  readonly collideDown: boolean;
  // biome-ignore lint/suspicious/noExplicitAny: Phaser's own type.
  readonly properties: any;
}

export interface Tileset {
  readonly firstgid: number;
  readonly tileWidth: number;
  readonly tileHeight: number;
  getTileProperties(index: number): object | null | undefined;
  getTileData(index: number): object | null | undefined;
}

export interface TilemapLayer extends GameObject {
  readonly gidMap: readonly (Tileset | undefined)[];
  readonly layer: {
    readonly name: string;
    readonly orientation: unknown;
    readonly width: number;
    readonly height: number;
    readonly baseTileWidth: number;
    readonly baseTileHeight: number;
    readonly data: readonly (readonly (Tile | null)[])[];
  };
}

export interface Graphics {
  clear(): unknown;
  destroy(): void;
  setDepth(depth: number): unknown;
  lineStyle(width: number, color: number): unknown;
  strokePoints(points: never, closeShape: boolean): unknown;
}

export interface Scene {
  readonly sys: {
    readonly events: Emitter;
    readonly add: { graphics(): Graphics };
    readonly cameras: {
      readonly cameras: readonly {
        readonly zoom: number;
        readonly worldView: { x: number; y: number; width: number; height: number };
      }[];
    };
  };
}
