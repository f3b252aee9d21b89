// A visible hold, decoded. In each pair, x belongs to the head and y to the tail.
struct HcHold {
    vec2 left;   // lanes at the whole curve's ends
    vec2 right;
    vec2 ends;   // fractions of the window: 0 at its bottom, 1 at its top
    float ratio; // at the head
    float sweep; // the tail's ratio minus the head's
    ivec2 slots; // of the left and the right easing
};

// The four-float record. hc_lane, which comes before this, gives the lane that an index names.
HcHold hc_decode(vec4 record) {
    ivec2 words = ivec2(record.xy), first = words & 511, second = (words >> 9) & 511;
    vec2 left = vec2(hc_lane(first.x), hc_lane(second.x));
    vec2 right = vec2(hc_lane(first.y), hc_lane(second.y));
    bvec2 on_screen = greaterThan(record.zw, vec2(1.0));
    vec2 ends = mix(vec2(0.0, 1.0), record.zw - 2.0, on_screen);
    vec2 ratios = mix(record.zw, vec2(0.0, 1.0), on_screen);
    return HcHold(left, right, ends, ratios.x, ratios.y - ratios.x, words >> 18);
}

// The wide record. `ends` has both ends as 2 + fraction, the head's ratio and the change of ratio.
HcHold hc_decode(vec4 lanes, vec4 ends, vec2 slots) {
    return HcHold(lanes.xy, lanes.zw, ends.xy - 2.0, ends.z, ends.w, ivec2(slots));
}
