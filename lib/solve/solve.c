#include "solve/solve.h"

const char *verdict_name(enum verdict verdict) {
    static const char *const names[] = {"finishable", "unfinishable", "unknown", "skipped"};
    return names[verdict];
}
