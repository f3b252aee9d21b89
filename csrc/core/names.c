/* Every easing's name, and the family, mode and parameters that it stands for. */
#include "core/css.h"
#include "core/families.h"

#define HC_DOUBLE 1
#include "simd/formulas.h"

typedef struct {
    const char *name, *alias;
    int family, mode;
    double usual;   /* the default of the family's parameter, or 0 if this name takes none */
    double p[4];    /* the parameters of a name that takes none */
    bool backwards; /* it is the piece from 1 to 0 */
} row;

// clang-format off
#define NAME(name_, family_, mode_) .name = name_, .family = HC_##family_, .mode = HC_##mode_
#define STANDARD(name, Name, FAMILY, usual_, in_out)                                               \
    {NAME("in_" #name, FAMILY, IN), .alias = "easeIn" #Name, .usual = usual_},                     \
    {NAME("out_" #name, FAMILY, OUT), .alias = "easeOut" #Name, .usual = usual_},                  \
    {NAME("in_out_" #name, FAMILY, IN_OUT), .alias = "easeInOut" #Name, .usual = in_out},          \
    {NAME("out_in_" #name, FAMILY, OUT_IN), .alias = "easeOutIn" #Name, .usual = usual_}
#define COCOS(name, FAMILY, usual_)                                                                \
    {NAME("cocos." #name "_in", FAMILY, IN), .usual = usual_},                                     \
    {NAME("cocos." #name "_out", FAMILY, OUT), .usual = usual_},                                   \
    {NAME("cocos." #name "_in_out", FAMILY, IN_OUT), .usual = usual_}

static const row ROWS[] = {
    {NAME("linear", LINEAR, IN)},
    STANDARD(sine, Sine, SINE, 0, 0),
    STANDARD(quad, Quad, QUAD, 0, 0),
    STANDARD(cubic, Cubic, CUBIC, 0, 0),
    STANDARD(quart, Quart, QUART, 0, 0),
    STANDARD(quint, Quint, QUINT, 0, 0),
    STANDARD(expo, Expo, EXPO, 0, 0),
    STANDARD(circ, Circ, CIRC, 0, 0),
    STANDARD(back, Back, BACK, 1.70158, 1.70158),
    STANDARD(elastic, Elastic, ELASTIC, 0.3, 0.45),
    STANDARD(bounce, Bounce, BOUNCE, 0, 0),
    COCOS(sine, SINE, 0),
    COCOS(quad, QUAD, 0),
    COCOS(cubic, CUBIC, 0),
    COCOS(quart, QUART, 0),
    COCOS(quint, QUINT, 0),
    {NAME("cocos.expo_in", EXPO, IN), .p = {0.001}},
    {NAME("cocos.expo_out", EXPO, OUT)},
    {NAME("cocos.expo_in_out", EXPO, IN_OUT)},
    COCOS(circ, CIRC, 0),
    COCOS(back, BACK, 1.70158),
    COCOS(elastic, ELASTIC, 0.3),
    COCOS(bounce, BOUNCE, 0),
    COCOS(rate, POWER, 2),
    {NAME("rhythm.linear", LINEAR, IN)},
    {NAME("rhythm.in_sine", SINE, OUT)},
    {NAME("rhythm.out_sine", SINE, IN), .backwards = true},
    {NAME("arcaea.s", LINEAR, IN)},
    {NAME("arcaea.si", SINE, OUT)},
    {NAME("arcaea.so", SINE, IN)},
    {NAME("arcaea.b", BACK, IN), .p = {-3}}, /* (s + 1) t^3 - s t^2 is then 3 t^2 - 2 t^3 */
    {NAME("ease", BEZIER, IN), .p = {0.25, 0.1, 0.25, 1}},
    {NAME("ease-in", BEZIER, IN), .p = {0.42, 0, 1, 1}},
    {NAME("ease-out", BEZIER, IN), .p = {0, 0, 0.58, 1}},
    {NAME("ease-in-out", BEZIER, IN), .p = {0.42, 0, 0.58, 1}},
    {NAME("step-start", STEPS, IN), .p = {1, 1, 1}},
    {NAME("step-end", STEPS, IN), .p = {1, 0, 1}},
};
// clang-format on

enum { ROW_COUNT = sizeof ROWS / sizeof *ROWS };

static const char *parameter_of(const row *r) {
    return r->usual != 0 ? hc_families[r->family].parameter.name : NULL;
}

hc_name hc_name_at(size_t index) {
    if (index >= ROW_COUNT)
        return (hc_name){NULL, NULL, NULL};
    return (hc_name){ROWS[index].name, ROWS[index].alias, parameter_of(&ROWS[index])};
}

static const row *row_named(const char *name) {
    for (const row *r = ROWS; r < ROWS + ROW_COUNT; r++)
        if (strcmp(name, r->name) == 0 || (r->alias && strcmp(name, r->alias) == 0))
            return r;
    return NULL;
}

/* The names of CSS, and only those, may be in any letter case. */
static hc_status find(const char *name, row *found) {
    const row *known = row_named(name);
    char folded[HC_LONGEST_CSS];
    if (!known && !hc_fold_css(name, folded))
        return HC_UNKNOWN_NAME;
    if (!known && (known = row_named(folded)) && known != ROWS && known->family != HC_BEZIER &&
        known->family != HC_STEPS)
        return HC_UNKNOWN_NAME;
    *found = known ? *known : (row){.mode = HC_IN};
    return known ? HC_OK : hc_read_css(folded, &found->family, found->p);
}

static hc_status make(const row *r, double value, hc_ease *result) {
    hc_ease ease = {r->family, r->mode, .m = r->backwards, .n = !r->backwards, .zero = 0, .one = 1};
    memcpy(ease.p, r->p, sizeof ease.p);
    hc_status status = parameter_of(r) ? hc_families[r->family].parameter.set(&ease, value) : HC_OK;
    if (status == HC_OK)
        *result = ease;
    return status;
}

hc_status hc_ease_named(const char *name, hc_ease *ease) {
    row found;
    hc_status status = find(name, &found);
    return status == HC_OK ? make(&found, found.usual, ease) : status;
}

hc_status hc_eases_with(const char *name, const char *parameter, const double *values, size_t count,
                        hc_ease *eases) {
    row found;
    hc_status status = find(name, &found);
    if (status != HC_OK)
        return status;
    const char *its_own = parameter_of(&found);
    if (!its_own || strcmp(parameter, its_own) != 0)
        return HC_NO_SUCH_PARAMETER;
    for (size_t i = 0; i < count && status == HC_OK; i++)
        status = isfinite(values[i]) ? make(&found, values[i], &eases[i]) : HC_NOT_FINITE;
    return status;
}

hc_status hc_ease_with(const char *name, const char *parameter, double value, hc_ease *ease) {
    return hc_eases_with(name, parameter, &value, 1, ease);
}
