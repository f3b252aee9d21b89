// The exact area of a hold in each pixel: two trapezoids a row, with corners on the true curves.

out vec4 color;

#if PART != INSIDE
// What the whole table of easings has in common is a constant here, and so costs no pixel anything.
// MODE is the one mode in use, or else one of these.
#define IN_OR_OUT -1
#define ANY_MODE -2
float progress_at(ivec2 kind, vec4 p, vec4 piece, float ratio) {
    int mode = MODE >= 0 ? MODE : MODE == IN_OR_OUT ? int(kind.y != HC_IN) : kind.y;
    return hc_ease(HcEase(kind.x, mode, p, PIECES == 1 ? piece : vec4(0, 1, 0, 1)), ratio);
}

// Both edges at a height, measured from the left side of the pixel whose centre is at x.
vec2 edges_at(float row, float x) {
    float ratio = ratio_at(v_along, row);
    vec2 progress = vec2(progress_at(v_kinds.xy, v_left_p, v_left_piece, ratio));
#if !TWINS
    progress.y = progress_at(v_kinds.zw, v_right_p, v_right_piece, ratio);
#endif
    return (v_edges.xy + v_edges.zw * progress) * view_scale(row) - (x - 0.5 - v_along.x);
}

#if STEPS >= 0
// How far above a row's centre an edge takes its only step in that row; or 1, if it does not.
float step_height(int family, vec4 p, vec4 piece, float row) {
    vec2 ratios = vec2(ratio_at(v_along, row - 0.5), ratio_at(v_along, row + 0.5));
    vec2 counts = p.x * mix(piece.xx, piece.yy, ratios);
    vec2 passed = floor(clamp(counts, 0.0, p.x - 0.5));
    float height = (max(passed.x, passed.y) - counts.x) / (counts.y - counts.x) - 0.5;
    return family == STEPS && abs(passed.y - passed.x) == 1.0 ? height : 1.0;
}
#endif

// The share of a pixel that lies between two straight edges, which run from a to b.
float trapezoid(vec2 a, vec2 b) {
    vec2 enters = clamp(a, 0.0, 1.0), leaves = clamp(b, 0.0, 1.0), run = b - a;
    vec2 swept = 0.5 * (leaves - enters) * (leaves + enters) + (max(b, 1.0) - max(a, 1.0));
    vec2 left_of_edge = mix(swept / run, enters, lessThan(abs(run), vec2(1e-4)));
    return abs(left_of_edge.y - left_of_edge.x);
}
#endif

void main() {
    vec2 pixel = view_pixel();
    vec3 hue = v_color.rgb;
    float alpha = v_color.a;
#if FADES
    alpha = min(1.0, alpha * mix(v_fade.x, v_fade.y, clamp(ratio_at(v_along, pixel.y), 0.0, 1.0)));
#endif
#if PART != INSIDE
    vec2 low = edges_at(pixel.y - 0.5, pixel.x), high = edges_at(pixel.y + 0.5, pixel.x);
#endif
#if PART != INSIDE && TRAPEZOIDS
    alpha *= trapezoid(low, high);
#elif PART != INSIDE
    vec2 middle = edges_at(pixel.y, pixel.x);
    // The trapezoids meet halfway, or where the edges cross, on the parabola through those points.
    // At a step they part instead.
    float below = low.y - low.x, above = high.y - high.x;
    float shift = below * above < 0.0 ? below / (below - above) - 0.5 : 0.0;
#if STEPS >= 0
    vec2 heights = vec2(step_height(v_kinds.x, v_left_p, v_left_piece, pixel.y),
                        step_height(v_kinds.z, v_right_p, v_right_piece, pixel.y));
    bvec2 is_stepping = lessThan(heights, vec2(1.0));
    shift = any(is_stepping) ? min(heights.x, heights.y) : shift;
#else
    const bvec2 is_stepping = bvec2(false);
#endif
    vec2 joint = middle + shift * ((high - low) + 2.0 * shift * ((high - middle) + (low - middle)));
    vec2 joint_below = mix(joint, low, is_stepping), joint_above = mix(joint, high, is_stepping);
#if OUTLINED
    vec2 away = abs(middle - 0.5) * inversesqrt(1.0 + (high - low) * (high - low));
    float rim = clamp(v_outline + 0.5 - min(away.x, away.y), 0.0, min(v_outline, 1.0));
    // More opaque and darker, so that it shows against one body and against a stack of them.
    alpha = min(1.0, alpha * (1.0 + 2.0 * rim));
    hue *= mix(vec3(1.0), 0.8 * hue, rim);
#endif
    alpha *= mix(trapezoid(joint_above, high), trapezoid(low, joint_below), 0.5 + shift);
#endif
    alpha *= view_presence(pixel.y);
    // Rounding alpha first keeps the hue when an 8-bit picture is read back with straight alpha.
    alpha = roundEven(alpha * 255.0) * (1.0 / 255.0);
    color = vec4(hue * alpha, alpha);
}
