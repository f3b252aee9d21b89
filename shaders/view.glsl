// Where things land. A picture's pixels count from its bottom left, whichever tile is being drawn.
//
// Along the stage, things lie at a depth. In the flat view a depth is a row. In perspective it is
// 0 at the judgement line and 1 where notes appear, and things shrink exponentially with it.

// No fragment shader reads a uniform: on llvmpipe that costs far more than a flat input.
#if VERTEX
#define VARYING flat out
uniform vec3 u_tile;     // the picture's pixel at the framebuffer's origin; the y direction
uniform vec4 u_port;     // the viewport's origin and size
uniform vec2 u_lanes;    // the lane at the stage's origin; pixels per lane at full scale
uniform vec3 u_depth;    // the horizon's row; 1 / its distance from the line; 1 / halvings per depth
uniform vec2 u_far_fade; // the row at which nothing shows yet; how much more does a row lower
#define VIEW(name) u_##name
#else
#define VARYING flat in
#define VIEW(name) v_##name
#endif
VARYING vec3 v_tile, v_depth;
VARYING vec2 v_far_fade;

#if PERSPECTIVE
float view_scale(float row) { return (VIEW(depth).x - row) * VIEW(depth).y; }
float view_row(float depth) { return VIEW(depth).x - exp2(-depth / VIEW(depth).z) / VIEW(depth).y; }
float view_depth(float row) { return -log2(max(view_scale(row), 1e-6)) * VIEW(depth).z; }
#else
float view_scale(float row) { return 1.0; }
float view_row(float depth) { return depth; }
float view_depth(float row) { return row; }
#endif

// How much of a thing shows on a row.
float view_presence(float row) {
    return FAR_FADE == 1 ? clamp((VIEW(far_fade).x - row) * VIEW(far_fade).y, 0.0, 1.0) : 1.0;
}

#if VERTEX
// Pixels to the right of the stage's origin: at full scale, and on a row.
vec2 view_across(vec2 lanes) { return (lanes - u_lanes.x) * u_lanes.y; }
vec2 view_x(vec2 lanes, float row) { return view_across(lanes) * view_scale(row); }

// Put this vertex on a pixel of the picture, and hand the view on.
void view_place(vec2 pixel) {
    vec2 in_port = ((pixel - u_tile.xy) * vec2(1.0, u_tile.z) - u_port.xy) / u_port.zw;
    gl_Position = vec4(in_port * 2.0 - 1.0, 0.0, 1.0);
    v_tile = u_tile, v_depth = u_depth, v_far_fade = u_far_fade;
}

// The bottom and top of the part of the picture that is being drawn.
vec2 view_tile_rows() {
    vec2 rows = u_tile.y + u_tile.z * (u_port.y + vec2(0.0, u_port.w));
    return vec2(min(rows.x, rows.y), max(rows.x, rows.y));
}

// Which corner of a quad this vertex is: 0 or 1 on each axis.
vec2 quad_corner() { return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1); }
#else
vec2 view_pixel() { return v_tile.xy + gl_FragCoord.xy * vec2(1.0, v_tile.z); }
#endif
