"""A plain pygame shooter, with groups and masks. Arrows move and space fires.

Only the two lines about `carom.sprite` are carom's.
"""

import random
from typing import Any

import pygame

import carom.sprite

carom.sprite.install()

pygame.init()
screen, clock = pygame.display.set_mode((640, 384)), pygame.time.Clock()
everything: Any = pygame.sprite.Group()
bullets: Any = pygame.sprite.Group()
rocks: Any = pygame.sprite.Group()
by_pixels: Any = pygame.sprite.collide_mask


class Thing(pygame.sprite.Sprite):
    rect: pygame.Rect

    def __init__(self, size: int, center: tuple[int, int], speed: tuple[int, int], color: str):
        super().__init__(everything)
        self.image = pygame.Surface((size, size), pygame.SRCALPHA)
        pygame.draw.polygon(self.image, color, [(size / 2, 0), (size, size), (0, size)])
        self.mask = pygame.mask.from_surface(self.image)
        self.rect, self.speed = self.image.get_rect(center=center), speed

    def update(self) -> None:
        self.rect.move_ip(self.speed)
        if not self.rect.colliderect(screen.get_rect()):
            self.kill()


ship = Thing(28, (320, 360), (0, 0), "white")
score = frame = 0
while ship.alive() and not pygame.event.get(pygame.QUIT):
    frame += 1
    keys = pygame.key.get_pressed()
    ship.rect.x += 5 * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
    ship.rect.clamp_ip(screen.get_rect())
    if keys[pygame.K_SPACE] and frame % 4 == 0:
        bullets.add(Thing(6, ship.rect.midtop, (0, -8), "yellow"))
    if frame % 8 == 0:
        rocks.add(Thing(40, (random.randrange(640), -19), (0, 2), "gray50"))
    everything.update()

    score += len(pygame.sprite.groupcollide(bullets, rocks, True, True, by_pixels))
    if pygame.sprite.spritecollideany(ship, rocks, by_pixels):
        ship.kill()

    screen.fill("black")
    everything.draw(screen)
    pygame.display.flip()
    clock.tick(60)
print("score:", score)
