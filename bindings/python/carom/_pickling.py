"""What a snapshot's pickle adds to its bytes: which objects its bodies are, and their data."""

from __future__ import annotations

import os
import weakref

from carom._native import Body

_Key = tuple[bytes, int]
_Packed = list[tuple[_Key | None, object]]
_Bodies = list[tuple[Body | None, object]]

_PROCESS = os.urandom(8)
_MOST_DEPTH = 8

# Lets a pickle that comes back to this process find the very objects, while the game holds them.
_pickled: weakref.WeakValueDictionary[_Key, Body] = weakref.WeakValueDictionary()


def _is_plain(data: object, depth: int = 0) -> bool:
    if type(data) is dict:
        data = [*data, *data.values()]
    if type(data) is list or type(data) is tuple:
        return depth < _MOST_DEPTH and all(_is_plain(item, depth + 1) for item in data)
    return data is None or type(data) in (bool, int, float, str, bytes)


def pack(bodies: _Bodies) -> _Packed:
    packed: _Packed = []
    for body, data in bodies:
        key = None
        if body is not None:
            key = (_PROCESS, id(body))
            _pickled[key] = body
        packed.append((key, data if _is_plain(data) else None))
    return packed


def unpack(packed: _Packed) -> _Bodies:
    bodies: _Bodies = []
    for key, data in packed:
        body = None if key is None else _pickled.get(key)
        bodies.append((body, body.data if body is not None and data is None else data))
    return bodies
