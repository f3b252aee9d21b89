// What both stages of the hold shader share.

// Tall holds are drawn in two passes, so that pixels far from an edge evaluate no curve.
#define WHOLE 0
#define EDGES 1
#define INSIDE 2

VARYING vec4 v_color;
VARYING vec4 v_along; // the stage's x; a depth; the ratio there; ratio per unit of depth
#if OUTLINED
VARYING float v_outline;
#endif
#if FADES
VARYING vec2 v_fade; // opacity at ratios 0 and 1
#endif
#if PART != INSIDE
VARYING vec4 v_edges; // both edges at the head, then how far they travel, in pixels at full scale
VARYING ivec4 v_kinds; // family and mode, of the left and then the right easing
VARYING vec4 v_left_p, v_left_piece, v_right_p, v_right_piece;
#endif

float ratio_at(vec4 along, float row) { return along.z + (view_depth(row) - along.y) * along.w; }
