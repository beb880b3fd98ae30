// A first game, with no window: a hero runs along a floor, jumps a wall and takes a coin.
//   cc first.c $(pkg-config --cflags --libs carom) -o first
#include <carom.h>
#include <stdio.h>
#include <stdlib.h>

static void check(CaromStatus status) {
  if (status != CAROM_OK) {
    fprintf(stderr, "%s\n", carom_last_error());
    exit(1);
  }
}

int main(void) {
  CaromWorld world;
  CaromBody hero;
  CaromShape floor = carom_rect(0, 100, 400, 20), wall = carom_rect(100, 80, 10, 20);
  CaromShape box = carom_rect(0, 0, 16, 24), coin = carom_circle(300, 90, 8);
  CaromBodyOptions options = carom_default_body_options();
  check(carom_world(&world));
  check(carom_add_solid(world, &floor, NULL, NULL));
  check(carom_add_solid(world, &wall, NULL, NULL));
  options.layer = "coin";
  check(carom_add(world, &coin, &options, NULL));
  options.layer = "hero";
  check(carom_add_actor(world, &box, &options, &hero));
  check(carom_watch(world, "hero", "coin", NULL));

  CaromVec2 velocity = {0, 0};
  int coins = 0;
  for (int tick = 0; tick < 600 && coins == 0; tick++) {
    CaromMove move;
    velocity.y += 0.5;
    check(carom_move_and_walk(world, hero, 2, velocity.y, NULL, &move));
    check(carom_adjust(world, &velocity)); // a floor takes away the fall
    if (move.on_floor && move.on_wall) velocity.y = -7;

    CaromEvent events[16];
    size_t count;
    check(carom_end_frame(world, NULL));
    check(carom_get_events(world, events, 16, &count));
    for (size_t i = 0; i < count; i++) {
      if (events[i].kind != CAROM_EVENT_ENTER) continue;
      check(carom_remove(world, events[i].b));
      printf("coin %d taken at tick %d\n", ++coins, tick);
    }
  }
  check(carom_destroy(world));
  return coins == 1 ? 0 : 1;
}
