/* The report as one web page that needs nothing else. Tables, gauges and findings are plain HTML,
 * so they show where scripts are barred; the page_*.js files draw the levels. */
#ifndef LEDGE_REPORT_PAGE_H
#define LEDGE_REPORT_PAGE_H

#include "report/sheet.h"
#include "report/survey.h"

void page_write(struct buffer *out, const struct report *report, const struct survey *survey);

/* For the files of this folder. */

/* `text` as it may stand in an element or a quoted attribute, with control characters spelt out. */
const char *page_text(struct arena *arena, const char *text);
void page_put_sheets(struct buffer *out, const struct report *report);
void page_put_budgets(struct buffer *out, const struct survey *survey, const struct report *report);
/* JSON that may stand in a script element. */
void page_put_data(struct buffer *out, const struct survey *survey);

#endif
