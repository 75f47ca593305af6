// A ray tracer: mirrored spheres on a chequered floor. main.js calls render.
// It includes no header, so any clang with the wasm32 target compiles it.

int pthread_create(void **thread, const void *attributes, void *(*run)(void *), void *argument);
int pthread_join(void *thread, void **result);

typedef struct { float x, y, z; } Vec;
typedef struct { Vec position, target; float zoom; } Camera;
typedef struct { unsigned rays; unsigned char deepest, threads; } Stats;
typedef struct { Vec center; float radius; Vec color; float mirror; } Sphere;

enum { SPHERES = 4, MAX_BOUNCES = 4, MAX_THREADS = 64 };

static const Sphere spheres[SPHERES] = {
    {{0, 1, 0}, 1, {0.9f, 0.9f, 0.95f}, 0.7f},
    {{-1.9f, 0.6f, 0.5f}, 0.6f, {0.9f, 0.15f, 0.1f}, 0.12f},
    {{1.7f, 0.5f, 0.9f}, 0.5f, {0.1f, 0.35f, 0.9f}, 0.12f},
    {{0.5f, 0.35f, -1.9f}, 0.35f, {0.95f, 0.7f, 0.1f}, 0.3f},
};
static const Vec sun = {0.48f, 0.8f, 0.36f};
static const float near = 1e-3f, far = 1e4f;

static Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vec scale(Vec a, float k) { return (Vec){a.x * k, a.y * k, a.z * k}; }
static Vec sub(Vec a, Vec b) { return add(a, scale(b, -1)); }
static Vec mix(Vec a, Vec b, float k) { return add(scale(a, 1 - k), scale(b, k)); }
static float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec cross(Vec a, Vec b) { return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
static Vec unit(Vec a) { return scale(a, 1 / __builtin_sqrtf(dot(a, a))); }

// Returns the first sphere that the ray meets before *distance, and shortens that.
static const Sphere *hit(Vec from, Vec way, float *distance) {
  const Sphere *first = 0;
  for (const Sphere *s = spheres; s < spheres + SPHERES; s++) {
    Vec to = sub(s->center, from);
    float along = dot(to, way), inside = s->radius * s->radius - dot(to, to) + along * along;
    float t = inside < 0 ? far : along - __builtin_sqrtf(inside);
    if (t > near && t < *distance) *distance = t, first = s;
  }
  return first;
}

static Vec trace(Vec from, Vec way, int depth, Stats *stats) {
  stats->rays++;
  if (depth > stats->deepest) stats->deepest = depth;
  Vec sky = mix((Vec){0.85f, 0.9f, 1}, (Vec){0.15f, 0.35f, 0.85f}, way.y > 0 ? __builtin_sqrtf(way.y) : 0);
  float distance = way.y < 0 ? -from.y / way.y : far, to_sun = far;
  const Sphere *sphere = hit(from, way, &distance);
  if (distance >= far) return sky;

  Vec at = add(from, scale(way, distance)), normal = sphere ? unit(sub(at, sphere->center)) : (Vec){0, 1, 0};
  float tile = (int)(__builtin_floorf(at.x) + __builtin_floorf(at.z)) & 1 ? 0.75f : 0.2f;
  float light = dot(normal, sun) < 0 || hit(at, sun, &to_sun) ? 0 : dot(normal, sun);
  Vec color = scale(sphere ? sphere->color : (Vec){tile, tile, tile}, 0.15f + 0.85f * light);
  if (depth < MAX_BOUNCES) {
    Vec bounced = sub(way, scale(normal, 2 * dot(way, normal)));
    color = mix(color, trace(at, bounced, depth + 1, stats), sphere ? sphere->mirror : 0.1f);
  }
  return mix(color, sky, distance * distance / (distance * distance + 600)); // haze
}

static unsigned char channel(float light) { return light < 1 ? 255 * __builtin_sqrtf(light) : 255; }

typedef struct { unsigned char *pixels; int width, height; Camera camera; _Atomic int next_row; } Picture;
typedef struct { Picture *picture; void *thread; Stats stats; } Painter;

// Paints rows until none is left.
static void *paint(void *argument) {
  Painter *painter = argument;
  Picture *picture = painter->picture;
  int width = picture->width, height = picture->height;
  Camera camera = picture->camera;
  Stats stats = {0, 0, 0};
  Vec ahead = unit(sub(camera.target, camera.position));
  Vec right = unit(cross(ahead, (Vec){0, 1, 0})), down = cross(ahead, right);
  for (int y; (y = picture->next_row++) < height;) {
    unsigned char *pixels = picture->pixels + 4 * y * width;
    for (int x = 0; x < width; x++) {
      Vec aside = add(scale(right, x - width / 2.0f), scale(down, y - height / 2.0f));
      Vec color = trace(camera.position, unit(add(scale(ahead, camera.zoom * height), aside)), 0, &stats);
      *pixels++ = channel(color.x), *pixels++ = channel(color.y), *pixels++ = channel(color.z), *pixels++ = 255;
    }
  }
  painter->stats = stats;
  return 0;
}

// Fills pixels with width * height RGBA values, on this thread and up to threads - 1 others.
Stats render(unsigned char *pixels, int width, int height, Camera camera, int threads) {
  Picture picture = {pixels, width, height, camera, 0};
  Painter painters[MAX_THREADS];
  int count = 1;
  for (int i = 0; i < MAX_THREADS; i++) painters[i].picture = &picture;
  while (count < threads && count < MAX_THREADS && !pthread_create(&painters[count].thread, 0, paint, &painters[count]))
    count++;
  paint(&painters[0]);
  Stats all = {0, 0, 0};
  for (Painter *p = painters; p < painters + count; p++) {
    if (p != painters) pthread_join(p->thread, 0);
    all.rays += p->stats.rays, all.threads += p->stats.rays > 0;
    if (p->stats.deepest > all.deepest) all.deepest = p->stats.deepest;
  }
  return all;
}
