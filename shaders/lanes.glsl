// The lane that a record's index names.
#if LANE_TABLE
uniform vec4 u_lane_table[128];
float hc_lane(int index) { return u_lane_table[index >> 2][index & 3]; }
#else
uniform vec2 u_grid; // the first lane, and the step
float hc_lane(int index) { return u_grid.x + u_grid.y * float(index); }
#endif
