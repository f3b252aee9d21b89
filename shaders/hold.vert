// Covers a hold with strips of whole rows. In a strip each edge keeps within a band, which gives it
// four posts from left to right: an edge lies between the first two, and one between the last.

uniform sampler2D u_texture; // four texels for each easing, 256 easings to a row
uniform vec2 u_clip; // how far left and right of the stage's origin to draw, in pixels
uniform float u_outline; // in pixels
uniform int u_strips;
uniform int u_steps; // in which a strip is sampled

#if WIDE
in vec4 a_lanes;
in vec4 a_ends;
in vec2 a_slots;
HcHold decode() { return hc_decode(a_lanes, a_ends, a_slots); }
#else
in vec4 a_record;
HcHold decode() { return hc_decode(a_record); }
#endif

// The colour; the fade; the stage's x, and the depth and length of the window.
#if STYLED
in vec4 a_color;
in vec2 a_fade;
in vec3 a_place;
#else
uniform vec4 a_color;
uniform vec3 a_place;
#endif

vec4 texel(int slot, int i) { return texelFetch(u_texture, ivec2((slot & 255) * 4 + i, slot >> 8), 0); }

// How many of the easings in the table are smooth.
#define NONE 0
#define SOME 1
#define ALL 2

const float LEAST_ROWS = 16.0; // of a strip

struct Edge {
    HcEase ease;
    vec2 lanes;
    vec4 reach; // the easing's lowest and highest value, its swing and its leap
    bool is_smooth;
};

Edge fetch(int slot, vec2 lanes) {
    vec4 kind = texel(slot, 0);
    HcEase ease = HcEase(int(kind.x), int(kind.y), texel(slot, 1), texel(slot, 2));
    return Edge(ease, lanes, texel(slot, 3), kind.z > 0.0);
}

vec2 sorted(vec2 two) { return vec2(min(two.x, two.y), max(two.x, two.y)); }

// How far left and right of the stage's origin an edge goes at some values of its easing, on a row.
vec2 x_at(Edge edge, vec2 progress, float row) {
    return view_x(edge.lanes.x + (edge.lanes.y - edge.lanes.x) * progress, row);
}

// A band is the least and greatest x of the pixels that an edge touches, at a strip's bottom and
// then at its top. An upright one serves any curve.
vec4 upright_band(Edge edge, vec4 along, vec2 rows) {
    float blur = ceil(u_outline);
    vec2 ratios = vec2(ratio_at(along, rows.x - blur), ratio_at(along, rows.y + blur));
    vec2 progress = vec2(hc_ease(edge.ease, ratios.x));
    float stride = (ratios.y - ratios.x) / float(u_steps);
    for (int i = 1; i <= u_steps; i++) {
        float value = hc_ease(edge.ease, ratios.x + stride * float(i));
        progress = vec2(min(progress.x, value), max(progress.y, value));
    }
    float swing = edge.reach.z * abs(stride) + edge.reach.w;
    progress = clamp(progress + vec2(-swing, swing), edge.reach.x, edge.reach.y);
    vec4 x = vec4(sorted(x_at(edge, progress, rows.x)), sorted(x_at(edge, progress, rows.y)));
    return (vec2(min(x.x, x.z), max(x.y, x.w)) + vec2(-blur, blur)).xyxy;
}

// One that follows the chord is narrower. Between samples, a smooth curve strays from them by less
// than their largest second difference.
vec4 slanted_band(Edge edge, vec4 along, vec2 rows) {
    const int STEPS_ALONG = TRAPEZOIDS == 1 ? 2 : 8;
    float x[STEPS_ALONG + 1], stride = max(rows.y - rows.x, 1.0) / float(STEPS_ALONG);
    for (int i = 0; i <= STEPS_ALONG; i++) {
        float row = rows.x + stride * float(i);
        x[i] = x_at(edge, vec2(hc_ease(edge.ease, ratio_at(along, row))), row).x;
    }
    float run = (x[STEPS_ALONG] - x[0]) / float(STEPS_ALONG), bend = 0.0, steepest = 0.0;
    vec2 off_chord = vec2(0.0);
    for (int i = 1; i < STEPS_ALONG; i++) {
        float off = x[i] - x[0] - run * float(i);
        off_chord = vec2(min(off_chord.x, off), max(off_chord.y, off));
        bend = max(bend, abs(x[i - 1] - 2.0 * x[i] + x[i + 1]));
        steepest = max(steepest, abs(x[i] - x[i - 1]));
    }
    float of_a_pixel = 0.5 * abs(run) / stride;
    float of_outline = (u_outline + 0.5) * length(vec2(1.0, (steepest + 2.0 * bend) / stride));
    float room = bend + max(of_a_pixel, u_outline > 0.0 ? of_outline - 0.5 : 0.0) + 0.5;
    return (off_chord + vec2(-room, room)).xyxy + vec2(x[0], x[STEPS_ALONG]).xxyy;
}

// A post is its x at a strip's bottom and top. This moves one outward (-1 is left) until it starts on
// a whole pixel and leans by 32nds of one a row. It then passes no pixel's centre closely, so that
// every pass and every tile agrees on who draws each.
vec2 snapped(vec2 post, float height, float outward) {
    vec2 whole = ceil(outward * post + 0.01);
    float lean = ceil((32.0 * (whole.y - whole.x) - 0.25) / height) / 32.0;
    return outward * (whole.x + vec2(0.0, lean * height)) + 1.0 / 128.0;
}

void main() {
    HcHold hold = decode();
    Edge left = fetch(hold.slots.x, hold.left);
    Edge right = fetch(TWINS == 1 ? hold.slots.x : hold.slots.y, hold.right);

    vec2 depths = a_place.y + a_place.z * hold.ends;
    float span = a_place.z * (hold.ends.y - hold.ends.x);
    vec4 along = vec4(a_place.x, depths.x, hold.ratio, span == 0.0 ? 0.0 : hold.sweep / span);

    // A piece owns the rows whose centre lies in [low, high).
    vec2 rows = ceil(sorted(vec2(view_row(depths.x), view_row(depths.y))) - 0.5);
    int quad = gl_VertexID >> 2, strip = PART == EDGES ? quad >> 1 : quad;
    float height = max(ceil((rows.y - rows.x) / float(u_strips)), LEAST_ROWS);
    rows = min(rows.x + height * vec2(strip, strip + 1), rows.y);
    height = max(rows.y - rows.x, 1.0);

    vec4 a, b;
    if (SMOOTH == ALL || (SMOOTH == SOME && left.is_smooth && right.is_smooth))
        a = slanted_band(left, along, rows), b = slanted_band(right, along, rows);
    else
        a = upright_band(left, along, rows), b = upright_band(right, along, rows);
    vec2 outer_left = min(a.xz, b.xz), outer_right = max(a.yw, b.yw);
    vec2 inner_left = min(a.yw, b.yw), inner_right = max(a.xz, b.xz);
    if (any(lessThan(outer_left, u_clip.xx)) || any(greaterThan(outer_right, u_clip.yy))) {
        // Only upright posts can be cropped.
        vec4 x = vec4(sorted(outer_left).x, sorted(inner_left).y, sorted(inner_right).x,
                      sorted(outer_right).y);
        x = clamp(x, u_clip.x + 0.5, u_clip.y - 0.5);
        outer_left = x.xx, inner_left = x.yy, inner_right = x.zz, outer_right = x.ww;
    }
    outer_left = snapped(along.x + outer_left, height, -1.0);
    inner_left = snapped(along.x + inner_left, height, 1.0);
    inner_right = snapped(along.x + inner_right, height, -1.0);
    outer_right = snapped(along.x + outer_right, height, 1.0);
    bool edges_swap = (a.x < b.x) != (a.z < b.z);
    if (edges_swap || any(greaterThan(inner_left, inner_right)))
        inner_left = inner_right = outer_right;

    bvec2 corner = bvec2(quad_corner());
    vec2 post = PART == WHOLE     ? corner.x ? outer_right : outer_left
                : PART == INSIDE  ? corner.x ? inner_right : inner_left
                : (quad & 1) == 0 ? corner.x ? inner_left : outer_left
                                  : corner.x ? outer_right : inner_right;
    vec2 tile = view_tile_rows();
    float row = clamp(corner.y ? rows.y : rows.x, tile.x, tile.y);
    view_place(vec2(post.x + (post.y - post.x) / height * (row - rows.x), row));

    v_color = a_color;
    v_along = along;
#if OUTLINED
    v_outline = u_outline;
#endif
#if FADES
    v_fade = a_fade;
#endif
#if PART != INSIDE
    vec2 heads = vec2(hold.left.x, hold.right.x), tails = vec2(hold.left.y, hold.right.y);
    v_edges = vec4(view_across(heads), (tails - heads) * u_lanes.y);
    v_kinds = ivec4(left.ease.family, left.ease.mode, right.ease.family, right.ease.mode);
    v_left_p = left.ease.p;
    v_left_piece = left.ease.piece;
    v_right_p = right.ease.p;
    v_right_piece = right.ease.piece;
#endif
}
