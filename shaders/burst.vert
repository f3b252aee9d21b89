// A hit is several quads: the light on its lanes, a glow that rises, and then sparks.

in vec4 a_place; // the stage's x; the left and right lane; the depth
in vec4 a_fill; // a colour, and the age from 0 to 1
in vec4 a_rim; // a colour, and 1 while a slide is held, when the age goes round and round

uniform float u_tap_height; // pixels; the heights below are shares of it
uniform vec4 u_sizes; // the heights of the light, the glow and a spark; the light's opacity
uniform float u_held_opacity;

const float LIGHT_LIFE = 0.5, GLOW_LIFE = 0.9; // of the sparks'

struct Patch {
    vec2 rows; // its bottom and top
    vec4 sides; // its left and right at the bottom, and at the top
    float peak; // the share of its height at which it is brightest
    float hardness;
    float opacity;
};

Patch light(float row, float age, bool is_held) {
    float strength = is_held ? 0.0 : max(1.0 - age / LIGHT_LIFE, 0.0);
    vec2 rows = row + u_tap_height * vec2(-0.75, u_sizes.x * (0.5 + 0.5 * strength));
    vec4 sides = vec4(view_x(a_place.yz, rows.x), view_x(a_place.yz, rows.y));
    return Patch(rows, sides, 0.01, 30.0, u_sizes.w * strength);
}

Patch glow(float row, float age, bool is_held) {
    float grown = is_held ? 0.7 + 0.06 * sin(6.2831853 * age) : 0.45 + 0.55 * sqrt(age);
    float bottom = is_held ? 0.0 : -0.15 + 0.45 * age * age;
    vec2 rows = row + u_tap_height * u_sizes.y * vec2(bottom, grown);
    float opacity = is_held ? u_held_opacity : 1.0 - smoothstep(0.0, GLOW_LIFE, age);
    return Patch(rows, view_x(a_place.yz, row).xyxy, 0.25, 2.5, opacity);
}

// They start evenly along the note, and fan out. The golden ratio makes their speeds uneven.
Patch spark(float row, float age, bool is_held, int number) {
    float place = (float(number) + 0.5) / float(SPARKS), chance = fract(0.618034 * float(number + 1));
    age = is_held ? fract(age + chance) : age;
    float flown = u_tap_height * u_sizes.y * age * (2.0 - age);
    vec2 x = view_x(a_place.yz, row);
    vec2 centre = vec2(mix(x.x, x.y, place) + (place - 0.5) * flown, row + (0.6 + chance) * flown);
    vec2 radius = u_tap_height * u_sizes.z * (1.0 - 0.5 * age) * vec2(-0.5, 0.5);
    float opacity = (1.0 - age * age) * (is_held ? u_held_opacity : 1.0);
    return Patch(centre.y + 1.5 * radius, (centre.x + radius).xyxy, 0.5, 1.0, opacity);
}

void main() {
    int quad = gl_VertexID >> 2;
    float row = view_row(a_place.w), age = a_fill.w;
    bool is_held = a_rim.w > 0.0;
    Patch p = quad == 0   ? light(row, age, is_held)
              : quad == 1 ? glow(row, age, is_held)
                          : spark(row, age, is_held, quad - 2);

    vec2 corner = p.opacity > 0.02 ? quad_corner() : vec2(0.0);
    vec2 sides = mix(p.sides.xy, p.sides.zw, corner.y);
    vec2 pixel = mix(vec2(sides.x, p.rows.x), vec2(sides.y, p.rows.y), corner);
    view_place(pixel + vec2(a_place.x, 0.0));

    v_place = vec3(2.0 * corner.x - 1.0, corner.y / p.peak, (1.0 - corner.y) / (1.0 - p.peak));
    v_rim = vec4(a_rim.rgb, p.hardness);
    v_toward_fill = vec4(a_fill.rgb - a_rim.rgb, p.opacity);
    v_pinch = quad < 2 ? 1.0 : 1.6;
}
