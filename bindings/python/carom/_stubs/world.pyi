from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, TypeAlias, TypeVar, final, overload

from typing_extensions import Buffer, Self

from carom._stubs.combat import BoxSet, Hitbox, Hurtbox
from carom._stubs.levels import (
    Level,
    LevelObject,
    Room,
)
from carom._stubs.narrow import Hit
from carom._stubs.outcomes import Carry, Event, Impact, Move, Turn
from carom._stubs.shapes import Mask, Rect, Shape, Tile
from carom._vec2 import Vec2
from carom.typing import ArrayLike, BodiesLike, LayersLike, ShapeLike, TileLike, VectorLike

_Out = TypeVar("_Out")
_Layers: TypeAlias = LayersLike | None
_Ignore: TypeAlias = BodiesLike | None
_OneWay: TypeAlias = Literal["solid", "facing", "skip"]
_Names: TypeAlias = str | Iterable[str] | None

@final
class Solids: ...

@final
class World:
    @property
    def bodies(self) -> list[Body]: ...
    @property
    def layers(self) -> tuple[str, ...]: ...
    def __new__(cls, layers: _Names = None) -> Self: ...
    def add(
        self,
        shape: ShapeLike,
        position: VectorLike = (0, 0),
        angle: float = 0,
        layer: str = "default",
        data: Any = None,
        *,
        blocked_by: LayersLike = ...,
        one_way: VectorLike | None = None,
        enabled: bool = True,
        pushes: _Layers = None,
        carries: bool = False,
        mass: float = 1,
    ) -> Body: ...
    def add_solid(
        self,
        shape: ShapeLike,
        position: VectorLike = (0, 0),
        angle: float = 0,
        layer: str = "default",
        data: Any = None,
        *,
        blocked_by: LayersLike = ...,
        one_way: VectorLike | None = None,
        enabled: bool = True,
        pushes: _Layers = None,
        carries: bool = False,
        mass: float = 1,
    ) -> Body: ...
    def add_actor(
        self,
        shape: ShapeLike,
        position: VectorLike = (0, 0),
        angle: float = 0,
        layer: str = "default",
        data: Any = None,
        *,
        blocked_by: LayersLike = ...,
        one_way: VectorLike | None = None,
        enabled: bool = True,
        pushes: _Layers = None,
        carries: bool = False,
        mass: float = 1,
    ) -> Body: ...
    def add_boundary(
        self,
        area: ShapeLike,
        position: VectorLike = (0, 0),
        angle: float = 0,
        layer: str = "default",
        data: Any = None,
        *,
        enabled: bool = True,
    ) -> Body: ...
    def add_level(
        self,
        level: Level,
        data: Callable[[LevelObject], Any] | None = None,
        position: VectorLike = (0, 0),
    ) -> Room: ...
    def get(self, id: int) -> Body | None: ...
    def set_positions(self, bodies: BodiesLike, xy: ArrayLike) -> None: ...
    @overload
    def positions(self, bodies: BodiesLike, out: None = None) -> list[Vec2]: ...
    @overload
    def positions(self, bodies: BodiesLike, out: _Out) -> _Out: ...
    def overlapping(
        self, shape: ShapeLike, layers: _Layers = None, ignore: _Ignore = None
    ) -> list[Body]: ...
    def at_point(
        self, point: VectorLike, layers: _Layers = None, ignore: _Ignore = None
    ) -> list[Body]: ...
    def nearest(
        self,
        point: VectorLike,
        layers: _Layers = None,
        ignore: _Ignore = None,
        within: float | None = None,
    ) -> Body | None: ...
    def nearest_all(
        self,
        point: VectorLike,
        layers: _Layers = None,
        ignore: _Ignore = None,
        within: float | None = None,
    ) -> list[Body]: ...
    def raycast(
        self,
        origin: VectorLike,
        delta: VectorLike,
        layers: _Layers = None,
        ignore: _Ignore = None,
        one_way: _OneWay = "solid",
    ) -> Hit | None: ...
    def raycast_all(
        self,
        origin: VectorLike,
        delta: VectorLike,
        layers: _Layers = None,
        ignore: _Ignore = None,
        one_way: _OneWay = "solid",
    ) -> list[Hit]: ...
    def sweep(
        self,
        shape: ShapeLike,
        delta: VectorLike,
        layers: _Layers = None,
        ignore: _Ignore = None,
        one_way: _OneWay = "solid",
        turn: float = 0,
        pivot: VectorLike = (0, 0),
    ) -> Hit | None: ...
    def sweep_all(
        self,
        shape: ShapeLike,
        delta: VectorLike,
        layers: _Layers = None,
        ignore: _Ignore = None,
        one_way: _OneWay = "solid",
        turn: float = 0,
        pivot: VectorLike = (0, 0),
    ) -> list[Hit]: ...
    @overload
    def raycast_many(
        self,
        origins: ArrayLike,
        deltas: ArrayLike,
        layers: _Layers = None,
        out: None = None,
        ignore: _Ignore = None,
        one_way: _OneWay = "solid",
    ) -> list[float]: ...
    @overload
    def raycast_many(
        self,
        origins: ArrayLike,
        deltas: ArrayLike,
        layers: _Layers,
        out: _Out,
        ignore: _Ignore = None,
        one_way: _OneWay = "solid",
    ) -> _Out: ...
    @overload
    def raycast_many(
        self,
        origins: ArrayLike,
        deltas: ArrayLike,
        *,
        out: _Out,
        ignore: _Ignore = None,
        one_way: _OneWay = "solid",
    ) -> _Out: ...
    def visibility(
        self,
        eye: VectorLike,
        radius: float,
        direction: float = 0.0,
        fov: float = ...,
        layers: _Layers = ...,
        ignore: _Ignore = None,
        one_way: _OneWay = "skip",
    ) -> list[Vec2]: ...
    def free_spot(
        self,
        shape: ShapeLike,
        near: VectorLike,
        within: float = ...,
        layers: _Layers = ...,
        ignore: _Ignore = None,
    ) -> Vec2 | None: ...
    def occupancy(
        self,
        area: ShapeLike,
        cell_size: float | VectorLike,
        shape: ShapeLike | None = None,
        layers: _Layers = ...,
        ignore: _Ignore = None,
    ) -> Mask: ...
    def pairs(self, a: _Layers = None, b: _Layers = None) -> list[tuple[Body, Body]]: ...
    def build_index(self, layers: _Layers = None) -> None: ...
    def move_many(self, bodies: BodiesLike, deltas: ArrayLike) -> None: ...
    def separate(self, layers: _Layers = None, strength: float = 1.0) -> int: ...
    def move_and_carry(self, solids: BodiesLike, delta: VectorLike, turn: float = 0.0) -> Carry: ...
    def first_impact(self, bodies: BodiesLike, deltas: ArrayLike) -> Impact | None: ...
    def move_to_impact(self, bodies: BodiesLike, deltas: ArrayLike) -> Impact | None: ...
    def watch(
        self,
        a: str,
        b: str | None = None,
        priority: int = 0,
        hits: bool = False,
        once: bool = False,
    ) -> None: ...
    def unwatch(self, a: str, b: str | None = None) -> bool: ...
    def end_frame(self) -> list[Event]: ...
    def snapshot(self) -> Snapshot: ...
    def restore(self, snapshot: Snapshot) -> None: ...
    def checksum(self) -> int: ...
    def draw(
        self, surface: Any, offset: VectorLike = (0, 0), scale: float = 1, contacts: bool = False
    ) -> None: ...
    def __len__(self) -> int: ...
    def __bool__(self) -> bool: ...
    def __iter__(self) -> Iterator[Body]: ...
    def __contains__(self, body: object, /) -> bool: ...

@final
class Body:
    angle: float
    layer: str
    enabled: bool
    carries: bool
    mass: float
    data: Any
    box_set: BoxSet | None
    frame: int
    paused: bool
    mirrored: bool
    mirror_axis: float | None
    team: str | None
    invulnerable: int
    grace: int
    @property
    def bounds(self) -> Rect: ...
    @property
    def kind(self) -> Literal["plain", "solid", "actor"]: ...
    @property
    def alive(self) -> bool: ...
    @property
    def id(self) -> int: ...
    @property
    def world(self) -> World: ...
    @property
    def riding(self) -> Body | None: ...
    @property
    def parent(self) -> Body | None: ...
    @property
    def state(self) -> str | None: ...
    @property
    def finished(self) -> bool: ...
    @property
    def hitboxes(self) -> list[tuple[Hitbox, Shape]]: ...
    @property
    def hurtboxes(self) -> list[tuple[Hurtbox, Shape]]: ...
    @property
    def position(self) -> Vec2: ...
    @position.setter
    def position(self, position: VectorLike) -> None: ...
    @property
    def shape(self) -> Shape: ...
    @shape.setter
    def shape(self, shape: ShapeLike) -> None: ...
    @property
    def blocked_by(self) -> tuple[str | Solids, ...]: ...
    @blocked_by.setter
    def blocked_by(self, blocked_by: LayersLike) -> None: ...
    @property
    def pushes(self) -> tuple[str | Solids, ...]: ...
    @pushes.setter
    def pushes(self, pushes: _Layers) -> None: ...
    @property
    def pixel_position(self) -> Vec2: ...
    @property
    def ignored(self) -> list[Body]: ...
    @property
    def one_way(self) -> Vec2 | None: ...
    @one_way.setter
    def one_way(self, one_way: VectorLike | None) -> None: ...
    def remove(self) -> None: ...
    def set_tile(self, cell: VectorLike, tile: TileLike) -> None: ...
    def tiles_in(self, shape: ShapeLike) -> list[tuple[tuple[int, int], Tile]]: ...
    def erase(self, shape: ShapeLike) -> int: ...
    def fill(self, shape: ShapeLike) -> int: ...
    def overlapping(self, layers: _Layers = None, ignore: _Ignore = None) -> list[Body]: ...
    def fits(self, shape: ShapeLike) -> bool: ...
    def probe(self, delta: VectorLike) -> Hit | None: ...
    def move_and_stop(self, delta: VectorLike) -> Move: ...
    def move_and_slide(self, delta: VectorLike, corner_nudge: float = 0.0) -> Move: ...
    def move_and_walk(
        self,
        delta: VectorLike,
        up: VectorLike = (0, -1),
        max_slope_degrees: float = 45,
        snap_distance: float = 0,
        step_height: float = 0,
        corner_nudge: float = 0,
        drop_through: bool = False,
        constant_speed: bool = False,
    ) -> Move: ...
    def move_and_bounce(
        self, delta: VectorLike, restitution: float = 1.0, rest_speed: float = 0.0
    ) -> Move: ...
    def move_and_carry(self, delta: VectorLike, turn: float = 0.0) -> Carry: ...
    def turn_and_stop(self, angle: float) -> Turn: ...
    def turn_and_slide(self, angle: float) -> Turn: ...
    def ride(self, solid: Body | None) -> None: ...
    def attach(self, parent: Body, turns: bool = False) -> None: ...
    def detach(self) -> None: ...
    def ignore(self, other: Body, until_clear: bool = False) -> None: ...
    def unignore(self, other: Body) -> bool: ...
    def inside(self) -> list[Body]: ...
    def rearm(self) -> None: ...
    def set_hitbox(self, hitbox: Hitbox | ShapeLike) -> None: ...
    def set_hurtbox(self, hurtbox: Hurtbox | ShapeLike) -> None: ...
    def remove_hitbox(self, name: str = "hit") -> bool: ...
    def remove_hurtbox(self, name: str = "hurt") -> bool: ...
    def attack(self, hitbox: Hitbox | ShapeLike, ticks: int = 1) -> None: ...
    def new_attack(self) -> None: ...
    def play(self, state: str) -> None: ...
    def replay(self, state: str) -> None: ...
    def __lt__(self, other: Body, /) -> bool: ...

@final
class Snapshot:
    def checksum(self) -> int: ...
    def to_bytes(self) -> bytes: ...
    @staticmethod
    def from_bytes(data: Buffer) -> Snapshot: ...
    def __copy__(self) -> Self: ...
    def __deepcopy__(self, _memo: object) -> Self: ...
