// carom: 2D collision for games. MIT OR Apache-2.0.
//
// - A call that can fail gives a CaromStatus, and carom_last_error() says why. It then changes nothing.
// - Results are written through the last parameters. A pointer may be NULL only where a comment says so.
// - A list is written to your buffer: pass it, its capacity, and where to put the count. If it is too
//   short the status is CAROM_SHORT_BUFFER, and the count says how much is needed. Text is UTF-8, and its
//   count includes the final NUL.
// - Worlds and other objects are integer handles, and 0 is none. Give each to carom_destroy() at the end.
// - Begin options with their carom_default_*() function, or pass NULL for the defaults. Their `reserved`
//   fields are where later releases add options, so a built program keeps working.
// - Any thread may make any call. Calls on one object take turns.
// - The y axis points down, and angles are radians.

#ifndef CAROM_H
#define CAROM_H

// cbindgen writes this file: CAROM_BLESS=1 cargo test -p carom-c

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A whole turn, in radians.
#define CAROM_TAU 6.283185307179586

// How a call went. Later releases may add kinds of error.
typedef enum {
  // It succeeded.
  CAROM_OK,
  // A number or an argument is out of range, or does not suit the call.
  CAROM_INVALID_VALUE,
  // An outline crosses itself or has no points.
  CAROM_INVALID_POLYGON,
  // A pointer that is needed is NULL.
  CAROM_NULL_POINTER,
  // A buffer is too short. The count says how much is needed.
  CAROM_SHORT_BUFFER,
  // The body has been removed or the object destroyed, or the handle is of another kind.
  CAROM_DEAD_HANDLE,
  // The body belongs to another world.
  CAROM_FOREIGN_BODY,
  // There is no layer, or part of a level, with this name.
  CAROM_UNKNOWN_NAME,
  // A stated limit would be passed.
  CAROM_LIMIT_EXCEEDED,
  // Saved bytes or a file are damaged, or come from a later release.
  CAROM_INVALID_DATA,
  // A file cannot be read. `carom_missing_file` names it.
  CAROM_MISSING_FILE,
  // So many bodies overlap that the answer does not fit in memory.
  CAROM_OUT_OF_MEMORY,
  // carom has a bug. The object that was in use can only be destroyed.
  CAROM_INTERNAL_ERROR,
} CaromStatus;

// How a body was added.
typedef enum {
  CAROM_BODY_PLAIN,
  CAROM_BODY_SOLID,
  CAROM_BODY_ACTOR,
} CaromBodyKind;

// What a line of a drawing shows.
typedef enum {
  CAROM_ROLE_PLAIN,
  CAROM_ROLE_SOLID,
  CAROM_ROLE_ACTOR,
  CAROM_ROLE_ONE_WAY,
  CAROM_ROLE_HITBOX,
  CAROM_ROLE_HURTBOX,
  CAROM_ROLE_CONTACT,
  CAROM_ROLE_NORMAL,
  CAROM_ROLE_SHAPE,
  CAROM_ROLE_PATH,
} CaromRole;

// What happened. Later releases may add kinds.
typedef enum {
  // The two began to overlap.
  CAROM_EVENT_ENTER,
  // The two stopped overlapping.
  CAROM_EVENT_EXIT,
  // One blocked the other's move.
  CAROM_EVENT_HIT,
  // A hitbox of `a` struck a hurtbox of `b`.
  CAROM_EVENT_STRIKE,
  // Their hitboxes met.
  CAROM_EVENT_CLASH,
} CaromEventKind;

// What a slice or a layer of a sprite stands for.
typedef enum {
  CAROM_BOX_HITBOX,
  CAROM_BOX_HURTBOX,
  CAROM_BOX_OTHER,
} CaromBoxRole;

// What a `CaromValue` is.
typedef enum {
  CAROM_VALUE_NULL,
  CAROM_VALUE_BOOL,
  CAROM_VALUE_INTEGER,
  CAROM_VALUE_FLOAT,
  CAROM_VALUE_TEXT,
  CAROM_VALUE_LIST,
  CAROM_VALUE_MAP,
} CaromValueKind;

// How rays, sweeps and sight treat one-way solids.
typedef enum {
  // As ordinary shapes.
  CAROM_ONE_WAY_SOLID,
  // As a move does: they stop only what meets their front.
  CAROM_ONE_WAY_FACING,
  // As if they were not there.
  CAROM_ONE_WAY_SKIP,
} CaromOneWay;

// How often a hitbox strikes one victim.
typedef enum {
  // Once in an attack.
  CAROM_REPEAT_ONCE,
  // Once for each of the victim's hurtboxes.
  CAROM_REPEAT_ONCE_PER_PART,
  // Every `repeat_ticks`.
  CAROM_REPEAT_EVERY,
} CaromRepeat;

// What a `CaromShape` is.
typedef enum {
  // `a` is the top left corner and `b` the size.
  CAROM_SHAPE_RECT = 1,
  // `a` is the centre.
  CAROM_SHAPE_CIRCLE,
  // `a` and `b` are the centres of the ends.
  CAROM_SHAPE_CAPSULE,
  // `a` and `b` are the ends.
  CAROM_SHAPE_SEGMENT,
  // Four walls around the rect of `a` and `b`.
  CAROM_SHAPE_BOUNDARY,
  // It has a `handle`.
  CAROM_SHAPE_POLYGON,
  // It has a `handle`.
  CAROM_SHAPE_MASK,
  // It has a `handle`.
  CAROM_SHAPE_TILE_MAP,
  // The body `handle` of `world`, as it is placed when the shape is used.
  CAROM_SHAPE_BODY,
} CaromShapeKind;

// A point or a vector.
typedef struct {
  double x;
  double y;
} CaromVec2;

// A set of layers: the bits from `carom_layer`, and perhaps the solids of every layer. A bit that no
// layer has matches nothing, so `~bit` is every other layer.
typedef struct {
  uint64_t bits;
  bool solids;
} CaromLayers;

// All of a new body but its shape.
typedef struct {
  uint32_t initialized;
  bool enabled;
  // Whether its own moves take its riders along.
  bool carries;
  // It is added to the shape's own x and y.
  CaromVec2 position;
  double angle;
  // The name of its layer. NULL is "default".
  const char *layer;
  // What stops its moves: the solids, by default.
  CaromLayers blocked_by;
  // The bits of the layers whose actors its moves push.
  uint64_t pushes;
  // The way that a one-way solid faces: (0, -1) for a platform. (0, 0) blocks every way.
  CaromVec2 one_way;
  // For `carom_separate`.
  double mass;
  // The game's own: an index, or a pointer.
  uint64_t user_data;
  // More layers for `blocked_by` and for `pushes`, by name. They are created with the body.
  const char *const *blocked_by_names;
  size_t blocked_by_count;
  const char *const *pushes_names;
  size_t pushes_count;
  uint64_t reserved[8];
} CaromBodyOptions;

// A set of bodies.
typedef uint64_t CaromWorld;

// Any shape. Polygons, masks and tile maps live in the library, until `carom_destroy_shape`. A
// body keeps a copy of its shape, so that can be done at once after adding it.
typedef struct {
  // A `CaromShapeKind`.
  uint32_t kind;
  CaromVec2 a;
  CaromVec2 b;
  double radius;
  uint64_t handle;
  CaromWorld world;
  // Set these to place the shape: it is turned about (0, 0) and then shifted.
  CaromVec2 position;
  double angle;
} CaromShape;

// A body of a world, or of its clones. It is not destroyed but removed, and is then dead.
typedef uint64_t CaromBody;

// What a body is now. `CaromBodyOptions` explains most of it.
typedef struct {
  CaromBodyKind kind;
  bool enabled;
  bool carries;
  CaromVec2 position;
  // The position in whole pixels, for drawing. A rider keeps one offset from what it rides.
  CaromVec2 pixel_position;
  double angle;
  // The bit of its layer.
  uint64_t layer;
  CaromLayers blocked_by;
  uint64_t pushes;
  CaromVec2 one_way;
  double mass;
  // What it is attached to, or 0.
  CaromBody parent;
  // What it rides, or 0.
  CaromBody riding;
  uint64_t reserved[8];
} CaromBodyInfo;

// An axis-aligned box, by its top left corner and its size.
typedef struct {
  double x;
  double y;
  double width;
  double height;
} CaromRect;

// Data like JSON's: nothing, a flag, a number, text, a list or a map.
typedef uint64_t CaromValue;

// A box's name and data. The fields from `repeat` on are for hitboxes only.
typedef struct {
  uint32_t initialized;
  // Of boxes that meet in one tick, the highest priority counts.
  int32_t priority;
  // NULL for the default name.
  const char *name;
  // The game's own, such as the damage; or 0.
  CaromValue data;
  // A `CaromRepeat`.
  uint32_t repeat;
  uint32_t repeat_ticks;
  // Hitboxes of one group share the memory of whom they struck.
  uint32_t group;
  // Whether it clashes with other hitboxes that do.
  bool clashes;
  // Whether it also covers the way from where it was a tick before.
  bool trail;
  uint64_t reserved[4];
} CaromBoxOptions;

// A hitbox, which attacks, or a hurtbox, which can be struck.
typedef uint64_t CaromBox;

// The boxes of each frame of each state of a fighter.
typedef uint64_t CaromBoxSet;

// What a carry did. `carom_get_crushes` and `carom_get_carry_pushes` say more.
typedef struct {
  // That of the first solid.
  CaromVec2 position;
  uint32_t crush_count;
  uint32_t push_count;
  uint64_t reserved[2];
} CaromCarry;

// An actor that could not give way.
typedef struct {
  CaromBody actor;
  CaromBody against;
  double depth;
} CaromCrush;

// An actor that a solid pushed.
typedef struct {
  CaromBody actor;
  CaromVec2 normal;
  // How far the solid's surface moved there: enough for a flipper.
  CaromVec2 velocity;
} CaromPush;

// The first contact among moving bodies.
typedef struct {
  CaromBody a;
  CaromBody b;
  double fraction;
  // It points from `b` toward `a`.
  CaromVec2 normal;
  CaromVec2 point;
} CaromImpact;

// A growing list of coloured lines that show what collision sees.
typedef uint64_t CaromDrawing;

// A straight line of a drawing.
typedef struct {
  CaromVec2 a;
  CaromVec2 b;
  // 0xRRGGBB.
  uint32_t color;
  CaromRole role;
} CaromLine;

// Which events a watch gives.
typedef struct {
  uint32_t initialized;
  // Events of a higher priority come first.
  int32_t priority;
  // Whether a blocked move gives a hit event.
  bool hits;
  // Whether a body on the second layer is entered only once, until `carom_rearm`.
  bool once;
  uint64_t reserved[4];
} CaromWatch;

// A cell of a tile map, or a pixel of a mask.
typedef struct {
  int32_t column;
  int32_t row;
} CaromCell;

// Something that happened to two bodies. Either may have been removed since.
typedef struct {
  CaromEventKind kind;
  int32_t priority;
  // The body on the watch's first layer.
  CaromBody a;
  CaromBody b;
  // The bits of their layers at the time.
  uint64_t layer_a;
  uint64_t layer_b;
  // When in the frame, from 0 to 1.
  double fraction;
  // These two count if `has_point`.
  CaromVec2 normal;
  CaromVec2 point;
  // It counts if `has_cell`.
  CaromCell cell;
  bool has_point;
  bool has_cell;
  uint64_t reserved[2];
} CaromEvent;

// A body's state as a fighter.
typedef struct {
  // The frame of its state, counted from 0.
  size_t frame;
  // The x that its boxes are mirrored about, or NaN for the middle of its shape.
  double mirror_axis;
  // For how many more ticks it cannot be struck.
  uint32_t invulnerable;
  uint32_t grace;
  // Whether a state that does not loop has ended.
  bool finished;
  bool paused;
  bool mirrored;
  uint64_t reserved[2];
} CaromFighterInfo;

// A box that a body wears now, and its shape in the world. Both are new objects.
typedef struct {
  CaromBox hitbox_or_hurtbox;
  CaromShape shape;
} CaromPlacedBox;

// Which bodies a query looks at.
typedef struct {
  uint32_t initialized;
  // A `CaromOneWay`.
  uint32_t one_way;
  CaromLayers layers;
  // Bodies to pass over. They may be dead.
  const CaromBody *ignore;
  size_t ignore_count;
  uint64_t reserved[4];
} CaromFilter;

// Puts the bodies of a layer or a part of one on another of the world's layers.
typedef struct {
  const char *part;
  const char *layer;
} CaromPartLayer;

// What a cell of a tile map holds. `carom_describe` gives its name, id and properties.
typedef uint64_t CaromTile;

// Gives a shape to the cells of a layer or a part of one.
typedef struct {
  const char *part;
  // The tile, or 0 to use `symbol`.
  CaromTile tile;
  // Full `#`, slopes `/` and `\`, or one-way `-`.
  char symbol;
} CaromPartShape;

// A file in memory, for a game that keeps its files in an archive.
typedef struct {
  const char *name;
  const uint8_t *bytes;
  size_t size;
} CaromFile;

// How a level is read. Each list has its count after it.
typedef struct {
  uint32_t initialized;
  // The depth of LDtk's levels to load, if `has_depth`.
  int32_t depth;
  bool has_depth;
  // The names of the layers and parts that are solid. With NULL the loader decides, and if it has
  // to guess, it prints the list to write here on the standard error.
  const char *const *solid;
  size_t solid_count;
  // The levels of a world to load.
  const char *const *levels;
  size_t level_count;
  const CaromPartLayer *layers;
  size_t layer_count;
  const CaromPartShape *shapes;
  size_t shape_count;
  // The files to read from. With NULL they are read from the disk.
  const CaromFile *files;
  size_t file_count;
  // With `files`: the names in the folder, for a Tiled world that finds its maps by a pattern.
  const char *const *folder;
  size_t folder_count;
  // The size of a cell in a CSV or text grid. (0, 0) is the default.
  CaromVec2 cell_size;
  uint64_t reserved[8];
} CaromLevelOptions;

// The collision of an editor's file, as a list of objects that will become bodies.
typedef uint64_t CaromLevel;

// An Aseprite file, or its JSON export.
typedef uint64_t CaromSprite;

// A slice or a box layer in one frame of a sprite.
typedef struct {
  CaromBoxRole role;
  bool has_pivot;
  CaromVec2 pivot;
  // A new shape.
  CaromShape shape;
  // A new map of its `name` and `text`.
  CaromValue details;
} CaromSpriteBox;

// A PNG image.
typedef uint64_t CaromImage;

// What is known of a mask as a whole.
typedef struct {
  uint32_t width;
  uint32_t height;
  uint32_t smoothing;
  // Where its top left corner lies.
  CaromVec2 origin;
  // How many pixels are set.
  uint64_t count;
  uint64_t reserved[2];
} CaromMaskInfo;

// How a platformer's character moves.
typedef struct {
  uint32_t initialized;
  // Whether this move ignores one-way solids.
  bool drop_through;
  // Whether the sideways part of the move is its length along a slope.
  bool constant_speed;
  CaromVec2 up;
  // Steeper surfaces are walls.
  double max_slope_degrees;
  // How far it follows the floor down.
  double snap_distance;
  // How high a ledge it climbs.
  double step_height;
  // How far a jump may shift sideways to clear a corner.
  double corner_nudge;
  uint64_t reserved[6];
} CaromWalk;

// How a top-down character moves.
typedef struct {
  uint32_t initialized;
  // How far a blocked move may shift sideways to clear a corner.
  double corner_nudge;
  uint64_t reserved[4];
} CaromSlide;

// How a ball moves.
typedef struct {
  uint32_t initialized;
  // How much of its speed along the normal it keeps.
  double restitution;
  // A bounce that would be slower than this slides instead.
  double rest_speed;
  uint64_t reserved[4];
} CaromBounce;

// What a move did. `carom_get_hits`, `carom_get_surfaces` and `carom_get_pushed` say more.
typedef struct {
  CaromVec2 position;
  // What was left of the move when it stopped.
  CaromVec2 remainder;
  // How far the body was carried since its move before this: what a jump from a lift keeps.
  CaromVec2 carried;
  uint32_t hit_count;
  uint32_t pushed_count;
  bool on_floor;
  bool on_wall;
  bool on_ceiling;
  // Whether it began inside a blocker.
  bool started_inside;
  // Whether it found no way out of that.
  bool stuck;
  uint64_t reserved[2];
} CaromMove;

// What a turn did. `carom_get_hits` says more.
typedef struct {
  CaromVec2 position;
  double angle;
  // What was left of the turn when it stopped.
  double remainder;
  uint32_t hit_count;
  bool started_inside;
  bool stuck;
  uint64_t reserved[2];
} CaromTurn;

// Where a move or a ray first meets something.
typedef struct {
  // The body that was hit, or 0 outside a world.
  CaromBody body;
  // How much of the move is made before the hit, from 0 to 1.
  double fraction;
  // The unit vector from the thing hit toward the mover.
  CaromVec2 normal;
  CaromVec2 point;
  // The cell that was hit, if `has_cell`: in a tile map.
  CaromCell cell;
  bool has_cell;
  // Whether they overlapped before the move.
  bool started_inside;
  uint64_t reserved[1];
} CaromHit;

// How two shapes overlap. Moving the first by `normal * depth` parts them.
typedef struct {
  CaromVec2 normal;
  double depth;
  CaromVec2 point;
} CaromContact;

// A shift, and a turn about a pivot that shifts along.
typedef struct {
  CaromVec2 delta;
  double turn;
  // In the shape's own coordinates.
  CaromVec2 pivot;
} CaromMotion;

// Two bodies that overlap.
typedef struct {
  CaromBody a;
  CaromBody b;
} CaromPair;

// All that a world was at one moment.
typedef uint64_t CaromSnapshot;

// All of a new tile but its shapes.
typedef struct {
  uint32_t initialized;
  // Such as "ice"; or NULL.
  const char *name;
  // A map, or 0.
  CaromValue properties;
  // The id that an editor shows, or -1.
  int64_t id;
  // The way that a one-way tile faces. (0, 0) blocks every way.
  CaromVec2 one_way;
  uint64_t reserved[4];
} CaromTileOptions;

// One shape of a tile.
typedef struct {
  // A new shape.
  CaromShape shape;
  CaromVec2 one_way;
} CaromTilePart;

// A value's kind, and its content if that is a flag or a number.
typedef struct {
  CaromValueKind kind;
  // A flag as 0 or 1, or a number of either kind.
  double number;
  // An integer, exactly.
  int64_t integer;
  // How many items a list or a map has.
  size_t count;
} CaromValueInfo;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The default options of a body.
CaromBodyOptions carom_default_body_options(void);

// Adds a plain body, which queries and events find. Here and in the next two, `body` may be NULL.
CaromStatus carom_add(CaromWorld world,
                      const CaromShape *shape,
                      const CaromBodyOptions *options,
                      CaromBody *body);

// Adds a solid, which also blocks moves.
CaromStatus carom_add_solid(CaromWorld world,
                            const CaromShape *shape,
                            const CaromBodyOptions *options,
                            CaromBody *body);

// Adds an actor, which solids also carry and push.
CaromStatus carom_add_actor(CaromWorld world,
                            const CaromShape *shape,
                            const CaromBodyOptions *options,
                            CaromBody *body);

// Removes a body. Removing it again does nothing.
CaromStatus carom_remove(CaromWorld world, CaromBody body);

// Whether `body` is a living body of this world.
bool carom_is_alive(CaromWorld world, CaromBody body);

// Makes `child` follow `parent`, along the same swept path. If it `turns`, it swings with it too.
CaromStatus carom_attach(CaromWorld world, CaromBody child, CaromBody parent, bool turns);

// Frees a child from its parent.
CaromStatus carom_detach(CaromWorld world, CaromBody child);

// Makes an actor ride a body that it touches, such as a wall that it clings to. 0 lets go.
CaromStatus carom_ride(CaromWorld world, CaromBody actor, CaromBody carrier);

// Makes two bodies pass through each other, with no events. With `until_clear`, that ends as soon
// as they do not overlap.
CaromStatus carom_ignore(CaromWorld world, CaromBody a, CaromBody b, bool until_clear);

// Ends a `carom_ignore`.
CaromStatus carom_unignore(CaromWorld world, CaromBody a, CaromBody b);

// The bodies that one ignores.
CaromStatus carom_get_ignored(CaromWorld world,
                              CaromBody body,
                              CaromBody *bodies,
                              size_t capacity,
                              size_t *count);

// All that a body is, but its shape and user data.
CaromStatus carom_get_body(CaromWorld world, CaromBody body, CaromBodyInfo *info);

// Where a body is.
CaromStatus carom_get_position(CaromWorld world, CaromBody body, CaromVec2 *position);

// A body's axis-aligned bounding box (AABB).
CaromStatus carom_get_bounds(CaromWorld world, CaromBody body, CaromRect *bounds);

// The number that the game keeps on a body.
CaromStatus carom_get_user_data(CaromWorld world, CaromBody body, uint64_t *user_data);

// A new copy of a body's shape, in its own coordinates.
CaromStatus carom_get_shape(CaromWorld world, CaromBody body, CaromShape *shape);

// The positions of `count` bodies.
CaromStatus carom_get_positions(CaromWorld world,
                                const CaromBody *bodies,
                                size_t count,
                                CaromVec2 *positions);

// Teleports `count` bodies.
CaromStatus carom_set_positions(CaromWorld world,
                                const CaromBody *bodies,
                                size_t count,
                                const CaromVec2 *positions);

// Teleports a body. Nothing blocks it.
CaromStatus carom_set_position(CaromWorld world, CaromBody body, double x, double y);

// Turns a body to an angle at once. Nothing blocks it.
CaromStatus carom_set_angle(CaromWorld world, CaromBody body, double angle);

// Gives a body another shape.
CaromStatus carom_set_shape(CaromWorld world, CaromBody body, const CaromShape *shape);

// Sets or clears the pixels of a body's mask that are in a shape. `changed` may be NULL.
CaromStatus carom_paint(CaromWorld world,
                        CaromBody body,
                        const CaromShape *shape,
                        bool value,
                        uint64_t *changed);

// Puts a body on the layer with this name.
CaromStatus carom_set_layer(CaromWorld world, CaromBody body, const char *layer);

// Sets what stops a body's moves: the layers with these bits, and perhaps the solids.
CaromStatus carom_set_blocked_by(CaromWorld world, CaromBody body, uint64_t bits, bool solids);

// Sets the layers whose actors a body's moves push.
CaromStatus carom_set_pushes(CaromWorld world, CaromBody body, uint64_t bits);

// Sets whether a body's own moves take its riders along.
CaromStatus carom_set_carries(CaromWorld world, CaromBody body, bool carries);

// Sets a body's mass, for `carom_separate`. With infinity that does not move it.
CaromStatus carom_set_mass(CaromWorld world, CaromBody body, double mass);

// Sets the way that a one-way body faces. (0, 0) makes it block every way.
CaromStatus carom_set_one_way(CaromWorld world, CaromBody body, double x, double y);

// Nothing finds a disabled body.
CaromStatus carom_set_enabled(CaromWorld world, CaromBody body, bool enabled);

// Sets the number that the game keeps on a body.
CaromStatus carom_set_user_data(CaromWorld world, CaromBody body, uint64_t user_data);

// The default options of a box.
CaromBoxOptions carom_default_box_options(void);

// A new hitbox, in its body's own coordinates.
CaromStatus carom_hitbox(const CaromShape *shape, const CaromBoxOptions *box_options, CaromBox *hitbox);

// A new hurtbox, in its body's own coordinates.
CaromStatus carom_hurtbox(const CaromShape *shape, const CaromBoxOptions *box_options, CaromBox *hurtbox);

// A new copy of a box's shape, in its body's own coordinates.
CaromStatus carom_box_shape(CaromBox hitbox_or_hurtbox, CaromShape *shape);

// A new box set, from the JSON that the manual describes.
CaromStatus carom_box_set_from_json(const char *json, CaromBoxSet *set);

// A new box set, from a value of the same form as that JSON. `carom_describe` gives one back.
CaromStatus carom_box_set_from_value(CaromValue value, CaromBoxSet *set);

// A box set as JSON.
CaromStatus carom_box_set_to_json(CaromBoxSet set, char *json, size_t capacity, size_t *count);

// Moves `count` solids as one, and turns them about the first one's (0, 0). They carry their riders,
// and push the actors in their way. `result` may be NULL.
CaromStatus carom_move_and_carry(CaromWorld world,
                                 const CaromBody *solids,
                                 size_t count,
                                 double dx,
                                 double dy,
                                 double turn,
                                 CaromCarry *result);

// The actors that the world's latest move, a carry, crushed.
CaromStatus carom_get_crushes(CaromWorld world, CaromCrush *crushes, size_t capacity, size_t *count);

// The actors that the world's latest move, a carry, pushed.
CaromStatus carom_get_carry_pushes(CaromWorld world, CaromPush *pushes, size_t capacity, size_t *count);

// Slides `count` bodies, each by its own delta.
CaromStatus carom_move_many(CaromWorld world, const CaromBody *bodies, size_t count, const CaromVec2 *deltas);

// Pushes apart the bodies on the layers with these bits, never into their blockers. `strength` is
// from 0 to 1. `overlaps`, which may be NULL, is how many pairs overlapped.
CaromStatus carom_separate(CaromWorld world, uint64_t bits, double strength, size_t *overlaps);

// The first impact if `count` bodies all moved at once. With `advance`, they also move up to it.
CaromStatus carom_first_impact(CaromWorld world,
                               const CaromBody *bodies,
                               size_t count,
                               const CaromVec2 *deltas,
                               bool advance,
                               CaromImpact *impact,
                               bool *found);

// An empty drawing. It leaves out what is beyond `view`, unless that is NULL.
CaromStatus carom_drawing(const CaromRect *view, CaromDrawing *drawing);

// Sets how large the marks of later contacts and one-way arrows are.
CaromStatus carom_drawing_set_mark_size(CaromDrawing drawing, double size);

// Adds every body of a world, with its hitboxes and hurtboxes.
CaromStatus carom_draw_world(CaromDrawing drawing, CaromWorld world);

// Adds the contact of each pair of bodies that overlap.
CaromStatus carom_draw_overlaps(CaromDrawing drawing, CaromWorld world);

// Adds one body.
CaromStatus carom_draw_body(CaromDrawing drawing, CaromWorld world, CaromBody body);

// Adds a shape. The SVG shows its name.
CaromStatus carom_draw_shape(CaromDrawing drawing, const CaromShape *shape, const char *name);

// Adds a line through some points.
CaromStatus carom_draw_path(CaromDrawing drawing, const CaromVec2 *points, size_t count);

// Adds the point and normal of a hit, a contact or an event.
CaromStatus carom_draw_mark(CaromDrawing drawing, double x, double y, double normal_x, double normal_y);

// Adds text, which only the SVG shows.
CaromStatus carom_draw_label(CaromDrawing drawing, double x, double y, const char *label);

// Every line of a drawing.
CaromStatus carom_drawing_lines(CaromDrawing drawing, CaromLine *lines, size_t capacity, size_t *count);

// The box around all of a drawing.
CaromStatus carom_drawing_bounds(CaromDrawing drawing, CaromRect *bounds);

// A drawing as an SVG document.
CaromStatus carom_drawing_to_svg(CaromDrawing drawing, char *svg, size_t capacity, size_t *count);

// The default options of a watch.
CaromWatch carom_default_watch(void);

// Asks for events between the layers with these names, or within one.
CaromStatus carom_watch(CaromWorld world, const char *a, const char *b, const CaromWatch *watch);

// Ends a watch. `was_watched` may be NULL.
CaromStatus carom_unwatch(CaromWorld world, const char *a, const char *b, bool *was_watched);

// Whether the next `carom_end_frame` may have events.
CaromStatus carom_is_watching(CaromWorld world, bool *is_watching);

// Ends the frame, and keeps its events for `carom_get_events`. Their `count` may be NULL.
CaromStatus carom_end_frame(CaromWorld world, size_t *count);

// The events of the frame that ended last: by priority, and then in the order of time.
CaromStatus carom_get_events(CaromWorld world, CaromEvent *events, size_t capacity, size_t *count);

// New copies of the two boxes of a strike or a clash, by its index among the frame's events.
CaromStatus carom_get_event_boxes(CaromWorld world, size_t index, CaromBox *of_a, CaromBox *of_b);

// The bodies that overlap `zone` now, on the layers that are watched together with its own.
CaromStatus carom_inside(CaromWorld world, CaromBody zone, CaromBody *bodies, size_t capacity, size_t *count);

// Lets a zone that is watched `once` be entered again.
CaromStatus carom_rearm(CaromWorld world, CaromBody zone);

// Gives a body a hitbox or a hurtbox, in place of any of that kind and name.
CaromStatus carom_set_box(CaromWorld world, CaromBody body, CaromBox hitbox_or_hurtbox);

// Takes away a body's hitbox of this name. `removed` may be NULL.
CaromStatus carom_remove_hitbox(CaromWorld world, CaromBody body, const char *name, bool *removed);

// Takes away a body's hurtbox of this name. `removed` may be NULL.
CaromStatus carom_remove_hurtbox(CaromWorld world, CaromBody body, const char *name, bool *removed);

// Begins a new attack, with a hitbox that lasts for `ticks`.
CaromStatus carom_attack(CaromWorld world, CaromBody body, CaromBox hitbox, uint32_t ticks);

// Lets a body's hitboxes strike again those whom they have struck.
CaromStatus carom_new_attack(CaromWorld world, CaromBody body);

// Gives a body a box set, or with 0 takes it away.
CaromStatus carom_set_box_set(CaromWorld world, CaromBody body, CaromBoxSet set);

// Goes to a state of the body's box set. If it is in that state already, only `restart` restarts it.
CaromStatus carom_play(CaromWorld world, CaromBody body, const char *state, bool restart);

// Goes to a frame of the state, counted from 0.
CaromStatus carom_set_frame(CaromWorld world, CaromBody body, size_t frame);

// Stops or resumes the playback.
CaromStatus carom_set_paused(CaromWorld world, CaromBody body, bool paused);

// Mirrors a body's boxes, for a fighter that faces the other way.
CaromStatus carom_set_mirrored(CaromWorld world, CaromBody body, bool mirrored);

// Sets the x that boxes are mirrored about. NULL is the middle of the body's shape.
CaromStatus carom_set_mirror_axis(CaromWorld world, CaromBody body, const double *x);

// Puts a body on a team, whose members do not strike each other. NULL is none.
CaromStatus carom_set_team(CaromWorld world, CaromBody body, const char *team);

// Keeps a body from being struck for the next `ticks`.
CaromStatus carom_set_invulnerable(CaromWorld world, CaromBody body, uint32_t ticks);

// Sets for how many ticks a body is invulnerable after each strike on it.
CaromStatus carom_set_grace(CaromWorld world, CaromBody body, uint32_t ticks);

// A body's playback, mirroring and invulnerability.
CaromStatus carom_get_fighter(CaromWorld world, CaromBody body, CaromFighterInfo *info);

// The name of the state that a body plays, or "".
CaromStatus carom_get_state(CaromWorld world, CaromBody body, char *name, size_t capacity, size_t *count);

// The name of a body's team, or "".
CaromStatus carom_get_team(CaromWorld world, CaromBody body, char *name, size_t capacity, size_t *count);

// A new copy of a body's box set, or 0.
CaromStatus carom_get_box_set(CaromWorld world, CaromBody body, CaromBoxSet *set);

// The hitboxes and then the hurtboxes that a body wears now.
CaromStatus carom_get_boxes(CaromWorld world,
                            CaromBody body,
                            CaromPlacedBox *boxes,
                            size_t capacity,
                            size_t *count);

// Every body: the default of most queries. Set `layers.bits` to look at some layers only.
CaromFilter carom_default_filter(void);

// The solids, with one-way ones skipped by sight: the default of visibility, free spots and occupancy.
CaromFilter carom_default_solids_filter(void);

// The file that this thread's last `CAROM_MISSING_FILE` was about. Add it to the files, and try again.
const char *carom_missing_file(void);

// The default options of a level.
CaromLevelOptions carom_default_level_options(void);

// Reads a level from Tiled, LDtk, a grid or an image.
CaromStatus carom_load_level(const char *path, const CaromLevelOptions *level_options, CaromLevel *level);

// Adds a level's objects to a world, shifted by (x, y). It lists their bodies in the objects' order,
// unless `count` is NULL. Each body's `user_data` is its object's index.
CaromStatus carom_add_level(CaromWorld world,
                            CaromLevel level,
                            double x,
                            double y,
                            CaromBody *bodies,
                            size_t capacity,
                            size_t *count);

// The indexes of a level's objects that have this name, class, id or tag.
CaromStatus carom_level_find(CaromLevel level,
                             const char *name,
                             size_t *indexes,
                             size_t capacity,
                             size_t *count);

// A new copy of an object's shape, with its position and angle, and a new map of its `name`, `class`,
// `id`, `tags`, `layer`, `level`, `solid`, `one_way`, `points` and `properties`. Either may be NULL.
CaromStatus carom_level_object(CaromLevel level, size_t index, CaromShape *shape, CaromValue *details);

// Reads a sprite from `file_count` files in memory, or with NULL for them from the disk.
CaromStatus carom_load_sprite(const char *path,
                              const CaromFile *files,
                              size_t file_count,
                              CaromSprite *sprite);

// Gives the slice or layer with this name a `CaromBoxRole`, where its name does not say.
CaromStatus carom_sprite_set_role(CaromSprite sprite, const char *name, uint32_t role);

// A new mask of a frame's pixels whose alpha is above `threshold`: of one layer, or with NULL of all.
CaromStatus carom_sprite_mask(CaromSprite sprite,
                              const char *layer,
                              size_t frame,
                              uint8_t threshold,
                              CaromShape *mask);

// The slices and box layers of a frame, counted from 0.
CaromStatus carom_sprite_boxes(CaromSprite sprite,
                               size_t frame,
                               CaromSpriteBox *boxes,
                               size_t capacity,
                               size_t *count);

// A new box set of a sprite's tags, with the point (x, y) of the sprite as the body's (0, 0).
CaromStatus carom_sprite_box_set(CaromSprite sprite,
                                 double ticks_per_second,
                                 double x,
                                 double y,
                                 CaromBoxSet *set);

// Reads an image from `file_count` files in memory, or with NULL for them from the disk.
CaromStatus carom_load_image(const char *path, const CaromFile *files, size_t file_count, CaromImage *image);

// A new mask of the pixels whose alpha is above `threshold`.
CaromStatus carom_image_mask(CaromImage image, uint8_t threshold, CaromShape *mask);

// A new mask of the pixels whose colour is not `key`, which is 0xRRGGBB.
CaromStatus carom_image_mask_without(CaromImage image, uint32_t key, CaromShape *mask);

// A new mask for each frame of a sprite sheet, row by row.
CaromStatus carom_image_frames(CaromImage image,
                               uint32_t width,
                               uint32_t height,
                               uint32_t margin,
                               uint32_t spacing,
                               uint8_t threshold,
                               CaromShape *masks,
                               size_t capacity,
                               size_t *count);

// A mask with every pixel set, or none. Its top left pixel is at (0, 0).
CaromStatus carom_mask(uint32_t width, uint32_t height, bool full, CaromShape *result);

// The pixels whose alpha is above `threshold`, from one byte a pixel, row by row.
CaromStatus carom_mask_from_alpha(uint32_t width,
                                  uint32_t height,
                                  const uint8_t *alpha,
                                  size_t count,
                                  uint8_t threshold,
                                  CaromShape *result);

// The pixels whose alpha is above `threshold`, from red, green, blue and alpha bytes.
CaromStatus carom_mask_from_rgba(uint32_t width,
                                 uint32_t height,
                                 const uint8_t *rgba,
                                 size_t count,
                                 uint8_t threshold,
                                 CaromShape *result);

// The pixels whose colour is not `key`, which is 0xRRGGBB, from red, green, blue and alpha bytes.
CaromStatus carom_mask_from_color_key(uint32_t width,
                                      uint32_t height,
                                      const uint8_t *rgba,
                                      size_t count,
                                      uint32_t key,
                                      CaromShape *result);

// The pixels whose centres are in a shape. The mask lies where the shape does.
CaromStatus carom_mask_from_shape(const CaromShape *shape, CaromShape *result);

// A mask's size, origin, smoothing and count of set pixels.
CaromStatus carom_mask_info(const CaromShape *mask, CaromMaskInfo *info);

// Whether a pixel is set. Those outside the mask are not.
CaromStatus carom_mask_get(const CaromShape *mask, int32_t x, int32_t y, bool *is_set);

// Sets or clears a pixel. Bodies that were made from the mask keep theirs.
CaromStatus carom_mask_set(const CaromShape *mask, int32_t x, int32_t y, bool value);

// Sets or clears the pixels in a shape. `changed` may be NULL.
CaromStatus carom_mask_paint(const CaromShape *mask, const CaromShape *shape, bool value, uint64_t *changed);

// A new mask whose normals are smoothed over `radius` pixels, for terrain.
CaromStatus carom_mask_with_smoothing(const CaromShape *mask, uint32_t radius, CaromShape *result);

// A new mask, mirrored within its own frame as a sprite is.
CaromStatus carom_mask_mirrored(const CaromShape *mask, bool x, bool y, CaromShape *result);

// A new mask, scaled by a factor on each axis.
CaromStatus carom_mask_scaled(const CaromShape *mask, double x, double y, CaromShape *result);

// A new mask of a part of this one.
CaromStatus carom_mask_cropped(const CaromShape *mask,
                               int32_t left,
                               int32_t top,
                               uint32_t width,
                               uint32_t height,
                               CaromShape *result);

// A new mask for each frame of a sprite sheet, row by row.
CaromStatus carom_mask_frames(const CaromShape *mask,
                              uint32_t width,
                              uint32_t height,
                              CaromShape *frames,
                              size_t capacity,
                              size_t *count);

// A new mask for each connected group of pixels.
CaromStatus carom_mask_parts(const CaromShape *mask, CaromShape *parts, size_t capacity, size_t *count);

// The mean of the set pixels, if there are any.
CaromStatus carom_mask_centroid(const CaromShape *mask, CaromVec2 *centroid, bool *found);

// A new convex polygon around the set pixels. With none set, its `kind` is 0.
CaromStatus carom_mask_convex_hull(const CaromShape *mask, CaromShape *result);

// A new polygon that follows the set pixels to within `tolerance`. With none set, its `kind` is 0.
CaromStatus carom_mask_outline(const CaromShape *mask, double tolerance, CaromShape *result);

// The first of the mask's pixels that `other` overlaps, if there is one.
CaromStatus carom_mask_overlap_point(const CaromShape *mask,
                                     const CaromShape *other,
                                     CaromCell *pixel,
                                     bool *found);

// How many of the mask's pixels `other` overlaps.
CaromStatus carom_mask_overlap_area(const CaromShape *mask, const CaromShape *other, uint64_t *area);

// The box around the mask's pixels that `other` overlaps, if there are any.
CaromStatus carom_mask_overlap_bounds(const CaromShape *mask,
                                      const CaromShape *other,
                                      CaromRect *bounds,
                                      bool *found);

// A new mask of the pixels that `other` overlaps.
CaromStatus carom_mask_overlap_mask(const CaromShape *mask, const CaromShape *other, CaromShape *result);

// The default options of a walk.
CaromWalk carom_default_walk(void);

// The default options of a slide.
CaromSlide carom_default_slide(void);

// The default options of a bounce.
CaromBounce carom_default_bounce(void);

// Moves a body until it hits a blocker. In every move and turn, the result may be NULL.
CaromStatus carom_move_and_stop(CaromWorld world, CaromBody body, double dx, double dy, CaromMove *result);

// Moves a body, and goes on along the surfaces that it meets.
CaromStatus carom_move_and_slide(CaromWorld world,
                                 CaromBody body,
                                 double dx,
                                 double dy,
                                 const CaromSlide *options,
                                 CaromMove *result);

// The platformer's move, with floors, slopes, steps and one-way platforms.
CaromStatus carom_move_and_walk(CaromWorld world,
                                CaromBody body,
                                double dx,
                                double dy,
                                const CaromWalk *options,
                                CaromMove *result);

// Moves a body, and reflects what is left of the move at each surface.
CaromStatus carom_move_and_bounce(CaromWorld world,
                                  CaromBody body,
                                  double dx,
                                  double dy,
                                  const CaromBounce *options,
                                  CaromMove *result);

// Turns a body by `angle` about its own (0, 0), until it hits a blocker.
CaromStatus carom_turn_and_stop(CaromWorld world, CaromBody body, double angle, CaromTurn *result);

// Turns a body, shifting it away from what it meets. It stops only where it has no room.
CaromStatus carom_turn_and_slide(CaromWorld world, CaromBody body, double angle, CaromTurn *result);

// The hits of the world's latest move or turn, in order.
CaromStatus carom_get_hits(CaromWorld world, CaromHit *hits, size_t capacity, size_t *count);

// The floor, wall and ceiling of the world's latest move. Each may be NULL, and has the `body` 0 if
// there is none.
CaromStatus carom_get_surfaces(CaromWorld world, CaromHit *floor, CaromHit *wall, CaromHit *ceiling);

// The actors that the world's latest move pushed.
CaromStatus carom_get_pushed(CaromWorld world, CaromBody *bodies, size_t capacity, size_t *count);

// Replaces a velocity with what the surfaces of the world's latest move leave of it.
CaromStatus carom_adjust(CaromWorld world, CaromVec2 *velocity);

// `carom_adjust` for an earlier stop or slide, given the normals of its hits.
CaromStatus carom_adjust_slide(const CaromVec2 *normals, size_t count, CaromVec2 *velocity);

// `carom_adjust` for an earlier walk, given the normals of its hits and its `on_floor`.
CaromStatus carom_adjust_walk(const CaromWalk *options,
                              const CaromVec2 *normals,
                              size_t count,
                              bool on_floor,
                              CaromVec2 *velocity);

// `carom_adjust` for an earlier bounce by (dx, dy), given the normals of its hits.
CaromStatus carom_adjust_bounce(const CaromBounce *options,
                                const CaromVec2 *normals,
                                size_t count,
                                double dx,
                                double dy,
                                CaromVec2 *velocity);

// Whether a body would be clear of its blockers with another shape: may it stand up?
CaromStatus carom_fits(CaromWorld world, CaromBody body, const CaromShape *shape, bool *fits);

// What a body would hit first if it moved. Nothing moves.
CaromStatus carom_probe(CaromWorld world, CaromBody body, double dx, double dy, CaromHit *hit, bool *found);

// Whether two shapes overlap. Touching is not overlapping.
CaromStatus carom_overlaps(const CaromShape *a, const CaromShape *b, bool *overlaps);

// How two shapes overlap, if they do. Wherever a call has `found`, the result before it may be NULL.
CaromStatus carom_contact(const CaromShape *a, const CaromShape *b, CaromContact *contact, bool *found);

// The gap between two shapes: 0 when they touch or overlap.
CaromStatus carom_distance(const CaromShape *a, const CaromShape *b, double *distance);

// The first hit of `a` on `b`, as `a` moves by (dx, dy).
CaromStatus carom_shape_sweep(const CaromShape *a,
                              double dx,
                              double dy,
                              const CaromShape *b,
                              CaromHit *hit,
                              bool *found);

// The first hit of `a` on `b`, as both move.
CaromStatus carom_shape_sweep_both(const CaromShape *a,
                                   double a_dx,
                                   double a_dy,
                                   const CaromShape *b,
                                   double b_dx,
                                   double b_dy,
                                   CaromHit *hit,
                                   bool *found);

// The first hit on a shape of the ray from (x, y) to (x + dx, y + dy).
CaromStatus carom_shape_raycast(double x,
                                double y,
                                double dx,
                                double dy,
                                const CaromShape *shape,
                                CaromHit *hit,
                                bool *found);

// The shifts that part two shapes, split by inverse mass.
CaromStatus carom_push_apart(const CaromShape *a,
                             const CaromShape *b,
                             double mass_a,
                             double mass_b,
                             CaromVec2 *shift_a,
                             CaromVec2 *shift_b);

// Replaces two velocities with those after a collision. The normal points from `b` toward `a`.
CaromStatus carom_rebound(CaromVec2 *velocity_a,
                          CaromVec2 *velocity_b,
                          double normal_x,
                          double normal_y,
                          double mass_a,
                          double mass_b,
                          double restitution);

// Frees a world, tile, value, box, box set, snapshot, drawing, level, sprite or image. 0 does nothing.
CaromStatus carom_destroy(uint64_t object);

// A new map of an object's details:
//
// - a tile's `name`, `id`, `properties` and `is_full`
// - a box's `kind`, `name`, `priority` and `data`, and a hitbox's `repeat`, `group`, `clashes` and `trail`
// - a box set, in the form of its JSON
// - a level's `bounds`, `properties`, `solid`, `objects`, `areas`, `level_names`, `decisions` and `warnings`
// - a sprite's `width`, `height`, `frame_count`, `animations` and `warnings`
// - an image's `width` and `height`
CaromStatus carom_describe(uint64_t object, CaromValue *details);

// The bodies that overlap a shape. A body as the shape finds itself too, unless it is ignored.
CaromStatus carom_overlapping(CaromWorld world,
                              const CaromShape *shape,
                              const CaromFilter *filter,
                              CaromBody *bodies,
                              size_t capacity,
                              size_t *count);

// The bodies that contain a point.
CaromStatus carom_at_point(CaromWorld world,
                           double x,
                           double y,
                           const CaromFilter *filter,
                           CaromBody *bodies,
                           size_t capacity,
                           size_t *count);

// The body whose shape is nearest to a point, if any is `within` that distance, which may be INFINITY.
CaromStatus carom_nearest(CaromWorld world,
                          double x,
                          double y,
                          double within,
                          const CaromFilter *filter,
                          CaromBody *body,
                          bool *found);

// Every body `within` a distance of a point, from near to far.
CaromStatus carom_nearest_all(CaromWorld world,
                              double x,
                              double y,
                              double within,
                              const CaromFilter *filter,
                              CaromBody *bodies,
                              size_t capacity,
                              size_t *count);

// The first hit of the ray from (x, y) to (x + dx, y + dy).
CaromStatus carom_raycast(CaromWorld world,
                          double x,
                          double y,
                          double dx,
                          double dy,
                          const CaromFilter *filter,
                          CaromHit *hit,
                          bool *found);

// A ray's first hit on each body, from near to far.
CaromStatus carom_raycast_all(CaromWorld world,
                              double x,
                              double y,
                              double dx,
                              double dy,
                              const CaromFilter *filter,
                              CaromHit *hits,
                              size_t capacity,
                              size_t *count);

// The first hit if a shape moved and turned.
CaromStatus carom_sweep(CaromWorld world,
                        const CaromShape *shape,
                        const CaromMotion *motion,
                        const CaromFilter *filter,
                        CaromHit *hit,
                        bool *found);

// A moving shape's first hit on each body, from near to far.
CaromStatus carom_sweep_all(CaromWorld world,
                            const CaromShape *shape,
                            const CaromMotion *motion,
                            const CaromFilter *filter,
                            CaromHit *hits,
                            size_t capacity,
                            size_t *count);

// Each pair of overlapping bodies, once, with the first on `a` and the second on `b`. A NULL `a` is
// every layer, and a NULL `b` is `a`.
CaromStatus carom_pairs(CaromWorld world,
                        const CaromLayers *a,
                        const CaromLayers *b,
                        CaromPair *pairs,
                        size_t capacity,
                        size_t *count);

// Builds the broad phase's index for some layers now, such as at load time, and not in the first
// frame that casts a ray.
CaromStatus carom_build_index(CaromWorld world, uint64_t bits, bool solids);

// An axis-aligned box. Like those of the next four, its numbers are checked where it is used.
CaromShape carom_rect(double x, double y, double width, double height);

// A circle about (x, y).
CaromShape carom_circle(double x, double y, double radius);

// All that is within `radius` of a segment.
CaromShape carom_capsule(double ax, double ay, double bx, double by, double radius);

// A straight line between two points.
CaromShape carom_segment(double ax, double ay, double bx, double by);

// Four walls around a box. As a solid, they keep bodies inside it.
CaromShape carom_boundary(double x, double y, double width, double height);

// A body as it is placed, for any call that takes a shape.
CaromShape carom_body_as_shape(CaromWorld world, CaromBody body);

// A polygon, convex or concave and wound either way. It may not cross itself.
CaromStatus carom_polygon(const CaromVec2 *points, size_t count, CaromShape *polygon);

// The points that a polygon was made from.
CaromStatus carom_polygon_points(const CaromShape *polygon,
                                 CaromVec2 *points,
                                 size_t capacity,
                                 size_t *count);

// Frees a polygon, a mask or a tile map. For other shapes it does nothing.
CaromStatus carom_destroy_shape(const CaromShape *shape);

// The axis-aligned bounding box (AABB) of a shape.
CaromStatus carom_shape_bounds(const CaromShape *shape, CaromRect *bounds);

// Whether a point is inside. A rect holds its left and top edges, and not the other two.
CaromStatus carom_shape_contains(const CaromShape *shape, double x, double y, bool *contains);

// A new shape, shifted.
CaromStatus carom_shape_translated(const CaromShape *shape, double dx, double dy, CaromShape *result);

// A new shape, turned about (0, 0). A rect may become a polygon.
CaromStatus carom_shape_rotated(const CaromShape *shape, double angle, CaromShape *result);

// A new shape, mirrored about (0, 0): left for right if `x`, top for bottom if `y`.
CaromStatus carom_shape_flipped(const CaromShape *shape, bool x, bool y, CaromShape *result);

// A new shape, grown by `margin`, or shrunk if that is negative.
CaromStatus carom_shape_inflated(const CaromShape *shape, double margin, CaromShape *result);

// `rect`, shifted as little as keeps it inside `within`.
CaromStatus carom_rect_clamped(const CaromRect *rect, const CaromRect *within, CaromRect *result);

// A shape as bytes that every language and every later release can read.
CaromStatus carom_shape_to_bytes(const CaromShape *shape, uint8_t *bytes, size_t capacity, size_t *count);

// The shape that `carom_shape_to_bytes` saved.
CaromStatus carom_shape_from_bytes(const uint8_t *bytes, size_t count, CaromShape *shape);

// Casts `count` rays, and writes the fraction of each one's first hit, or INFINITY.
CaromStatus carom_raycast_many(CaromWorld world,
                               const CaromVec2 *origins,
                               const CaromVec2 *deltas,
                               size_t count,
                               const CaromFilter *filter,
                               double *fractions);

// The outline of all that an eye sees within `radius`, and within `fov` radians about the angle
// `direction`. `CAROM_TAU` sees all around.
CaromStatus carom_visibility(CaromWorld world,
                             double x,
                             double y,
                             double radius,
                             double direction,
                             double fov,
                             const CaromFilter *filter,
                             CaromVec2 *corners,
                             size_t capacity,
                             size_t *count);

// The position nearest to (x, y) at which a shape overlaps nothing, if there is one `within` that
// distance, which may be INFINITY.
CaromStatus carom_free_spot(CaromWorld world,
                            const CaromShape *shape,
                            double x,
                            double y,
                            double within,
                            const CaromFilter *filter,
                            CaromVec2 *spot,
                            bool *found);

// A new mask with a pixel for each cell of a grid over `area`. It is set where `shape`, placed at the
// cell's middle, overlaps something. A NULL shape is the cell itself.
CaromStatus carom_occupancy(CaromWorld world,
                            const CaromRect *area,
                            double cell_width,
                            double cell_height,
                            const CaromShape *shape,
                            const CaromFilter *filter,
                            CaromShape *mask);

// Saves all of a world's state, at any moment of a frame.
CaromStatus carom_snapshot(CaromWorld world, CaromSnapshot *snapshot);

// Goes back to a snapshot. Bodies added since are dead. Bytes hold no `user_data`, so with a
// snapshot from bytes a living body keeps its own, and any other has 0.
CaromStatus carom_restore(CaromWorld world, CaromSnapshot snapshot);

// A number that stands for all of the state of a world or a snapshot, but `user_data`. The same
// calls give the same number on every machine and in every language.
CaromStatus carom_checksum(uint64_t world_or_snapshot, uint64_t *checksum);

// A snapshot as bytes that every language and every later release can read.
CaromStatus carom_snapshot_to_bytes(CaromSnapshot snapshot, uint8_t *bytes, size_t capacity, size_t *count);

// The snapshot that `carom_snapshot_to_bytes` saved.
CaromStatus carom_snapshot_from_bytes(const uint8_t *bytes, size_t count, CaromSnapshot *snapshot);

// Why this thread's last failed call failed. The text lasts until its next failure.
const char *carom_last_error(void);

// The library's version, such as "1.2.3".
const char *carom_version(void);

// The default options of a tile.
CaromTileOptions carom_default_tile_options(void);

// A new tile of `count` shapes, in its cell's own pixels. With NULL for them, it fills its cell.
CaromStatus carom_tile(const CaromShape *shapes,
                       size_t count,
                       const CaromTileOptions *tile_options,
                       CaromTile *tile);

// A new tile with the shapes of both.
CaromStatus carom_tile_with(CaromTile tile, CaromTile other, CaromTile *both);

// A tile's shapes, as they lie in a cell of this size.
CaromStatus carom_tile_shapes(CaromTile tile,
                              double cell_width,
                              double cell_height,
                              CaromTilePart *parts,
                              size_t capacity,
                              size_t *count);

// A tile map from `count` rows of text, which may be none: full `#`, slopes `/` and `\`, one-way `-`.
CaromStatus carom_tile_map(const char *const *rows,
                           size_t count,
                           double cell_width,
                           double cell_height,
                           CaromShape *map);

// The size of a tile map's cells. In this and the next five calls, `map` may be a body as a shape.
CaromStatus carom_tile_map_cell_size(const CaromShape *map, CaromVec2 *size);

// The cell that holds a point, unless that is out of range.
CaromStatus carom_cell_at(const CaromShape *map, double x, double y, CaromCell *cell, bool *found);

// A new copy of the tile in a cell, such as a hit's; or 0.
CaromStatus carom_get_tile(const CaromShape *map, int32_t column, int32_t row, CaromTile *tile);

// The name of the tile in a cell, or "".
CaromStatus carom_get_tile_name(const CaromShape *map,
                                int32_t column,
                                int32_t row,
                                char *name,
                                size_t capacity,
                                size_t *count);

// Every cell that holds a tile.
CaromStatus carom_cells(const CaromShape *map, CaromCell *cells, size_t capacity, size_t *count);

// The cells whose tiles a shape overlaps, row by row.
CaromStatus carom_tiles_in(const CaromShape *map,
                           const CaromShape *shape,
                           CaromCell *cells,
                           size_t capacity,
                           size_t *count);

// Puts a tile in a cell of a map, or with 0 empties it. Bodies that were made from the map keep theirs.
CaromStatus carom_tile_map_set(const CaromShape *map, int32_t column, int32_t row, CaromTile tile);

// Puts a tile in a cell of a body's map, or with 0 empties it.
CaromStatus carom_set_tile(CaromWorld world, CaromBody body, int32_t column, int32_t row, CaromTile tile);

// A new value of a `CaromValueKind`. A flag or a number takes `number`, and text takes `content`,
// which may otherwise be NULL. A list or a map begins empty.
CaromStatus carom_value(uint32_t kind, double number, const char *content, CaromValue *value);

// Puts a copy of `item` at the end of a list, with a NULL `key`, or in a map under `key`.
CaromStatus carom_value_push(CaromValue value, const char *key, CaromValue item);

// The kind and number of a map's entry under `key`, or with a NULL key of the value itself. A
// missing entry is `CAROM_VALUE_NULL`.
CaromStatus carom_value_info(CaromValue value, const char *key, CaromValueInfo *info);

// The text of a map's entry under `key`, or with a NULL key of the value itself.
CaromStatus carom_value_text(CaromValue value, const char *key, char *text, size_t capacity, size_t *count);

// A new value that is a copy of a map's entry under `key`.
CaromStatus carom_value_get(CaromValue value, const char *key, CaromValue *entry);

// A new value that is a copy of an item of a list or a map, counted from 0.
CaromStatus carom_value_at(CaromValue value, size_t index, CaromValue *item);

// The key of an item of a map, counted from 0.
CaromStatus carom_value_key(CaromValue value, size_t index, char *key, size_t capacity, size_t *count);

// An empty world, in which naming a layer creates it.
CaromStatus carom_world(CaromWorld *world);

// An empty world that refuses every layer but these and "default", which catches typing errors.
CaromStatus carom_world_with_layers(const char *const *names, size_t count, CaromWorld *world);

// A copy of a world. Its bodies have the same handles.
CaromStatus carom_world_clone(CaromWorld world, CaromWorld *copy);

// Every body, disabled ones too. Worlds that were restored from one snapshot list them in one order.
CaromStatus carom_bodies(CaromWorld world, CaromBody *bodies, size_t capacity, size_t *count);

// How many bodies there are.
CaromStatus carom_body_count(CaromWorld world, size_t *count);

// The bit of the layer with this name, which is created if need be. A world has up to 64.
CaromStatus carom_layer(CaromWorld world, const char *name, uint64_t *bit);

// The bits of the layers with these names. If `create` is set, missing ones are created: all of
// them, or on an error none. Otherwise they match nothing.
CaromStatus carom_layers(CaromWorld world,
                         const char *const *names,
                         size_t count,
                         bool create,
                         uint64_t *bits);

// The name of the layer that has this bit.
CaromStatus carom_layer_name(CaromWorld world, uint64_t bit, char *name, size_t capacity, size_t *count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CAROM_H */
