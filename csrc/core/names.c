/* Every easing's name, and the family, mode and parameters that it stands for. */
#include <locale.h>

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
};
// clang-format on

enum { ROW_COUNT = sizeof ROWS / sizeof *ROWS, LONGEST_NUMBER = 400 };

static const char *parameter_of(const row *r) {
    return r->usual != 0 ? hc_families[r->family].parameter.name : NULL;
}

hc_name hc_name_at(size_t index) {
    if (index >= ROW_COUNT)
        return (hc_name){NULL, NULL, NULL};
    return (hc_name){ROWS[index].name, ROWS[index].alias, parameter_of(&ROWS[index])};
}

/* Reads a number up to the character `stop`, and moves past that. strtod expects the decimal point
 * of the program's locale, which may be a comma. */
static bool take_number(const char **text, char stop, double *number) {
    const char *end = strchr(*text, stop);
    char copy[LONGEST_NUMBER], *rest;
    if (!end || end - *text >= LONGEST_NUMBER)
        return false;
    memcpy(copy, *text, (size_t)(end - *text));
    copy[end - *text] = '\0';
    if (strchr(copy, ','))
        return false;
    char *point = strchr(copy, '.');
    if (point)
        *point = *localeconv()->decimal_point;
    *number = strtod(copy, &rest);
    *text = end + 1;
    return rest != copy && rest[strspn(rest, " \t\r\n")] == '\0';
}

/* Reads what follows "cubic-bezier(". */
static hc_status read_bezier(const char *text, row *found) {
    *found = (row){.family = HC_BEZIER, .mode = HC_IN};
    double *p = found->p;
    for (int i = 0; i < 4; i++)
        if (!take_number(&text, i < 3 ? ',' : ')', &p[i]))
            return HC_NOT_A_BEZIER;
    if (*text)
        return HC_NOT_A_BEZIER;
    if (!(p[0] >= 0 && p[0] <= 1 && p[2] >= 0 && p[2] <= 1))
        return HC_NOT_A_RATIO;
    return fabs(p[1]) <= HC_MAX_PARAMETER && fabs(p[3]) <= HC_MAX_PARAMETER ? HC_OK : HC_TOO_LARGE;
}

static hc_status find(const char *name, row *found) {
    static const char BEZIER[] = "cubic-bezier(";
    if (strncmp(name, BEZIER, strlen(BEZIER)) == 0)
        return read_bezier(name + strlen(BEZIER), found);
    for (const row *r = ROWS; r < ROWS + ROW_COUNT; r++) {
        if (strcmp(name, r->name) == 0 || (r->alias && strcmp(name, r->alias) == 0)) {
            *found = *r;
            return HC_OK;
        }
    }
    return HC_UNKNOWN_NAME;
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

hc_status hc_ease_with(const char *name, const char *parameter, double value, hc_ease *ease) {
    row found;
    hc_status status = find(name, &found);
    if (status != HC_OK)
        return status;
    const char *its_own = parameter_of(&found);
    if (!its_own || strcmp(parameter, its_own) != 0)
        return HC_NO_SUCH_PARAMETER;
    return isfinite(value) ? make(&found, value, ease) : HC_NOT_FINITE;
}
