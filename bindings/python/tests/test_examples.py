"""Plays the example games without a display, and runs the Python in the manual."""

import random
import re
import runpy
import shutil
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from pygame import K_DOWN, K_LEFT, K_RIGHT, K_SPACE, K_UP

import carom.sprite

EXAMPLES = Path(__file__).parents[1] / "examples"
ROOT = Path(__file__).parents[3]
PAGES = [*ROOT.glob("*.md"), ROOT / "bindings/python/README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.fixture
def play(monkeypatch):
    """Runs a program while keys are held for `(frames, *keys)` in turn, and gives its variables."""

    def play(path, *script):
        frames = iter([keys for count, *keys in script for _ in range(count)])
        pressed = defaultdict(bool)

        def get_events(*_):
            keys = next(frames, None)
            pressed.clear()
            pressed.update(dict.fromkeys(keys or [], True))
            return [pygame.event.Event(pygame.QUIT)] if keys is None else []

        monkeypatch.setattr(pygame.event, "get", get_events)
        monkeypatch.setattr(pygame.key, "get_pressed", lambda: pressed)
        monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=lambda _: 16))
        random.seed(1)
        return SimpleNamespace(**runpy.run_path(str(path)))

    yield play
    carom.sprite.uninstall()


def test_the_coins_are_collected(play):
    game = play(EXAMPLES / "coins.py", (130, K_RIGHT), (66, K_DOWN), (130, K_LEFT))
    assert game.score == 4


def test_the_wall_and_the_edge_stop_the_collector(play):
    game = play(EXAMPLES / "coins.py", (30, K_DOWN), (100, K_RIGHT), (1, K_UP))
    assert (game.score, game.hero.position) == (0, (264, 176))


def test_the_platformer_is_won_by_plank_hill_and_lift(play):
    plank = [(26, K_RIGHT), (1, K_SPACE), (45,), (30, K_DOWN)]
    hill = [(145, K_RIGHT)]
    lift = [(60,), (25, K_RIGHT), (150,), (1, K_SPACE), (52, K_LEFT), (30, K_RIGHT)]
    assert play(EXAMPLES / "platformer.py", *plank, *hill, *lift).coins == 0


def test_the_shooter_plays_the_same_without_carom(play, monkeypatch):
    script = [(150, K_SPACE), (30, K_SPACE, K_LEFT), (100, K_SPACE), (3000,)]
    game = play(EXAMPLES / "shooter.py", *script)
    assert pygame.sprite.groupcollide is carom.sprite.groupcollide
    assert game.score > 0
    assert not game.ship.alive()
    carom.sprite.uninstall()
    monkeypatch.setattr(carom.sprite, "install", lambda: None)
    plain = play(EXAMPLES / "shooter.py", *script)
    assert (plain.score, plain.frame) == (game.score, game.frame)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))],
    ids=lambda it: it.name,
)
@pytest.mark.filterwarnings("ignore::carom.SolidWarning")
def test_the_manual(page, play, tmp_path, monkeypatch):
    """A page's blocks are one program, which may load the example level."""
    shutil.copytree(ROOT / "crates/carom-cli/levels", tmp_path / "levels")
    monkeypatch.chdir(tmp_path)
    program = tmp_path / "page.py"
    program.write_text("\n".join(BLOCK.findall(page.read_text("utf-8"))), "utf-8")
    play(program, (10, K_RIGHT))
