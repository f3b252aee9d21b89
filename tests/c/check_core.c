/* Checks the library through holdcurve.h alone, against libm in long double. This is also how Arm
 * builds are tested, under an emulator. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "holdcurve.h"

enum { N = 4099 };

static int failures;

#define CHECK(condition)                                                                           \
    ((condition) ? 0 : (failures++, printf("line %d, %s: %s\n", __LINE__, hc_isa(), #condition)))

static long double pi(void) { return acosl(-1); }
static long double sine(long double t) { return (1 - cosl(pi() * t)) / 2; }
static long double power(long double t) { return powl(t, 0.3); }
static long double smooth(long double t) { return t * t * (3 - 2 * t); }

static long double elastic(long double t) {
    return t == 1 ? 1 : 1 - exp2l(-10 * t) * cosl(2 * pi() * t / 0.02);
}

static bool is_exact(const hc_ease *ease, long double (*exact)(long double)) {
    static double t[N], y[N];
    static float t32[N], y32[N];
    for (int i = 0; i < N; i++)
        t[i] = t32[i] = (float)i / (N - 1);
    hc_values(ease, t, y, N);
    hc_values_float(ease, t32, y32, N);
    for (int i = 0; i < N; i++)
        if (!(fabsl(y[i] - exact(t[i])) <= 1e-14 && fabsl(y32[i] - exact(t[i])) <= 2e-6 &&
              y[i] == hc_value(ease, t[i])))
            return false;
    return true;
}

static void check_values(void) {
    hc_ease e;
    CHECK(hc_ease_named("easeInOutSine", &e) == HC_OK && is_exact(&e, sine));
    CHECK(hc_ease_with("out_elastic", "period", 0.02, &e) == HC_OK && is_exact(&e, elastic));
    CHECK(hc_ease_with("cocos.rate_in", "rate", 0.3, &e) == HC_OK && is_exact(&e, power));
    const char *bezier = "cubic-bezier(0.33333333333333333, 0, 0.66666666666666667, 1)";
    CHECK(hc_ease_named(bezier, &e) == HC_OK && is_exact(&e, smooth));
}

static void check_refusals(void) {
    hc_ease e;
    CHECK(hc_ease_named("InSine", &e) == HC_UNKNOWN_NAME);
    CHECK(hc_ease_named("cubic-bezier(0, 0, 1", &e) == HC_NOT_A_BEZIER);
    CHECK(hc_ease_with("in_sine", "period", 1, &e) == HC_NO_SUCH_PARAMETER);
    CHECK(hc_ease_with("in_elastic", "period", 0, &e) == HC_NOT_POSITIVE);
    CHECK(hc_ease_with("in_back", "overshoot", NAN, &e) == HC_NOT_FINITE);
    CHECK(hc_check(&(hc_ease){.family = 99, .one = 1}) == HC_NOT_AN_EASE);
    CHECK(hc_ease_named("out_bounce", &e) == HC_OK && hc_sub(&e, 0, 1.5, &e) == HC_NOT_A_RATIO);
    CHECK(hc_sub(&e, 4.0 / 11, 8.0 / 11, &e) == HC_OK && hc_normalize(&e, &e) == HC_EQUAL_ENDS);
}

static void check_pieces_and_analysis(void) {
    hc_ease quad, tail;
    hc_survey survey;
    double *roots = NULL;
    hc_point *points = NULL;
    size_t count;
    CHECK(hc_ease_named("in_quad", &quad) == HC_OK && hc_sub(&quad, 0.5, 1, &tail) == HC_OK);
    CHECK(hc_value(&tail, 0.5) == 0.5625 && hc_slope(&tail, 0.5) == 0.75);
    CHECK(hc_take_survey(&tail, &survey) == HC_OK && survey.low == 0.25 && survey.high == 1);
    CHECK(hc_solve(&quad, 0.25, &roots, &count) == HC_OK && count == 1 && roots[0] == 0.5);
    /* The chord of a whole square is a quarter off. */
    CHECK(hc_flatten(&quad, 0.26, &points, &count) == HC_OK && count == 2 && points[1].y == 1);
    CHECK(hc_flatten(&quad, 0, &points, &count) == HC_BELOW_ROUNDING);
    hc_ease out = hc_mirror(&quad);
    CHECK(hc_value(&out, 0.5) == 0.75);
    free(roots);
    free(points);
}

/* The worked example of docs/reference/record.md. */
static void check_record(void) {
    double v[] = {9, 13, 0, 8, 2, 10, 0, 1};
    int32_t slot = 2;
    hc_holds holds = {1, {v, v + 1, v + 2, v + 3, v + 4, v + 5, v + 6, v + 7}, {&slot, &slot}};
    hc_window window = {10, 14};
    float r[HC_PACKED_FLOATS];
    int64_t row;
    uint8_t misfit;
    CHECK(hc_pack(&holds, window, hc_default_grid(), &row, r, &misfit) == 1 && !misfit);
    CHECK(r[0] == 655488 && r[1] == 671904 && r[2] == 0.25F && r[3] == 2.75F);
    CHECK(hc_visible(&holds, window, &row) == 1);
    hc_clip(&holds, window, &row, &holds);
    CHECK(v[HC_Y1] == 10 && v[HC_RATIO1] == 0.25);
}

static void check_lane_table(void) {
    static hc_lane_table table;
    double v[] = {0, 1, 0.1, -0.0, 7.7, 0.1, 0, 1}, lanes[HC_GRID_STEPS];
    int32_t slot = 1;
    hc_holds holds = {1, {v, v + 1, v + 2, v + 3, v + 4, v + 5, v + 6, v + 7}, {&slot, &slot}};
    hc_grid grid = {.table = &table};
    float r[HC_PACKED_FLOATS];
    int64_t row;
    uint8_t misfit;
    size_t count;
    CHECK(hc_list_lanes(&holds, lanes, &count) == HC_OK && count == 3 && lanes[2] == 7.7);
    CHECK(hc_make_lane_table(lanes, 0, &table) == HC_TOO_MANY_LANES);
    CHECK(hc_make_lane_table(lanes, count, &table) == HC_OK);
    CHECK(hc_pack(&holds, (hc_window){0, 1}, grid, &row, r, &misfit) == 1 && !misfit);
    CHECK(r[0] == 1 + 262144 && r[1] == 2 + 512 + 262144);
    v[HC_LEFT1] = nextafter(0.1, 1);
    CHECK(hc_pack(&holds, (hc_window){0, 1}, grid, &row, r, &misfit) == 1 && misfit == HC_OFF_GRID);
}

int main(void) {
    const char *unasked = hc_isa();
    for (size_t i = 0; hc_isa_at(i); i++) {
        CHECK(hc_use_isa(hc_isa_at(i)) == HC_OK);
        check_values();
        check_refusals();
        check_pieces_and_analysis();
        check_record();
        check_lane_table();
        printf("%s: %s\n", hc_isa(), failures ? "wrong" : "exact");
    }
    CHECK(strcmp(unasked, hc_isa()) == 0); /* the library picked the last, and fastest, itself */
    return failures != 0;
}
