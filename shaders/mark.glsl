// What both stages of the note shader share. One program draws one shape.
#define BAR 0
#define DIAMOND 1
#define ARROW 2
#define LINE 3

VARYING vec4 v_box; // the centre, and half the width and height
VARYING vec4 v_look; // the stage's x; the rim's width; the shape's variant; opacity
VARYING vec3 v_fill, v_rim, v_halo;
#if RAISED
VARYING float v_thickness; // in pixels
#endif
