// Where things land. A picture's pixels count from its bottom left, whichever tile is being drawn.
//
// Along the stage, things lie at a depth. In the flat view a depth is a row. In perspective it is
// 0 at the judgement line and 1 where notes appear, and things shrink exponentially with it.

uniform vec3 u_tile;   // the picture's pixel at the framebuffer's origin; the y direction
uniform vec4 u_port;   // the viewport's origin and size
uniform vec2 u_lanes;  // the lane at the stage's origin; pixels per lane at full scale
uniform vec3 u_depth;  // the horizon's row; its distance from the line; halvings per unit of depth
uniform vec2 u_far_fade; // the row at which nothing shows yet; how much more does a row lower

#if PERSPECTIVE
float view_scale(float row) { return (u_depth.x - row) / u_depth.y; }
float view_row(float depth) { return u_depth.x - u_depth.y * exp2(-u_depth.z * depth); }
float view_depth(float row) { return -log2(max(view_scale(row), 1e-6)) / u_depth.z; }
#else
float view_scale(float row) { return 1.0; }
float view_row(float depth) { return depth; }
float view_depth(float row) { return row; }
#endif

// How much of a thing shows on a row.
float view_presence(float row) {
    return FAR_FADE == 1 ? clamp((u_far_fade.x - row) * u_far_fade.y, 0.0, 1.0) : 1.0;
}

// Pixels to the right of the stage's origin: at full scale, and on a row.
vec2 view_across(vec2 lanes) { return (lanes - u_lanes.x) * u_lanes.y; }
vec2 view_x(vec2 lanes, float row) { return view_across(lanes) * view_scale(row); }

#if VERTEX
vec4 view_position(vec2 pixel) {
    return vec4(((pixel - u_tile.xy) * vec2(1.0, u_tile.z) - u_port.xy) / u_port.zw * 2.0 - 1.0, 0.0,
                1.0);
}

// The bottom and top of the part of the picture that is being drawn.
vec2 view_tile_rows() {
    vec2 rows = u_tile.y + u_tile.z * (u_port.y + vec2(0.0, u_port.w));
    return vec2(min(rows.x, rows.y), max(rows.x, rows.y));
}

// Which corner of a quad this vertex is: 0 or 1 on each axis.
vec2 quad_corner() { return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1); }
#define VARYING flat out
#else
vec2 view_pixel() { return u_tile.xy + gl_FragCoord.xy * vec2(1.0, u_tile.z); }
#define VARYING flat in
#endif
