// White, by the share of each pixel that the hold covers: two trapezoids a row.

uniform vec4 view;

flat in vec4 v_record;
in vec2 v_pixel;
out vec4 color; // premultiplied

// Both edges at a height within a pixel, from that pixel's left side.
vec2 edges_at(HcHold hold, vec2 pixel, float height) {
    vec2 lanes = hc_edges(hold, (pixel.y + height) / view.y);
    return (lanes - view.z) * (view.x / (view.w - view.z)) - pixel.x;
}

// The share of a pixel that lies between two straight edges, which run from a to b.
float covered(vec2 a, vec2 b) {
    vec2 low = min(a, b), high = max(max(a, b), low + 1e-3);
    vec2 p = clamp(low, 0.0, 1.0), q = clamp(high, 0.0, 1.0);
    vec2 area = (0.5 * (q - p) * (q + p) + max(high - max(low, 1.0), 0.0)) / (high - low);
    return abs(area.y - area.x);
}

void main() {
    HcHold hold = hc_decode(v_record);
    vec2 pixel = floor(v_pixel), middle = edges_at(hold, pixel, 0.5);
    float lower = covered(edges_at(hold, pixel, 0.0), middle);
    float upper = covered(middle, edges_at(hold, pixel, 1.0));
    color = vec4(0.5 * (lower + upper));
}
