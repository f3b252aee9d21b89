// Note art from signed distances: a fill, a rim, and a halo that lifts it off what lies behind.

out vec4 color;

#if SHAPE == BAR
// Variant 0 has round corners, 1 pointed ends, 2 pointed ends and stripes, and 3 a centre stripe.
float shape(vec2 p, vec2 size, float variant, out float stripe) {
    float radius = min(0.7 * size.y, size.x);
    vec2 q = abs(p) - size;
    float rounded = length(max(q + radius, 0.0)) + min(max(q.x, q.y) + radius, 0.0) - radius;
    float pointed = max(q.y, (q.x + abs(p.y)) * 0.7071);
#if STRIPES
    float slanted = (abs(fract((p.x + p.y) / (2.0 * size.y)) - 0.5) - 0.2) * 1.4 * size.y;
    stripe = variant == 2.0 ? slanted : variant == 3.0 ? abs(p.y) - 0.16 * size.y : 1.0;
#else
    stripe = 1.0;
#endif
    return abs(variant - 1.5) < 1.0 ? pointed : rounded;
}
#elif SHAPE == DIAMOND
float shape(vec2 p, vec2 size, float variant, out float stripe) {
    stripe = 1.0;
    return (dot(abs(p), size.yx) - size.x * size.y) / length(size);
}
#elif SHAPE == ARROW
// A chevron, turned clockwise by `variant` radians. Aslant it has a shaft, or it would be a corner.
float shape(vec2 p, vec2 size, float variant, out float stripe) {
    stripe = 1.0;
    float c = cos(variant), s = sin(variant), slope = size.y / size.x;
    vec2 q = vec2(abs(c * p.x - s * p.y), s * p.x + c * p.y);
    float band = (abs(q.y + slope * q.x - 0.5 * size.y) - 0.5 * size.y) / length(vec2(1.0, slope));
    float shaft = max(q.x - 0.36 * size.y, abs(q.y + 0.35 * size.y) - size.y);
    return min(max(band, q.x - size.x), abs(s) > 0.01 ? shaft : 1e3);
}
#endif

void main() {
    vec2 pixel = view_pixel(), p = pixel - v_box.xy;
#if SHAPE == LINE
    float covered = clamp(v_box.w + 0.5 - abs(p.y), 0.0, min(2.0 * v_box.w, 1.0));
    color = vec4(v_fill, 1.0) * (covered * v_look.w);
#else
#if SHAPE == BAR && PERSPECTIVE
    // A bar lies on the stage, so its ends follow their lanes.
    p.x = v_look.x + (pixel.x - v_look.x) * view_scale(v_box.y) / view_scale(pixel.y) - v_box.x;
#endif
#if RAISED
    // The outline is drawn out downward, and what lies below the face is its darker side.
    float above_side = p.y + v_box.w;
    p.y += clamp(-p.y, 0.0, v_thickness);
#endif
    float stripe, away = shape(p, v_box.zw, v_look.z, stripe);
    vec3 within = clamp(0.5 - away + v_look.y * vec3(0.6, 0.0, -1.0), 0.0, 1.0);
    float filled = STRIPES == 1 ? min(within.z, clamp(0.5 + stripe, 0.0, 1.0)) : within.z;
#if RAISED
    vec2 on_face = clamp(above_side + vec2(0.5, 0.5 - v_look.y), 0.0, 1.0);
    vec3 body = mix(v_rim, v_fill, min(filled, on_face.y)) * (0.55 + 0.45 * on_face.x);
#else
    vec3 body = mix(v_rim, v_fill, filled);
#endif
    float halo = 0.8 * (within.x - within.y);
    color = vec4(body * within.y + v_halo * halo, within.y + halo) * v_look.w;
#endif
}
