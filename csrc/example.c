/* Cuts an easing, and packs two holds as a game would in each frame.
 *
 *     make -C csrc example && build/c/example
 *
 * Numbers print in hexadecimal, which shows every bit. */
#include <stdio.h>

#include "holdcurve.h"

enum { HOLDS = 2, EASES = 2 };

static bool failed(const char *what, hc_status status) {
    if (status != HC_OK)
        fprintf(stderr, "%s %s\n", what, hc_status_text(status));
    return status != HC_OK;
}

int main(void) {
    hc_ease eases[EASES], tail;
    if (failed("the name", hc_ease_named("out_sine", &eases[0])) ||
        failed("the period", hc_ease_with("cocos.elastic_out", "period", 0.4, &eases[1])) ||
        failed("the cut", hc_sub(&eases[1], 0.3, 1, &tail)))
        return 1;
    printf("tail %a %a %a\n", hc_value(&tail, 0), hc_value(&tail, 0.25), hc_value(&tail, 1));

    double y1[] = {9, 11}, y2[] = {13, 20}, ratio1[] = {0, 0}, ratio2[] = {1, 1};
    double left1[] = {0, 0.1}, left2[] = {8, 5}, right1[] = {2, 3.3}, right2[] = {10, 7};
    int32_t slots[] = {0, 1};
    hc_holds holds = {
        HOLDS, {y1, y2, left1, left2, right1, right2, ratio1, ratio2}, {slots, slots}};

    double height = 12, left[HOLDS], right[HOLDS];
    hc_edges(&holds, eases, EASES, &height, 0, HOLDS, left, right);
    printf("edges %a %a %a %a\n", left[0], left[1], right[0], right[1]);

    /* Once for the chart: 0.1 and 3.3 are off the default grid, so the records index a table. */
    static hc_lane_table table;
    double lanes[HC_GRID_STEPS];
    size_t count;
    if (failed("the chart", hc_list_lanes(&holds, lanes, &count)) ||
        failed("the chart", hc_make_lane_table(lanes, count, &table)))
        return 1;

    /* In each frame. */
    int64_t rows[HOLDS];
    float records[HOLDS * HC_PACKED_FLOATS];
    uint8_t misfits[HOLDS];
    hc_window window = {.bottom = 10, .top = 14};
    size_t seen = hc_pack(&holds, window, (hc_grid){.table = &table}, rows, records, misfits);
    for (size_t i = 0; i < seen; i++) {
        if (misfits[i])
            return 1; /* such a hold needs hc_pack_wide */
        const float *record = &records[i * HC_PACKED_FLOATS];
        printf("record %a %a %a %a\n", record[0], record[1], record[2], record[3]);
    }
    return 0;
}
