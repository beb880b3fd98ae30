"""pygame's values as arguments, and drawing onto its surfaces."""

from xml.etree import ElementTree

import pygame
import pytest

import carom
from carom import Circle, Drawing, Mask, Rect, World
from sprite_scenes import RECTS


@pytest.mark.parametrize("rect_type", RECTS)
def test_rects_and_vectors_go_both_ways(rect_type):
    body = World().add(rect_type(0, 0, 3, 4), position=pygame.Vector2(1, 2))
    assert rect_type(body.bounds) == rect_type(1, 2, 3, 4)
    assert pygame.Vector2(1, 1) + body.position == body.position + pygame.Vector2(1, 1) == (2, 3)
    assert body.position == pygame.Vector2(1, 2)


@pytest.mark.parametrize("kind", ["alpha", "key", "palette", "part", "empty"])
def test_a_surface_gives_the_pixels_of_pygames_mask(kind):
    surface = pygame.Surface((67, 9), pygame.SRCALPHA)
    if kind in ("key", "palette"):
        surface = pygame.Surface((67, 9), depth=24 if kind == "key" else 8)
        surface.set_colorkey("black")
    pygame.draw.ellipse(surface, (255, 255, 255, 140), (3, 1, 64, 7))
    surface = surface.subsurface(
        {"part": (5, 2, 30, 4), "empty": (0, 0, 0, 3)}.get(kind, (0, 0, 67, 9))
    )
    theirs, ours = pygame.mask.from_surface(surface), Mask.from_surface(surface)
    pixels = [(x, y) for x in range(ours.width) for y in range(ours.height)]
    assert (ours.width, ours.height) == surface.get_size()
    assert [ours.get(pixel) for pixel in pixels] == [theirs.get_at(pixel) for pixel in pixels]
    assert (ours.count > 0) == (kind != "empty")
    assert World().add(theirs).shape == Mask.from_shape(theirs) == ours


def lit(surface):
    picture = pygame.mask.from_surface(surface)
    return picture.get_bounding_rects()


def test_one_call_draws_a_world():
    world, surface = World(), pygame.Surface((100, 100), pygame.SRCALPHA)
    world.add_solid((110, 120, 20, 10))
    world.draw(surface, offset=(100, 100), scale=2)
    assert lit(surface) == [pygame.Rect(20, 40, 41, 21)]
    assert surface.get_at((30, 50)).a == 0
    with pytest.raises(ValueError, match="scale"):
        world.draw(surface, scale=0)
    with pytest.raises(TypeError, match="surface"):
        world.draw(None)


def test_a_huge_body_is_drawn_where_it_crosses_the_surface():
    world, surface = World(), pygame.Surface((100, 100), pygame.SRCALPHA)
    world.add_solid((-1e12, 50, 2e12, 1e12))
    world.draw(surface)
    assert lit(surface) == [pygame.Rect(0, 50, 100, 1)]


def test_a_drawing_lists_its_outlines():
    world = World()
    wall, ball = world.add_solid((0, 0, 10, 10), layer="<wall>"), world.add(Circle(12, 5, 4))
    drawing = Drawing().world(world).overlaps(world).label((30, 30), "here").path([(0, 0), (9, 9)])
    drawing.hit(world.raycast((-5, 5), (9, 0))).contact(carom.contact(ball, wall))
    drawing.shape(Rect(0, 0, 1, 1), "probe").mark((0, 0), (0, 1)).body(ball)
    first = next(outline for outline in drawing.outlines if outline.body is wall)
    assert (first.role, first.name, first.closed, len(first.points)) == ("solid", "<wall>", True, 4)
    assert {"plain", "path", "shape", "normal"} <= {outline.role for outline in drawing.outlines}
    assert drawing.labels == [((30, 30), "here")]
    assert "<wall>" in "".join(ElementTree.fromstring(drawing.to_svg()).itertext())
    surface = pygame.Surface((60, 60), pygame.SRCALPHA)
    drawing.draw(surface)
    assert any(rect.top > 15 for rect in lit(surface))
