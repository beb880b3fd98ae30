"""A platformer on a Tiled level. Arrows run, space jumps, and down drops through a plank."""

from pathlib import Path

import pygame

import carom

SPEED, JUMP, GRAVITY = 3, 9.5, 0.5

pygame.init()
screen, clock = pygame.display.set_mode((640, 384)), pygame.time.Clock()

world = carom.World()
cave = Path(__file__).with_name("cave.tmx")
level = carom.load_level(cave, solid=["Ground", "Lifts"], layers={"Things/Coin": "coin"})
room = world.add_level(level)
world.add_boundary(level.bounds)
(start,), (lift,) = room.find("start"), room.find("lift")
hero = world.add_actor(carom.Rect(-8, -24, 16, 24), position=start.position, layer="hero")
world.watch("hero", "coin")

lift_bottom = lift.position.y
lift_top = lift_bottom - lift.data.properties["rise"]
lift_speed = -1
velocity, on_floor, coins = carom.Vec2(0, 0), False, len(room.find("Coin"))

while coins and not pygame.event.get(pygame.QUIT):
    if not lift_top <= lift.position.y + lift_speed <= lift_bottom:
        lift_speed = -lift_speed
    if lift.move_and_carry((0, lift_speed)).crushed:
        hero.position = start.position

    keys = pygame.key.get_pressed()
    run = SPEED * (keys[pygame.K_RIGHT] - keys[pygame.K_LEFT])
    fall = -JUMP if on_floor and keys[pygame.K_SPACE] else velocity.y + GRAVITY
    move = hero.move_and_walk(
        (run, fall), snap_distance=4, corner_nudge=4, drop_through=keys[pygame.K_DOWN]
    )
    velocity, on_floor = move.adjust((run, fall)), move.on_floor

    for event in world.end_frame():
        if event.kind == "enter":
            event.b.remove()
            coins -= 1

    screen.fill("black")
    world.draw(screen)
    pygame.draw.rect(screen, "orange", tuple(hero.bounds))
    pygame.display.flip()
    clock.tick(60)
print("coins left:", coins)
