out vec4 color;

void main() {
    float glow = min(v_rim.w * (1.0 - v_place.x * v_place.x), 1.0) * min(v_place.y, v_place.z);
    glow = max(1.0 - v_pinch * (1.0 - glow), 0.0);
    color = vec4(v_rim.rgb + v_toward_fill.rgb * glow, 1.0) * (glow * v_toward_fill.w);
}
