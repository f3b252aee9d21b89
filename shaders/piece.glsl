// An easing as data: the piece of a whole curve from ratio m to n, then scaled and offset.
struct HcEase {
    int family;
    int mode;
    vec4 p;
    vec4 piece; // m, n, offset, scale
};

// The ratio stops just short of 0 and 1, so the end jumps of expo and elastic never show.
float hc_ease(HcEase e, float x) {
    float t = mix(e.piece.x, e.piece.y, clamp(x, 0.0, 1.0));
    return e.piece.z + e.piece.w * hc_whole(e.family, e.mode, e.p, clamp(t, 1e-30, 0.99999994));
}
