// What only C can get wrong: pointers, buffers, handles, options and threads. Lua's tests try each call.
#include <math.h>
#include <pthread.h>

#include "check.h"

static CaromWorld world;
static CaromBody hero, floor_body;

static uint64_t checksum(void) {
  uint64_t sum;
  OK(carom_checksum(world, &sum));
  return sum;
}

static void null_pointers_change_nothing(void) {
  uint64_t before = checksum();
  CaromShape box = carom_rect(0, 0, 1, 1);
  CaromVec2 delta = {1, 0};
  size_t count;
  FAILS(carom_world(NULL), CAROM_NULL_POINTER, "world");
  FAILS(carom_add(world, NULL, NULL, NULL), CAROM_NULL_POINTER, "shape");
  FAILS(carom_set_layer(world, hero, NULL), CAROM_NULL_POINTER, "layer");
  FAILS(carom_layer(world, "new", NULL), CAROM_NULL_POINTER, "bit");
  FAILS(carom_move_many(world, NULL, 1, &delta), CAROM_NULL_POINTER, "bodies");
  FAILS(carom_first_impact(world, &hero, 1, &delta, true, NULL, NULL), CAROM_NULL_POINTER, "found");
  FAILS(carom_overlapping(world, &box, NULL, NULL, 4, &count), CAROM_NULL_POINTER, "buffer");
  FAILS(carom_bodies(world, NULL, 0, NULL), CAROM_NULL_POINTER, "count");
  FAILS(carom_move_many(world, &hero, SIZE_MAX, &delta), CAROM_INVALID_VALUE, "bodies");
  FAILS(carom_set_layer(world, hero, "\xff"), CAROM_INVALID_VALUE, "UTF-8");
  EXPECT(checksum() == before);
}

static void a_short_buffer_gives_the_count_and_is_not_written(void) {
  CaromBody bodies[2] = {7, 7};
  char name[8] = "unread";
  size_t count;
  FAILS(carom_bodies(world, bodies, 1, &count), CAROM_SHORT_BUFFER, "2 are needed");
  EXPECT(count == 2 && bodies[0] == 7);
  OK(carom_bodies(world, bodies, 2, &count));
  EXPECT(bodies[0] == floor_body && bodies[1] == hero);
  EXPECT(carom_layer_name(world, 1, name, 7, &count) == CAROM_SHORT_BUFFER && !strcmp(name, "unread"));
  OK(carom_layer_name(world, 1, name, count, &count));
  EXPECT(!strcmp(name, "default"));
}

static void a_level_is_not_added_if_its_bodies_cannot_be_listed(void) {
  const char *solid = "tiles";
  CaromFile file = {"room.txt", (const uint8_t *)"#.\n##\n", 6};
  CaromLevelOptions options = carom_default_level_options();
  CaromLevel level;
  size_t count;
  uint64_t before = checksum();
  options.solid = &solid, options.solid_count = 1, options.files = &file, options.file_count = 1;
  FAILS(carom_load_level("other.txt", &options, &level), CAROM_MISSING_FILE, "other.txt");
  EXPECT(!strcmp(carom_missing_file(), "other.txt"));
  OK(carom_load_level("room.txt", &options, &level));
  EXPECT(carom_add_level(world, level, 0, 0, NULL, 0, &count) == CAROM_SHORT_BUFFER && count == 1);
  EXPECT(checksum() == before);
  OK(carom_destroy(level));
}

static void dead_and_foreign_handles_are_errors(void) {
  CaromShape box = carom_rect(0, 0, 1, 1), mask;
  CaromWorld other, again;
  CaromBody stranger, gone, next;
  OK(carom_world(&other));
  OK(carom_add(other, &box, NULL, &stranger));
  OK(carom_add(world, &box, NULL, &gone));
  OK(carom_remove(world, gone));
  OK(carom_remove(world, gone));
  OK(carom_add(world, &box, NULL, &next));
  uint64_t before = checksum();
  EXPECT(next != gone && carom_is_alive(world, next) && !carom_is_alive(world, gone));
  FAILS(carom_set_position(world, gone, 1, 1), CAROM_DEAD_HANDLE, "removed");
  FAILS(carom_set_position(world, 0, 1, 1), CAROM_DEAD_HANDLE, "0");
  FAILS(carom_set_position(world, stranger, 1, 1), CAROM_FOREIGN_BODY, "another world");
  FAILS(carom_attach(world, hero, stranger, false), CAROM_FOREIGN_BODY, "another world");
  FAILS(carom_set_position(hero, world, 1, 1), CAROM_DEAD_HANDLE, "CaromWorld");
  EXPECT(checksum() == before);
  OK(carom_remove(world, next));

  OK(carom_destroy(other));
  OK(carom_world(&again));
  FAILS(carom_end_frame(other, NULL), CAROM_DEAD_HANDLE, "destroyed");
  FAILS(carom_destroy(other), CAROM_DEAD_HANDLE, "destroyed");
  EXPECT(!carom_is_alive(again, stranger));
  OK(carom_destroy(again));
  OK(carom_destroy(0));

  OK(carom_mask(4, 4, true, &mask));
  OK(carom_destroy_shape(&mask));
  FAILS(carom_add(world, &mask, NULL, NULL), CAROM_DEAD_HANDLE, "destroyed");
}

static void any_number_is_safe_as_a_handle(void) {
  uint64_t number = 1;
  CaromVec2 position;
  for (int i = 0; i < 2000; i++) {
    number = number * 6364136223846793005u + 1442695040888963407u;
    EXPECT(carom_end_frame(number, NULL) == CAROM_DEAD_HANDLE);
    EXPECT(carom_destroy(world ^ (number >> 8 | 1 << 30)) == CAROM_DEAD_HANDLE);
    EXPECT(carom_get_position(world, hero ^ (number >> 16 | 1 << 20), &position) == CAROM_DEAD_HANDLE);
  }
}

static void bad_values_and_options_are_named(void) {
  uint64_t before = checksum();
  CaromWalk walk;
  CaromShape shape = carom_circle(0, 0, -1);
  CaromFilter filter = carom_default_filter();
  bool found;
  memset(&walk, 0, sizeof walk);
  FAILS(carom_move_and_walk(world, hero, 1, 0, &walk, NULL), CAROM_INVALID_VALUE, "carom_default_");
  FAILS(carom_move_and_stop(world, hero, NAN, 0, NULL), CAROM_INVALID_VALUE, "delta");
  FAILS(carom_add(world, &shape, NULL, NULL), CAROM_INVALID_VALUE, "radius");
  FAILS(carom_mask_set(&shape, 0, 0, true), CAROM_INVALID_VALUE, "must be a mask");
  FAILS(carom_tile_map_set(&shape, 0, 0, 0), CAROM_INVALID_VALUE, "must be a tile map");
  CaromVec2 normal = {NAN, 0}, velocity = {1, 1};
  FAILS(carom_adjust_slide(&normal, 1, &velocity), CAROM_INVALID_VALUE, "normal");
  shape.kind = 99;
  FAILS(carom_add(world, &shape, NULL, NULL), CAROM_INVALID_VALUE, "99 is no CaromShapeKind");
  filter.one_way = 3;
  FAILS(carom_raycast(world, 0, 0, 1, 1, &filter, NULL, &found), CAROM_INVALID_VALUE, "3 is no CaromOneWay");
  EXPECT(checksum() == before);
}

// A built program has these sizes compiled in. A new field takes its room from `reserved`.
static void structs_keep_their_sizes(void) {
  EXPECT(sizeof(CaromShape) == 88 && sizeof(CaromHit) == 72 && sizeof(CaromMove) == 80 && sizeof(CaromEvent) == 112);
  EXPECT(sizeof(CaromWalk) == 104 && sizeof(CaromSlide) == 48 && sizeof(CaromBounce) == 56);
  EXPECT(sizeof(CaromBodyOptions) == 192 && sizeof(CaromBodyInfo) == 184 && sizeof(CaromFilter) == 72);
  EXPECT(sizeof(CaromWatch) == 48 && sizeof(CaromBoxOptions) == 72 && sizeof(CaromLevelOptions) == 192);
}

static void user_data_and_clones_keep_their_bodies(void) {
  CaromWorld copy;
  CaromSnapshot saved;
  uint64_t data;
  OK(carom_set_user_data(world, hero, UINT64_MAX));
  OK(carom_snapshot(world, &saved));
  OK(carom_world_clone(world, &copy));
  OK(carom_remove(world, hero));
  OK(carom_get_user_data(copy, hero, &data));
  EXPECT(data == UINT64_MAX);
  OK(carom_restore(world, saved));
  OK(carom_get_user_data(world, hero, &data));
  EXPECT(data == UINT64_MAX);
  OK(carom_destroy(copy));
  OK(carom_destroy(saved));
}

static void another_world_lists_restored_bodies_in_the_same_order(void) {
  CaromWorld other;
  CaromSnapshot saved;
  CaromBody here[2], there[2];
  CaromVec2 position;
  size_t count;
  OK(carom_set_position(world, hero, 7, 0));
  OK(carom_snapshot(world, &saved));
  OK(carom_world(&other));
  OK(carom_restore(other, saved));
  FAILS(carom_get_position(other, hero, &position), CAROM_FOREIGN_BODY, "another world");
  OK(carom_bodies(world, here, 2, &count));
  OK(carom_bodies(other, there, 2, &count));
  OK(carom_get_position(other, there[1], &position));
  EXPECT(here[1] == hero && position.x == 7);
  OK(carom_destroy(other));
  OK(carom_destroy(saved));
}

static void *step_right(void *unused) {
  for (int i = 0; i < 100; i++) {
    CaromWorld own;
    OK(carom_world(&own));
    OK(carom_move_and_stop(world, hero, 1, 0, NULL));
    OK(carom_destroy(own));
  }
  EXPECT(!*carom_last_error());
  return unused;
}

static void threads_take_turns_and_keep_their_own_errors(void) {
  pthread_t threads[4];
  CaromVec2 position;
  for (int i = 0; i < 4; i++) EXPECT(!pthread_create(&threads[i], NULL, step_right, NULL));
  for (int i = 0; i < 4; i++) EXPECT(!pthread_join(threads[i], NULL));
  OK(carom_get_position(world, hero, &position));
  EXPECT(position.x == 400);
}

static void a_filter_is_narrowed_by_its_bits(void) {
  CaromShape all = carom_rect(-9, -9, 999, 999);
  CaromFilter filter = carom_default_filter();
  CaromBody bodies[2];
  size_t count;
  OK(carom_overlapping(world, &all, &filter, bodies, 2, &count));
  EXPECT(count == 2);
  OK(carom_set_layer(world, hero, "hero"));
  OK(carom_layer(world, "hero", &filter.layers.bits));
  OK(carom_overlapping(world, &all, &filter, bodies, 2, &count));
  EXPECT(count == 1 && bodies[0] == hero);
  filter.layers.bits = ~filter.layers.bits;
  OK(carom_overlapping(world, &all, &filter, bodies, 2, &count));
  EXPECT(count == 1 && bodies[0] == floor_body);
}

static void bits_of_no_layer_are_kept_and_saved(void) {
  uint64_t own, sum;
  uint8_t bytes[4096];
  size_t size;
  CaromSnapshot saved, read;
  CaromBodyInfo info;
  CaromMove move;
  OK(carom_set_layer(world, hero, "hero"));
  OK(carom_layer(world, "hero", &own));
  OK(carom_set_blocked_by(world, hero, ~own, false));
  OK(carom_set_pushes(world, hero, ~own));
  OK(carom_build_index(world, ~own, false));
  OK(carom_separate(world, ~own, 1, NULL));
  OK(carom_move_and_walk(world, hero, 0, 500, NULL, &move));
  OK(carom_get_body(world, hero, &info));
  EXPECT(move.on_floor && info.blocked_by.bits == ~own && info.pushes == ~own);
  OK(carom_snapshot(world, &saved));
  OK(carom_snapshot_to_bytes(saved, bytes, sizeof bytes, &size));
  OK(carom_snapshot_from_bytes(bytes, size, &read));
  OK(carom_checksum(read, &sum));
  EXPECT(sum == checksum());
  OK(carom_destroy(saved));
  OK(carom_destroy(read));
}

static void each_of_the_64_layers_has_a_bit(void) {
  CaromLayers layers = {0, false};
  uint64_t bit;
  size_t count;
  for (int i = 1; i < 64; i++) { // "default" is the first
    char name[16];
    const char *names[] = {name};
    snprintf(name, sizeof name, "%d", i);
    OK(carom_layer(world, name, &bit));
    OK(carom_layers(world, names, 1, false, &layers.bits));
    EXPECT(bit == (uint64_t)1 << i && layers.bits == bit);
    OK(carom_pairs(world, &layers, NULL, NULL, 0, &count));
  }
  FAILS(carom_layer(world, "one more", &bit), CAROM_LIMIT_EXCEEDED, "64");
}

static void tau_is_a_whole_turn(void) {
  CaromVec2 corners[256];
  size_t count;
  OK(carom_visibility(world, 0, 0, 50, 0, CAROM_TAU, NULL, corners, 256, &count));
  for (size_t i = 0; i < count; i++) EXPECT(corners[i].x != 0 || corners[i].y != 0); // a cone has its eye
  EXPECT(count > 8);
}

int main(void) {
  void (*tests[])(void) = {
      null_pointers_change_nothing,
      a_short_buffer_gives_the_count_and_is_not_written,
      a_level_is_not_added_if_its_bodies_cannot_be_listed,
      dead_and_foreign_handles_are_errors,
      any_number_is_safe_as_a_handle,
      bad_values_and_options_are_named,
      a_filter_is_narrowed_by_its_bits,
      bits_of_no_layer_are_kept_and_saved,
      each_of_the_64_layers_has_a_bit,
      tau_is_a_whole_turn,
      structs_keep_their_sizes,
      user_data_and_clones_keep_their_bodies,
      another_world_lists_restored_bodies_in_the_same_order,
      threads_take_turns_and_keep_their_own_errors,
  };
  size_t count = sizeof tests / sizeof *tests;
  for (size_t i = 0; i < count; i++) {
    CaromShape floor = carom_rect(0, 100, 999, 10), box = carom_rect(0, 0, 10, 10);
    OK(carom_world(&world));
    OK(carom_add_solid(world, &floor, NULL, &floor_body));
    OK(carom_add_actor(world, &box, NULL, &hero));
    tests[i]();
    OK(carom_destroy(world));
  }
  printf("%d passed, 0 failed\n", (int)count);
  return 0;
}
