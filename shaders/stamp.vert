// Rectangles on whole pixels: plain, or copied from a texture.

in vec4 a_box; // left, bottom, width, height
in vec2 a_source; // the texel at the top left
in vec4 a_color;

void main() {
    view_place(a_box.xy + a_box.zw * quad_corner());
    gl_Position.xy = clamp(gl_Position.xy, -1.0, 1.0);
    v_color = vec4(a_color.rgb * a_color.a, a_color.a);
    v_origin = vec2(a_source.x - a_box.x, a_source.y + a_box.y + a_box.w);
}
