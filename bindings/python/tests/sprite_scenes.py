"""Seeded scenes of awkward sprites, which record all that a game could observe."""

import random

import pygame
from pygame import sprite

RECTS = [pygame.Rect, *([pygame.FRect] if hasattr(pygame, "FRect") else [])]
GROUPS = [sprite.Group, sprite.Group, sprite.RenderUpdates, sprite.LayeredUpdates]


class Plain(sprite.Sprite):
    pass


class Splitter(sprite.Sprite):
    """Spawns a fragment when it dies, and disturbs a bystander."""

    def kill(self):
        scene = self.scene
        scene.log.append(("kill", self.number))
        homes = [group for group in scene.groups if self in group]
        super().kill()
        if len(scene.sprites) < 600:
            fragment = scene.make(Plain)
            fragment.rect.topleft = self.rect.topleft
            fragment.add(homes)
        bystander = scene.random.choice(scene.sprites)
        bystander.rect.move_ip(3, -2)
        bystander.rect.inflate_ip(2, 2)
        if scene.random.random() < 0.2:
            sprite.Sprite.kill(bystander)


class Restless(sprite.Sprite):
    """Its rect is a property that moves it."""

    @property
    def rect(self):
        self.scene.log.append(("rect", self.number))
        self.box.x += 1
        return self.box

    @rect.setter
    def rect(self, box):
        self.box = box


class Watched(sprite.Sprite):
    def __setattr__(self, name, value):
        if name == "radius" and hasattr(self, "scene"):
            self.scene.log.append(("radius", self.number))
        super().__setattr__(name, value)


class Forgiving(sprite.Sprite):
    def __getattr__(self, name):
        if name == "radius":
            return 9
        raise AttributeError(name)


class Wide(sprite.Sprite):
    radius = 11


class Greedy(pygame.Rect):
    def colliderect(self, other):
        return True


class LoggingGroup(sprite.Group):
    def remove_internal(self, member):
        member.scene.log.append(("leave", member.number))
        super().remove_internal(member)


class Backwards(sprite.Group):
    def sprites(self):
        return super().sprites()[::-1]


class Scene:
    def __init__(self, seed):
        self.random = rng = random.Random(seed)
        self.log, self.sprites = [], []
        self.rect_types = rng.choice([RECTS[:1], RECTS[-1:], RECTS])
        self.origin = rng.choice([0, 0, 0, -40, 2**20, 2**24 - 60, 2**30])
        self.odd_sizes = rng.random() < 0.3
        oddities = [Splitter, Splitter, Splitter, Restless, Watched, Forgiving, Wide, Greedy]
        self.oddity = rng.choice(oddities) if rng.random() < 0.5 else Plain
        counts = [rng.choice([0, 1, 5, 12, 12, 90]) for _ in "ab"]
        self.side = 40 if max(counts) < 90 else 150
        kinds = GROUPS + ([LoggingGroup, Backwards] if rng.random() < 0.2 else [])
        self.groups = [rng.choice(kinds)() for _ in "ab"]
        for group, count in zip(self.groups, counts, strict=True):
            for _ in range(count):
                member = self.make(self.oddity if rng.random() < 0.15 else Plain)
                # pygame leaves a sprite's groups in the order of their addresses, which shows in
                # the log if one of them reads a restless rect.
                is_shared = rng.random() < 0.1 and not isinstance(member, Restless)
                member.add(self.groups if is_shared else group)
        if rng.random() < 0.1:
            self.groups[1] = self.groups[0]
        self.subject = rng.choice([self.make(Plain), *self.sprites[:3]])

    def make(self, kind):
        rng = self.random
        member = (Plain if kind is Greedy else kind)()
        member.scene, member.number = self, len(self.sprites)
        rect_type = Greedy if kind is Greedy else rng.choice(self.rect_types)
        step = 1 if issubclass(rect_type, pygame.Rect) else rng.choice([1, 0.5, 0.1])

        def number(low, high):
            return rng.randint(int(low / step), int(high / step)) * step

        corner = [self.origin + number(0, self.side) for _ in "xy"]
        size = [number(-8 if self.odd_sizes else 1, 12) for _ in "xy"]
        member.rect = rect_type(*corner, *size)
        member.image = pygame.Surface((rng.randint(0, 16), rng.randint(0, 16)), pygame.SRCALPHA)
        pygame.draw.ellipse(member.image, "white", member.image.get_rect())
        if rng.random() < 0.8:
            member.mask = pygame.mask.from_surface(member.image)
        if rng.random() < 0.6:
            member.radius = rng.choice([0, 2.5, 3, 4, 5, 6.5, -3])
        self.sprites.append(member)
        return member

    def callback(self):
        def own(left, right):
            self.log.append(("pair", left.number, right.number))
            return (left.number + right.number) % 7 == 0

        ratio = self.random.choice([0, 0.3, 0.75, 1, 1.5, 2, -1])
        stock = [None, None, sprite.collide_rect, sprite.collide_circle, sprite.collide_mask]
        scaled = [sprite.collide_rect_ratio(ratio), sprite.collide_circle_ratio(ratio)]
        return self.random.choice([*stock, *scaled, own])

    def container(self, group):
        kind = self.random.choice([None] * 9 + [list, tuple, iter])
        return kind(group) if kind else group

    def play(self, module):
        """Makes some random calls to `module`, and returns all that can be observed of them."""
        rng, outcomes = self.random, []
        for _ in range(3):
            first, second = map(self.container, self.groups)
            kills = [rng.random() < 0.4 for _ in "ab"]
            collided, choice = self.callback(), rng.random()
            try:
                if choice < 0.6:
                    found = module.groupcollide(first, second, *kills, collided)
                    outcome = [(a.number, numbers(hits)) for a, hits in found.items()]
                elif choice < 0.85:
                    outcome = numbers(
                        module.spritecollide(self.subject, second, kills[0], collided)
                    )
                else:
                    hit = module.spritecollideany(self.subject, second, collided)
                    outcome = hit and hit.number
            except (AttributeError, TypeError) as error:
                outcome = repr(error)
            radii = [vars(member).get("radius") for member in self.sprites]
            outcomes.append((outcome, radii, [numbers(group) for group in self.groups]))
        return outcomes, self.log


def numbers(sprites):
    return [member.number for member in sprites]
