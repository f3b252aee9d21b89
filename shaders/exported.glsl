// The easing in a slot, at a ratio.
float hc_ease(int slot, float ratio) { return hc_ease(hc_slot(slot), ratio); }

// The lanes of the left and right edge, at a height given as a fraction of the window.
vec2 hc_edges(HcHold hold, float height) {
    float span = hold.ends.y - hold.ends.x;
    float ratio = hold.ratio + (span == 0.0 ? 0.0 : hold.sweep * (height - hold.ends.x) / span);
    return vec2(mix(hold.left.x, hold.left.y, hc_ease(hold.slots.x, ratio)),
                mix(hold.right.x, hold.right.y, hc_ease(hold.slots.y, ratio)));
}

vec2 hc_edges(vec4 record, float height) { return hc_edges(hc_decode(record), height); }
