"""The drop-in against the installed pygame itself."""

import io
import os
import unittest

import pygame
import pytest
from pygame import sprite

import carom.sprite
from carom import _stock
from sprite_scenes import RECTS, Scene

SEEDS = int(os.environ.get("CAROM_SPRITE_SEEDS", "1500"))


@pytest.fixture
def installed():
    carom.sprite.install()
    yield
    carom.sprite.uninstall()


def make(rect, *groups, **attributes):
    member = sprite.Sprite(*groups)
    member.rect = pygame.Rect(rect)
    vars(member).update(attributes)
    return member


def test_random_scenes_give_what_pygame_gives():
    scenes_with_hits = 0
    for seed in range(SEEDS):
        expected = Scene(seed).play(sprite)
        assert Scene(seed).play(carom.sprite) == expected, f"seed {seed}"
        scenes_with_hits += any(outcome for outcome, _, _ in expected[0])
    assert scenes_with_hits > SEEDS / 2


def test_pygames_own_tests_pass(installed):
    from pygame.tests import sprite_test

    assert sprite_test.sprite.groupcollide is carom.sprite.groupcollide
    report = io.StringIO()
    suite = unittest.defaultTestLoader.loadTestsFromModule(sprite_test)
    result = unittest.TextTestRunner(report).run(suite)
    assert result.wasSuccessful(), report.getvalue()
    assert result.testsRun > 50


def test_install_twice_is_undone_by_one_uninstall(installed):
    carom.sprite.install()
    assert sprite.spritecollideany is carom.sprite.spritecollideany
    carom.sprite.uninstall()
    assert sprite.spritecollideany.__module__ == "pygame.sprite"


@pytest.mark.parametrize("rect_type", RECTS)
@pytest.mark.parametrize("kill", [False, True])
def test_ordinary_sprites_never_fall_back_on_pygame(monkeypatch, rect_type, kill):
    calls = []
    for name in ("spritecollide", "spritecollideany", "groupcollide"):
        monkeypatch.setattr(_stock, name, lambda *given: calls.append(given))
    monkeypatch.setattr(sprite, "spritecollide", carom.sprite.spritecollide)
    tests = [None, sprite.collide_rect, sprite.collide_circle, sprite.collide_mask]
    for collided in [*tests, sprite.collide_rect_ratio(0.9), sprite.collide_circle_ratio(0.9)]:
        first, second = sprite.Group(), sprite.Group()
        for index in range(200):
            member = make((0, 0, 0, 0), (first, second)[index % 2], radius=4)
            member.rect, member.mask = rect_type(index * 5, 0, 8, 8), pygame.Mask((8, 8), fill=True)
        assert carom.sprite.spritecollideany(member, first, collided)
        assert len(carom.sprite.groupcollide(first, second, kill, kill, collided)) == 100
    assert calls == []


def test_two_bullets_on_one_enemy_spend_only_the_first():
    bullets, enemies = sprite.Group(), sprite.Group()
    first, second = make((0, 0, 4, 4), bullets), make((1, 1, 4, 4), bullets)
    enemy = make((0, 0, 9, 9), enemies)
    assert carom.sprite.groupcollide(bullets, enemies, True, True) == {first: [enemy]}
    assert bullets.sprites() == [second]


def test_tuples_serve_as_rects_and_keywords_are_pygames():
    subject, other = make((0, 0, 10, 10)), sprite.Sprite()
    other.rect = (5, 5, 10, 10)
    found = carom.sprite.spritecollide(sprite=subject, group=[other], dokill=False, collided=None)
    assert found == [other]
    found = carom.sprite.groupcollide(groupa=[subject], groupb=[other], dokilla=0, dokillb=0)
    assert found == {subject: [other]}


def test_a_kill_set_on_one_sprite_is_seen():
    first, second = sprite.Group(), sprite.Group()
    make((0, 0, 4, 4), first)
    make((50, 0, 4, 4), first)
    make((0, 0, 4, 4), second, kill=lambda: make((50, 0, 4, 4), second))
    assert len(carom.sprite.groupcollide(first, second, False, True)) == 2


def test_groupcollide_goes_through_a_spritecollide_of_the_games_own(monkeypatch):
    monkeypatch.setattr(sprite, "spritecollide", lambda *_: ["mine"])
    subject = make((0, 0, 1, 1))
    assert carom.sprite.groupcollide([subject], [], False, False) == {subject: ["mine"]}


@pytest.mark.parametrize("module", [sprite, carom.sprite])
def test_a_sprite_without_a_rect_is_an_error(module):
    group = sprite.Group(make((0, 0, 1, 1)), sprite.Sprite())
    with pytest.raises((AttributeError, TypeError)):
        module.groupcollide(group, group, False, False)
