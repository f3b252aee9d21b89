// One quad for each record, from side to side over the rows that its hold owns.

uniform vec4 view; // the picture's width and height in pixels; the lanes at its left and right

layout(location = 0) in vec2 corner; // (0, 0), (1, 0), (0, 1) and (1, 1)
layout(location = 1) in vec4 record; // one for each instance
flat out vec4 v_record;
out vec2 v_pixel; // from the bottom left, whichever way the graphics API counts

void main() {
    vec2 rows = ceil(hc_decode(record).ends * view.y - 0.5);
    v_record = record;
    v_pixel = vec2(corner.x * view.x, mix(rows.x, rows.y, corner.y));
    gl_Position = vec4(2.0 * v_pixel / view.xy - 1.0, 0.0, 1.0);
}
