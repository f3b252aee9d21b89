// What both stages of the rectangle shader share.

VARYING vec4 v_color;
VARYING vec2 v_origin; // turns a pixel into its texel
