/* Tables of figures, and the formats that they are written in. */
#ifndef LEDGE_REPORT_SHEET_H
#define LEDGE_REPORT_SHEET_H

#include "base/buffer.h"

enum { MOST_SHEET_COLUMNS = 10 };

struct figure {
    enum {
        FIGURE_NONE,
        FIGURE_TEXT,
        FIGURE_COUNT,
        FIGURE_CHANGE,
        FIGURE_PERCENT,
        FIGURE_RATE
    } kind;
    const char *text;
    double number;
};

struct sheet_row {
    struct figure figures[MOST_SHEET_COLUMNS];
};

struct sheet {
    const char *key;                         /* in JSON and CSV */
    const char *title;                       /* of the first column, for people */
    const char *columns[MOST_SHEET_COLUMNS]; /* the keys of those in use */
    VEC(struct sheet_row) rows;
    bool has_total; /* the last row */
};

struct report {
    const char *target, *codec;
    VEC(struct sheet) sheets;
};

struct figure figure_text(const char *text);
struct figure figure_count(double number);
/* How much smaller `packed` is; none if nothing is unpacked. */
struct figure figure_saved(size_t packed, size_t unpacked);
size_t sheet_columns(const struct sheet *sheet);

enum report_format { REPORT_TEXT, REPORT_MARKDOWN, REPORT_CSV, REPORT_JSON };
extern const char *const report_words[];

void report_write(struct buffer *out, const struct report *report, enum report_format format);

#endif
