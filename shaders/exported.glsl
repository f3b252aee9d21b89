// The easing in a slot, at a ratio.
float hc_ease(int slot, float ratio) { return hc_ease(hc_slot(slot), ratio); }

HcHold hc_decode(vec4 record) { return hc_decode(record, HC_GRID); }

// The lanes of the left and right edge, at a height given as a fraction of the window.
vec2 hc_edges(HcHold hold, float height) {
    float span = max(hold.ends.y - hold.ends.x, 1e-30);
    float ratio = hold.ratio + hold.sweep * (height - hold.ends.x) / span;
    return vec2(mix(hold.left.x, hold.left.y, hc_ease(hold.slots.x, ratio)),
                mix(hold.right.x, hold.right.y, hc_ease(hold.slots.y, ratio)));
}

vec2 hc_edges(vec4 record, float height) { return hc_edges(hc_decode(record), height); }
