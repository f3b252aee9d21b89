// A visible hold, decoded. In each pair, x belongs to the head and y to the tail.
struct HcHold {
    vec2 left;   // lanes at the whole curve's ends
    vec2 right;
    vec2 ends;   // fractions of the window: 0 at its bottom, 1 at its top
    float ratio; // at the head
    float sweep; // the tail's ratio minus the head's
    ivec2 slots; // of the left and the right easing
};

// grid: the first lane, and the step.
HcHold hc_decode(vec4 record, vec2 grid) {
    ivec2 words = ivec2(record.xy);
    vec2 first = grid.x + grid.y * vec2(words & 511);
    vec2 second = grid.x + grid.y * vec2((words >> 9) & 511);
    bvec2 on_screen = greaterThan(record.zw, vec2(1.0));
    vec2 ends = mix(vec2(0.0, 1.0), record.zw - 2.0, on_screen);
    vec2 ratios = mix(record.zw, vec2(0.0, 1.0), on_screen);
    return HcHold(vec2(first.x, second.x), vec2(first.y, second.y), ends, ratios.x,
                  ratios.y - ratios.x, words >> 18);
}
