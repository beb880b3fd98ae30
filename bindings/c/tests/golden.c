// Plays the golden scene in the current folder as golden/src does, and compares the outcome.
#include <cjson/cJSON.h>
#include <inttypes.h>
#include <math.h>
#include <zlib.h>

#include "check.h"

enum { MOST = 1024, MOST_PAIRS = 8192 };
typedef const cJSON *Json;

static CaromWorld world;
static CaromBoxSet box_set;
static CaromSnapshot saved;
static unsigned long transcript;
// Every body that was ever added, in order.
static struct { CaromBody body; const char *group; CaromVec2 velocity; } added[MOST];
static int added_count;

static Json get(Json json, const char *key) { return cJSON_GetObjectItemCaseSensitive(json, key); }
static double number(Json json) { return cJSON_IsNumber(json) ? json->valuedouble : 0; }
static double at(Json list, int index) { return number(cJSON_GetArrayItem(list, index)); }
static CaromVec2 vector(Json pair) { return (CaromVec2){at(pair, 0), at(pair, 1)}; }
#define IS(text) (!strcmp(name, text))
#define NUMBER(key) number(get(with, key))
#define FLAG(key) cJSON_IsTrue(get(with, key))
#define TEXT(key) cJSON_GetStringValue(get(with, key))

static cJSON *read_json(const char *path) {
  static char text[1 << 16];
  FILE *file = fopen(path, "r");
  EXPECT(file);
  cJSON *json = cJSON_ParseWithLength(text, fread(text, 1, sizeof text, file));
  fclose(file);
  return json;
}

static size_t read_texts(Json list, const char **texts) {
  size_t count = 0;
  for (Json item = list ? list->child : NULL; item; item = item->next) texts[count++] = item->valuestring;
  return count;
}

static uint64_t read_layers(Json list) {
  const char *names[64];
  uint64_t bits;
  OK(carom_layers(world, names, read_texts(list, names), false, &bits));
  return bits;
}

static CaromShape read_shape(Json json) {
  Json n = json->child;
  const char *name = n->string, *rows[64];
  CaromShape shape;
  if (IS("rect")) return carom_rect(at(n, 0), at(n, 1), at(n, 2), at(n, 3));
  if (IS("circle")) return carom_circle(at(n, 0), at(n, 1), at(n, 2));
  if (IS("segment")) return carom_segment(at(n, 0), at(n, 1), at(n, 2), at(n, 3));
  if (IS("capsule")) return carom_capsule(at(n, 0), at(n, 1), at(n, 2), at(n, 3), at(n, 4));
  size_t count = read_texts(n, rows);
  if (IS("tiles")) {
    OK(carom_tile_map(rows, count, 16, 16, &shape));
  } else if (IS("mask")) {
    size_t width = strlen(rows[0]);
    OK(carom_mask(width, count, false, &shape));
    for (size_t i = 0; i < width * count; i++) OK(carom_mask_set(&shape, i % width, i / width, rows[i / width][i % width] == '#'));
  } else {
    CaromVec2 points[64];
    for (size_t i = 0; i < count; i++) points[i] = vector(cJSON_GetArrayItem(n, i));
    OK(carom_polygon(points, count, &shape));
  }
  return shape;
}

static void note(double number) { transcript = crc32(transcript, (const Bytef *)&number, sizeof number); }
static void note_vector(CaromVec2 vector) { note(vector.x), note(vector.y); }

static void note_body(CaromBody body) {
  int index = added_count - 1;
  while (added[index].body != body) index--;
  note(index);
}

static void note_hit(CaromHit hit) { note(hit.fraction), note_vector(hit.normal), note_vector(hit.point), note_body(hit.body); }

static void note_latest_hits(void) {
  CaromHit hits[MOST];
  size_t count;
  OK(carom_get_hits(world, hits, MOST, &count));
  for (size_t i = 0; i < count; i++) note_hit(hits[i]);
}

static bool is_in(int index, const char *group) { return !strcmp(added[index].group, group) && carom_is_alive(world, added[index].body); }

static CaromBody first_of(const char *group) {
  int index = 0;
  while (strcmp(added[index].group, group)) index++;
  return added[index].body;
}

static void add(const char *name, const char *group, Json with) {
  Json grid = get(with, "grid");
  int columns = fmax(at(grid, 0), 1), rows = fmax(at(grid, 1), 1);
  CaromShape shape = read_shape(get(with, "shape"));
  if (IS("add_boundary")) shape.kind = CAROM_SHAPE_BOUNDARY;
  for (int i = 0; i < columns * rows; i++) {
    CaromBodyOptions options = carom_default_body_options();
    CaromVec2 start = vector(get(with, "position")), velocity = vector(get(with, "velocity"));
    options.position = (CaromVec2){start.x + i % columns * at(grid, 2), start.y + i / columns * at(grid, 3)};
    options.angle = NUMBER("angle"), options.layer = TEXT("layer"), options.one_way = vector(get(with, "one_way"));
    options.blocked_by.bits = read_layers(get(with, "blocked_by")), options.pushes = read_layers(get(with, "pushes"));
    options.carries = FLAG("carries");
    if (get(with, "mass")) options.mass = NUMBER("mass");
    OK((IS("add") ? carom_add : IS("add_actor") ? carom_add_actor : carom_add_solid)(world, &shape, &options, &added[added_count].body));
    if (grid) velocity.x *= i % 7 - 3, velocity.y *= i % 5 - 2;
    added[added_count].group = group, added[added_count++].velocity = velocity;
  }
  OK(carom_destroy_shape(&shape));
}

static uint64_t layer_bit(const char *name) {
  uint64_t bit;
  OK(carom_layer(world, name, &bit));
  return bit;
}

static void call_world(const char *name, Json with) {
  if (IS("watch")) {
    CaromWatch watch = carom_default_watch();
    watch.priority = NUMBER("priority"), watch.hits = FLAG("hits"), watch.once = FLAG("once");
    OK(carom_watch(world, TEXT("a"), TEXT("b"), &watch));
  } else if (IS("separate")) {
    OK(carom_separate(world, layer_bit(TEXT("layer")), NUMBER("strength"), NULL));
  } else if (IS("snapshot")) {
    OK(carom_snapshot(world, &saved));
  } else if (IS("restore")) {
    OK(carom_restore(world, saved));
  } else if (IS("occupancy")) {
    Json n = get(with, "area");
    CaromRect area = {at(n, 0), at(n, 1), at(n, 2), at(n, 3)};
    CaromShape mask, shape = read_shape(get(with, "shape"));
    CaromMaskInfo info;
    OK(carom_occupancy(world, &area, NUMBER("cell_size"), NUMBER("cell_size"), &shape, NULL, &mask));
    OK(carom_mask_info(&mask, &info));
    OK(carom_destroy_shape(&mask));
    note(info.count);
  } else {
    static CaromPair pairs[MOST_PAIRS];
    size_t count;
    EXPECT(IS("pairs"));
    OK(carom_pairs(world, NULL, NULL, pairs, MOST_PAIRS, &count));
    for (size_t i = 0; i < count; i++) note_body(pairs[i].a), note_body(pairs[i].b);
  }
}

static void ask(const char *name, CaromBody body, Json with) {
  CaromShape shape = carom_body_as_shape(world, body);
  CaromFilter filter = carom_default_filter();
  CaromMotion motion = {vector(get(with, "delta")), NUMBER("turn"), {0, 0}};
  CaromVec2 from, points[MOST];
  CaromBody bodies[MOST];
  CaromHit hit;
  size_t count;
  bool found;
  filter.ignore = &body, filter.ignore_count = 1;
  OK(carom_get_position(world, body, &from));
  if (IS("raycast") || IS("sweep")) {
    if (FLAG("facing")) filter.one_way = CAROM_ONE_WAY_FACING;
    OK(IS("sweep") ? carom_sweep(world, &shape, &motion, &filter, &hit, &found)
                   : carom_raycast(world, from.x, from.y, motion.delta.x, motion.delta.y, &filter, &hit, &found));
    if (found) note_hit(hit);
  } else if (IS("overlapping")) {
    OK(carom_overlapping(world, &shape, &filter, bodies, MOST, &count));
    for (size_t i = 0; i < count; i++) note_body(bodies[i]);
  } else if (IS("nearest")) {
    filter.layers = (CaromLayers){layer_bit(TEXT("layer")), false}, filter.ignore_count = 0;
    OK(carom_nearest(world, from.x, from.y, INFINITY, &filter, bodies, &found));
    if (found) note_body(bodies[0]);
  } else if (IS("visibility")) {
    OK(carom_visibility(world, from.x, from.y, NUMBER("radius"), NUMBER("direction"), NUMBER("fov"), NULL, points, MOST, &count));
    for (size_t i = 0; i < count; i++) note_vector(points[i]);
  } else if (IS("free_spot")) {
    CaromVec2 near = vector(get(with, "near"));
    OK(carom_free_spot(world, &shape, near.x, near.y, INFINITY, NULL, points, &found));
    note_vector(points[0]);
  } else if (IS("tiles_in")) {
    CaromCell cells[MOST];
    CaromShape area = read_shape(get(with, "shape"));
    OK(carom_tiles_in(&shape, &area, cells, MOST, &count));
    for (size_t i = 0; i < count; i++) note(cells[i].column), note(cells[i].row);
  } else {
    EXPECT(IS("contact"));
    for (int i = 0; i < added_count; i++) {
      if (!is_in(i, TEXT("other"))) continue;
      CaromShape other = carom_body_as_shape(world, added[i].body);
      CaromContact contact;
      double gap;
      OK(carom_distance(&shape, &other, &gap));
      OK(carom_contact(&shape, &other, &contact, &found));
      note(gap);
      if (found) note(contact.depth), note_vector(contact.normal), note_vector(contact.point);
    }
  }
}

static void carry(CaromBody solid, CaromVec2 delta, double turn) {
  CaromCrush crushes[MOST];
  CaromPush pushes[MOST];
  size_t count;
  OK(carom_move_and_carry(world, &solid, 1, delta.x, delta.y, turn, NULL));
  OK(carom_get_crushes(world, crushes, MOST, &count));
  for (size_t i = 0; i < count; i++) note(crushes[i].depth);
  OK(carom_get_carry_pushes(world, pushes, MOST, &count));
  for (size_t i = 0; i < count; i++) note_vector(pushes[i].velocity);
}

static void edit(const char *name, CaromBody body, CaromVec2 *velocity, Json with) {
  CaromBodyInfo info;
  OK(carom_get_body(world, body, &info));
  if (IS("turn")) {
    velocity->x *= -1, velocity->y *= -1;
  } else if (IS("kick")) {
    velocity->x += at(get(with, "velocity"), 0), velocity->y += at(get(with, "velocity"), 1);
  } else if (IS("move_and_carry")) {
    carry(body, *velocity, NUMBER("turn"));
  } else if (IS("turn_and_stop") || IS("turn_and_slide")) {
    CaromTurn turn;
    OK((IS("turn_and_stop") ? carom_turn_and_stop : carom_turn_and_slide)(world, body, NUMBER("turn"), &turn));
    note(turn.angle), note_vector(turn.position), note_latest_hits();
  } else if (IS("set_position")) {
    OK(carom_set_position(world, body, info.position.x + velocity->x, info.position.y + velocity->y));
  } else if (IS("set_angle")) {
    OK(carom_set_angle(world, body, info.angle + NUMBER("turn")));
  } else if (IS("set_shape") || IS("erase")) {
    CaromShape shape = read_shape(get(with, "shape"));
    OK(IS("erase") ? carom_paint(world, body, &shape, false, NULL) : carom_set_shape(world, body, &shape));
  } else if (IS("set_layer")) {
    OK(carom_set_layer(world, body, TEXT("layer")));
  } else if (IS("set_enabled")) {
    OK(carom_set_enabled(world, body, FLAG("enabled")));
  } else if (IS("set_tile")) {
    CaromTile tile = 0;
    CaromTileOptions options = carom_default_tile_options();
    options.name = TEXT("name");
    if (FLAG("full")) OK(carom_tile(NULL, 0, &options, &tile));
    OK(carom_set_tile(world, body, at(get(with, "cell"), 0), at(get(with, "cell"), 1), tile));
    OK(carom_destroy(tile));
  } else if (IS("attach")) {
    OK(carom_attach(world, body, first_of(TEXT("parent")), FLAG("turns")));
  } else if (IS("ignore")) {
    OK(carom_ignore(world, body, first_of(TEXT("other")), FLAG("until_clear")));
  } else if (IS("remove")) {
    OK(carom_remove(world, body));
  } else if (IS("set_box_set")) {
    OK(carom_set_box_set(world, body, box_set));
    OK(carom_set_team(world, body, TEXT("team")));
    OK(carom_set_grace(world, body, NUMBER("grace")));
  } else if (IS("play")) {
    OK(carom_play(world, body, TEXT("state"), false));
    OK(carom_set_mirrored(world, body, FLAG("mirrored")));
  } else {
    ask(name, body, with);
  }
}

static void call_body(const char *name, CaromBody body, CaromVec2 *kept, Json with) {
  CaromVec2 v = {kept->x + 0.0, kept->y + NUMBER("gravity")};
  CaromWalk walk = carom_default_walk();
  CaromBounce bounce = carom_default_bounce();
  CaromMove move;
  walk.snap_distance = NUMBER("snap_distance"), walk.step_height = NUMBER("step_height");
  walk.corner_nudge = NUMBER("corner_nudge"), walk.constant_speed = FLAG("constant_speed");
  bounce.restitution = NUMBER("restitution"), bounce.rest_speed = NUMBER("rest_speed");
  if (IS("move_and_stop")) OK(carom_move_and_stop(world, body, v.x, v.y, &move));
  else if (IS("move_and_slide")) OK(carom_move_and_slide(world, body, v.x, v.y, NULL, &move));
  else if (IS("move_and_bounce")) OK(carom_move_and_bounce(world, body, v.x, v.y, &bounce, &move));
  else if (IS("move_and_walk")) OK(carom_move_and_walk(world, body, v.x, v.y, &walk, &move));
  else {
    edit(name, body, kept, with);
    return;
  }
  note_vector(move.position), note(move.on_floor), note_latest_hits();
  OK(carom_adjust(world, &v));
  *kept = v;
}

static void play_frame(int frame, Json calls, int *counts) {
  static CaromEvent events[MOST];
  size_t count;
  for (Json call = calls->child; call; call = call->next) {
    int since = frame - at(call, 0), period = at(call, 1);
    const char *name = cJSON_GetArrayItem(call, 2)->valuestring, *group = cJSON_GetArrayItem(call, 3)->valuestring;
    Json with = cJSON_GetArrayItem(call, 4);
    if (since < 0 || (period ? since % period : since)) continue;
    if (!strncmp(name, "add", 3)) add(name, group, with);
    else if (!*group) call_world(name, with);
    else for (int i = 0; i < added_count; i++) {
      if (is_in(i, group)) call_body(name, added[i].body, &added[i].velocity, with);
    }
  }
  OK(carom_end_frame(world, NULL));
  OK(carom_get_events(world, events, MOST, &count));
  for (const CaromEvent *event = events; event < events + count; event++) {
    counts[event->kind]++;
    note(event->kind), note(event->fraction), note_body(event->a), note_body(event->b);
    if (event->has_point) note_vector(event->normal), note_vector(event->point);
  }
}

int main(void) {
  cJSON *scene = read_json("scene.json"), *expected = read_json("expected.json");
  const char *layers[64];
  char *boxes = cJSON_Print(get(scene, "box_set")), hex[17];
  int counts[5] = {0};
  OK(carom_world_with_layers(layers, read_texts(get(scene, "layers"), layers), &world));
  OK(carom_box_set_from_json(boxes, &box_set));
  for (int frame = 0; frame < number(get(scene, "frames")); frame++) play_frame(frame, get(scene, "calls"), counts);

  static uint8_t bytes[1 << 18];
  uint64_t checksum;
  size_t size;
  OK(carom_checksum(world, &checksum));
  OK(carom_snapshot_to_bytes(saved, bytes, sizeof bytes, &size));
  snprintf(hex, sizeof hex, "%016" PRIx64, checksum);
  EXPECT(!strcmp(hex, get(expected, "checksum")->valuestring));
  EXPECT(transcript == number(get(expected, "transcript")));
  EXPECT(crc32(0, bytes, size) == number(get(expected, "snapshot")));
  for (int kind = 0; kind < 5; kind++) EXPECT(counts[kind] == at(get(expected, "events"), kind));
  printf("checksum %s\n1 passed, 0 failed\n", hex);
  cJSON_Delete(scene), cJSON_Delete(expected), free(boxes);
  return 0;
}
