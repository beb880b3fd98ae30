"""Collect the coins with the arrow keys."""

import pygame

import carom

pygame.init()
screen, clock = pygame.display.set_mode((640, 384)), pygame.time.Clock()

world = carom.World()
world.add_boundary(screen.get_rect())
world.add_solid(carom.Rect(280, 100, 80, 184), layer="wall")
for position in [(200, 60), (580, 60), (580, 324), (200, 324)]:
    world.add(carom.Circle(0, 0, 10), position, layer="coin")
hero = world.add_actor(carom.Circle(0, 0, 16), position=(60, 60), layer="hero")
world.watch("hero", "coin")

score = 0
while score < 4 and not pygame.event.get(pygame.QUIT):
    keys = pygame.key.get_pressed()
    dx, dy = keys[pygame.K_RIGHT] - keys[pygame.K_LEFT], keys[pygame.K_DOWN] - keys[pygame.K_UP]
    hero.move_and_slide((4 * dx, 4 * dy))
    for event in world.end_frame():
        if event.kind == "enter":
            event.b.remove()
            score += 1
    screen.fill("black")
    world.draw(screen)
    pygame.display.flip()
    clock.tick(60)
print("coins:", score)
