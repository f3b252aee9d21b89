// Note art from signed distances: a fill, a rim, and a halo that lifts it off what lies behind.

uniform vec3 u_halo;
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
#if SHAPE == FLASH
    vec2 q = p / v_box.zw;
    float glow = clamp(2.5 * (1.0 - q.x * q.x), 0.0, 1.0) * max(0.0, min(0.5 - 0.5 * q.y, 9.0 + 9.0 * q.y));
    glow *= glow * v_look.w;
    color = vec4(mix(v_rim, v_fill, glow) * glow, glow);
#else
#if SHAPE == BAR && PERSPECTIVE
    // A bar lies on the stage, so its ends follow their lanes.
    p.x = v_look.x + (pixel.x - v_look.x) * view_scale(v_box.y) / view_scale(pixel.y) - v_box.x;
#endif
    float stripe, away = shape(p, v_box.zw, v_look.z, stripe);
    vec3 within = clamp(0.5 - away + v_look.y * vec3(0.6, 0.0, -1.0), 0.0, 1.0);
    vec3 body = mix(v_rim, v_fill, STRIPES == 1 ? min(within.z, clamp(0.5 + stripe, 0.0, 1.0)) : within.z);
    float halo = 0.8 * (within.x - within.y);
    color = vec4(body * within.y + u_halo * halo, within.y + halo) * v_look.w;
#endif
}
