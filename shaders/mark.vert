in vec4 a_place; // the stage's x; the left and right lane; the depth
in vec4 a_fill; // a colour, and opacity
in vec3 a_rim;
in vec4 a_form; // the height; a bar's pattern; an arrow's turn; the lift above the note's row

uniform float u_tap_height; // pixels at full scale; the other heights are shares of it
uniform vec3 u_halo;
uniform float u_rim_width, u_thickness;

void main() {
    float row = view_row(a_place.w), tap = u_tap_height * view_scale(row), turn = a_form.z;
    vec2 x = view_x(a_place.yz, row) + a_place.x;
    vec2 size = 0.5 * vec2(x.y - x.x, a_form.x * tap);
#if SHAPE == BAR
    size.x = max(size.x - 0.06 * tap, 0.2 * tap);
#elif SHAPE == DIAMOND
    size.x = 0.9 * size.y;
#elif SHAPE == ARROW
    size.x = turn == 0.0 ? clamp(0.75 * size.x, 1.3 * size.y, 1.7 * size.y) : 1.3 * size.y;
    x += 1.2 * size.y * sin(turn); // toward where it points
#endif
    v_box = vec4(0.5 * (x.x + x.y), row + a_form.w * tap, size);
    v_look = vec4(a_place.x, max(u_rim_width * tap, 0.6), SHAPE == ARROW ? turn : a_form.y, a_fill.w);
    v_look.w *= view_presence(row);
    v_fill = a_fill.rgb;
    v_rim = a_rim;
    v_halo = u_halo;

    // Room for the halo, and for an arrow's tilt or a bar's slant toward the horizon.
    vec2 room = size + (SHAPE == LINE ? 0.5 : 0.6 * v_look.y + 0.5);
#if SHAPE == ARROW
    room += abs(sin(turn)) * size.yx;
#elif SHAPE == BAR
    room.x += (abs(v_box.x - a_place.x) + room.x) * (view_scale(row - room.y) / view_scale(row) - 1.0);
#endif
    vec2 low = v_box.xy - room;
#if RAISED
    v_thickness = u_thickness * size.y * 2.0;
    low.y -= v_thickness;
#endif
    vec2 pixel = mix(floor(low + 0.5), ceil(v_box.xy + room - 0.5), bvec2(quad_corner()));
    view_place(pixel);
    gl_Position.xy = clamp(gl_Position.xy, -1.0, 1.0);
}
