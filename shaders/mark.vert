in vec4 a_place; // the stage's x; the left and right lane; the depth
in vec4 a_fill; // a colour, and opacity
in vec4 a_rim; // a colour, and the shape's variant
in vec2 a_size; // half the height, and the lift above the note's row, in units

uniform float u_unit; // pixels in a unit at full scale: half the height of a tap

void main() {
    float row = view_row(a_place.w), unit = u_unit * view_scale(row);
    vec2 x = view_x(a_place.yz, row) + a_place.x;
    vec2 size = vec2(0.5 * (x.y - x.x), a_size.x * unit);
#if SHAPE == BAR
    size.x = max(size.x - 0.12 * unit, 0.4 * unit);
#elif SHAPE == DIAMOND
    size.x = 0.9 * size.y;
#elif SHAPE == ARROW
    size.x = a_rim.w == 0.0 ? clamp(0.75 * size.x, 1.15 * size.y, 1.7 * size.y) : 1.05 * size.y;
#endif
    v_box = vec4(0.5 * (x.x + x.y), row + a_size.y * unit, size);
    v_look = vec4(a_place.x, max(0.3 * unit, 0.6), a_rim.w, a_fill.w);
    v_fill = a_fill.rgb;
    v_rim = a_rim.rgb;

    // Room for the halo, and for an arrow's tilt or a bar's slant toward the horizon.
    vec2 room = size + 0.6 * v_look.y + 0.5;
#if SHAPE == ARROW
    room += abs(sin(a_rim.w)) * size.yx;
#elif SHAPE == BAR
    room.x += (abs(v_box.x - a_place.x) + room.x) * (view_scale(row - room.y) / view_scale(row) - 1.0);
#endif
    vec2 pixel = mix(floor(v_box.xy - room + 0.5), ceil(v_box.xy + room - 0.5), bvec2(quad_corner()));
    gl_Position = view_position(pixel);
    gl_Position.xy = clamp(gl_Position.xy, -1.0, 1.0);
}
