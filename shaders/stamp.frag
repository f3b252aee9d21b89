uniform sampler2D u_texture; // premultiplied, top row first

out vec4 color;

void main() {
    color = v_color;
#if TEXTURED
    color *= texelFetch(u_texture, ivec2(v_origin + view_pixel() * vec2(1.0, -1.0)), 0);
#endif
}
