// A platformer on raylib. Arrows run, Space jumps, and Down drops through a plank.
#include <carom.h>
#include <raylib.h>
#include <stdlib.h>

enum { TILE = 32, COLUMNS = 20, ROWS = 9, MOST = 64 };

static const char *const LEVEL[ROWS] = {
    "#..................#",
    "#..................#",
    "#..................#",
    "#...........####...#",
    "#..................#",
    "#..................#",
    "#.---..............#",
    "#....../##\\........#",
    "####################",
};
static const Vector2 COINS[] = {{112, 170}, {288, 200}, {420, 235}, {440, 75}};

static void check(CaromStatus status) {
  if (status != CAROM_OK) TraceLog(LOG_FATAL, "%s", carom_last_error());
}

static void draw_tiles(void) {
  for (int at = 0; at < ROWS * COLUMNS; at++) {
    char tile = LEVEL[at / COLUMNS][at % COLUMNS];
    float x = at % COLUMNS * TILE, y = at / COLUMNS * TILE;
    Vector2 left = {x, y + TILE}, right = {x + TILE, y + TILE};
    if (tile == '#' || tile == '-') DrawRectangle(x, y, TILE, tile == '#' ? TILE : 6, DARKGRAY);
    if (tile == '/' || tile == '\\') DrawTriangle(left, right, (Vector2){tile == '/' ? x + TILE : x, y}, DARKGRAY);
  }
}

static void draw_body(CaromWorld world, CaromBody body, float roundness, Color color) {
  CaromRect box;
  check(carom_get_bounds(world, body, &box));
  DrawRectangleRounded((Rectangle){box.x, box.y, box.width, box.height}, roundness, 8, color);
}

int main(void) {
  enum { COIN_COUNT = sizeof COINS / sizeof *COINS };
  CaromWorld world;
  CaromBody hero, lift, coins[COIN_COUNT];
  CaromShape map, plank = carom_rect(0, 0, 64, 8), capsule = carom_capsule(0, -18, 0, -8, 8);
  CaromBodyOptions options = carom_default_body_options();
  check(carom_world(&world));
  check(carom_tile_map(LEVEL, ROWS, TILE, TILE, &map));
  check(carom_add_solid(world, &map, NULL, NULL));
  check(carom_destroy_shape(&map));
  options.position = (CaromVec2){544, 256};
  check(carom_add_solid(world, &plank, &options, &lift));
  options.position = (CaromVec2){56, 256};
  options.layer = "hero";
  check(carom_add_actor(world, &capsule, &options, &hero));
  for (int i = 0; i < COIN_COUNT; i++) {
    CaromShape coin = carom_circle(0, 0, 7);
    options.position = (CaromVec2){COINS[i].x, COINS[i].y};
    options.layer = "coin";
    check(carom_add(world, &coin, &options, &coins[i]));
  }
  check(carom_watch(world, "hero", "coin", NULL));

  InitWindow(COLUMNS * TILE, ROWS * TILE, "carom");
  SetTargetFPS(60);
  CaromVec2 velocity = {0, 0};
  CaromMove move = {0};
  CaromWalk walk = carom_default_walk();
  walk.snap_distance = 4;
  for (int tick = 0, score = 0; !WindowShouldClose(); tick++) {
    check(carom_move_and_carry(world, &lift, 1, 0, tick % 320 < 160 ? -1 : 1, 0, NULL));
    velocity.x = 3 * (IsKeyDown(KEY_RIGHT) - IsKeyDown(KEY_LEFT));
    velocity.y = move.on_floor && IsKeyDown(KEY_SPACE) ? -9 : velocity.y + 0.5;
    walk.drop_through = IsKeyDown(KEY_DOWN);
    check(carom_move_and_walk(world, hero, velocity.x, velocity.y, &walk, &move));
    check(carom_adjust(world, &velocity));

    CaromEvent events[MOST];
    size_t count;
    check(carom_end_frame(world, NULL));
    check(carom_get_events(world, events, MOST, &count));
    for (size_t i = 0; i < count; i++) {
      if (events[i].kind != CAROM_EVENT_ENTER) continue;
      check(carom_remove(world, events[i].b));
      score++;
    }

    BeginDrawing();
    ClearBackground(BLACK);
    draw_tiles();
    draw_body(world, lift, 0, BROWN);
    draw_body(world, hero, 1, SKYBLUE);
    for (int i = 0; i < COIN_COUNT; i++) {
      if (carom_is_alive(world, coins[i])) draw_body(world, coins[i], 1, GOLD);
    }
    DrawText(TextFormat("coins: %d of %d", score, COIN_COUNT), 40, 8, 20, RAYWHITE);
    EndDrawing();
  }
  CloseWindow();
  check(carom_destroy(world));
  return EXIT_SUCCESS;
}
