// Covers a hold with strips of whole rows. Each strip bounds both edges over its rows, which gives
// it four posts from left to right: an edge lies between the first two, and one between the last.

uniform sampler2D u_texture; // four texels for each easing, 256 easings to a row
uniform vec2 u_clip; // how far left and right of the stage's origin to draw, in pixels
uniform int u_strips;
uniform int u_steps; // in which a strip is sampled; one is enough for a monotone curve

#if WIDE
in vec4 a_lanes;
in vec4 a_ends;
in vec2 a_slots;
HcHold decode() { return hc_decode(a_lanes, a_ends, a_slots); }
#else
in vec4 a_record;
HcHold decode() { return hc_decode(a_record); }
#endif

// The colour; the fade; the stage's x, and the depth and length of the window.
#if STYLED
in vec4 a_color;
in vec2 a_fade;
in vec3 a_place;
#else
uniform vec4 a_color;
uniform vec3 a_place;
#endif

vec4 texel(int slot, int i) { return texelFetch(u_texture, ivec2((slot & 255) * 4 + i, slot >> 8), 0); }

// `reach` is the easing's lowest and highest value, its swing and its leap.
HcEase fetch(int slot, out vec4 reach) {
    reach = texel(slot, 3);
    return HcEase(int(texel(slot, 0).x), int(texel(slot, 0).y), texel(slot, 1), texel(slot, 2));
}

// The values between which an easing stays over a range of ratios.
vec2 bounds(HcEase ease, vec4 reach, vec2 ratios) {
    vec2 progress = vec2(hc_ease(ease, ratios.x));
    float stride = (ratios.y - ratios.x) / float(u_steps);
    for (int i = 1; i <= u_steps; i++) {
        float value = hc_ease(ease, ratios.x + stride * float(i));
        progress = vec2(min(progress.x, value), max(progress.y, value));
    }
    float swing = reach.z * abs(stride) + reach.w;
    return clamp(progress + vec2(-swing, swing), reach.x, reach.y);
}

vec2 between(vec2 lanes, vec2 progress) {
    vec2 x = lanes.x + (lanes.y - lanes.x) * progress;
    return vec2(min(x.x, x.y), max(x.x, x.y));
}

void main() {
    HcHold hold = decode();
    vec4 left_reach, right_reach;
    HcEase left = fetch(hold.slots.x, left_reach);
#if TWINS
    HcEase right = left;
#else
    HcEase right = fetch(hold.slots.y, right_reach);
#endif

    vec2 depths = a_place.y + a_place.z * hold.ends;
    float span = a_place.z * (hold.ends.y - hold.ends.x);
    vec4 along = vec4(a_place.x, depths.x, hold.ratio, span == 0.0 ? 0.0 : hold.sweep / span);

    // A piece owns the rows whose centre lies in [low, high).
    vec2 rows = vec2(view_row(depths.x), view_row(depths.y));
    rows = ceil(vec2(min(rows.x, rows.y), max(rows.x, rows.y)) - 0.5);
    int quad = gl_VertexID >> 2, strip = PART == EDGES ? quad >> 1 : quad;
    float height = ceil((rows.y - rows.x) / float(u_strips));
    rows = min(rows.x + height * vec2(strip, strip + 1), rows.y);

    float blur = ceil(u_outline);
    vec2 ratios = vec2(ratio_at(along, rows.x - blur), ratio_at(along, rows.y + blur));
    vec2 progress = bounds(left, left_reach, ratios), l = between(hold.left, progress);
#if !TWINS
    progress = bounds(right, right_reach, ratios);
#endif
    vec2 r = between(hold.right, progress);

    // Whole pixels, so that every pass and every tile agrees on who draws each.
    vec2 outer = vec2(min(l.x, r.x), max(l.y, r.y)), inner = vec2(min(l.y, r.y), max(l.x, r.x));
    vec4 low = vec4(view_x(outer, rows.x), view_x(inner, rows.x)) + along.x;
    vec4 high = vec4(view_x(outer, rows.y), view_x(inner, rows.y)) + along.x;
    vec4 posts = vec4(floor(min(low.x, high.x) - 0.01), ceil(max(low.z, high.z) + blur + 0.01),
                      floor(min(low.w, high.w) - blur - 0.01), ceil(max(low.y, high.y) + 0.01));
    posts.y = min(posts.y, posts.w);
    posts.z = max(posts.z, posts.y);
    vec2 sides = PART == WHOLE    ? posts.xw
                 : PART == INSIDE ? posts.yz
                 : (quad & 1) == 0 ? posts.xy
                                   : posts.zw;

    sides = clamp(sides, along.x + u_clip.x, along.x + u_clip.y);

    vec2 corner = quad_corner();
    gl_Position = view_position(mix(vec2(sides.x, rows.x), vec2(sides.y, rows.y), bvec2(corner)));
    gl_Position.xy = clamp(gl_Position.xy, -1.0, 1.0);

    v_color = a_color;
    v_along = along;
#if FADES
    v_fade = a_fade;
#endif
#if PART != INSIDE
    vec2 heads = vec2(hold.left.x, hold.right.x), tails = vec2(hold.left.y, hold.right.y);
    v_edges = vec4(view_across(heads), (tails - heads) * u_lanes.y);
    v_kinds = ivec4(left.family, left.mode, right.family, right.mode);
    v_left_p = left.p;
    v_left_piece = left.piece;
    v_right_p = right.p;
    v_right_piece = right.piece;
#endif
}
