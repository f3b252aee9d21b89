// What both stages of the shader of hits share. Each quad is a patch of light.

#if VERTEX
out
#else
in
#endif
vec3 v_place; // across, from -1 to 1; and a ramp from the bottom and one from the top, 1 at the peak
VARYING vec4 v_rim; // the colour where it is faint, and how hard its sides are
VARYING vec4 v_toward_fill; // from there to the colour where it is brightest; and the opacity
VARYING float v_pinch; // above 1, it takes the corners off
