from typing import Any, final

from typing_extensions import Self

@final
class Pygame:
    def __new__(cls, rect: type, float_rect: type | None, builtins: dict[str, Any]) -> Self: ...
    def knows(self, collided: object) -> bool: ...
    def hits(
        self,
        sprite: object,
        members: list[Any],
        collided: object,
        first_only: bool,
        may_write: bool,
    ) -> list[Any] | None: ...
    def index(self, members: list[Any], collided: object, may_write: bool) -> GroupIndex | None: ...

@final
class GroupIndex:
    def scan(
        self, sprites: list[Any], start: int, found: dict[Any, list[Any]] | None
    ) -> tuple[int, list[Any] | None]: ...
    def discard(self, sprite: object) -> None: ...
