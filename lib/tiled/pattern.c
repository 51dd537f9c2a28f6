/* Tiled's patterns are Perl's. We turn them into POSIX's, and refuse what has no equal there and
 * what makes regcomp's work explode, which is a repeat of a repeat or of a group. */
#include "tiled/pattern.h"

#include "base/text.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATTERN = 200, MOST_GROUPS = 10, MOST_COUNTED = 64 };

struct translation {
    const char *at;
    struct buffer posix;
    size_t groups, capture_count, counted;
    size_t captures[MOST_GROUPS]; /* POSIX numbers every group */
    enum { AFTER_OTHER, AFTER_CHARACTER, AFTER_GROUP } after;
};

static const char *class_named(char letter) {
    switch (letter) {
    case 'd':
        return "0-9";
    case 'w':
        return "0-9A-Za-z_";
    case 's':
        return " \t";
    default:
        return NULL;
    }
}

static bool is_punctuation(char c) {
    return c && strchr(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", c);
}

static bool translate_escape(struct translation *t) {
    const char c = *t->at++;
    const bool negated = c >= 'A' && c <= 'Z';
    const char *members = class_named((char)(negated ? c - 'A' + 'a' : c));
    if (members) {
        buffer_printf(&t->posix, "[%s%s]", negated ? "^" : "", members);
    } else {
        buffer_printf(&t->posix, strchr(".[\\()*+?{|^$", c) ? "\\%c" : "%c", c);
    }
    return members || is_punctuation(c);
}

/* POSIX has no escapes in brackets: a hyphen is plain only at the end. */
static bool translate_brackets(struct translation *t) {
    bool hyphen = false;
    buffer_byte(&t->posix, '[');
    for (; *t->at != ']'; t->at++) {
        const bool escaped = *t->at == '\\';
        const char c = t->at[escaped];
        t->at += escaped;
        if (escaped && class_named(c)) {
            buffer_puts(&t->posix, class_named(c));
        } else if (!c || strchr("[]", c) || (escaped && (c == '^' || !is_punctuation(c)))) {
            return false;
        } else if (c == '-' && (escaped || t->at[1] == ']' || t->at[1] == '\\')) {
            hyphen = true;
        } else {
            buffer_byte(&t->posix, (uint8_t)c);
        }
    }
    t->at++;
    buffer_puts(&t->posix, hyphen ? "-]" : "]");
    return true;
}

static bool translate_group(struct translation *t) {
    if (t->groups == MOST_GROUPS) {
        return false;
    }
    t->groups++;
    buffer_byte(&t->posix, '(');
    if (text_starts_with(t->at, "?:")) {
        t->at += 2;
        return true;
    }
    const bool named = text_starts_with(t->at, "?<") || text_starts_with(t->at, "?P<");
    if (named && t->at[strcspn(t->at, "=!>")] == '>') {
        t->at += strcspn(t->at, ">") + 1;
    }
    t->captures[t->capture_count++] = t->groups;
    return true;
}

static bool translate_count(struct translation *t) {
    const size_t length = strspn(t->at, "0123456789,");
    const char *comma = memchr(t->at, ',', length);
    const unsigned long most =
        MAX(strtoul(t->at, NULL, 10), comma ? strtoul(comma + 1, NULL, 10) : 0);
    if (t->at[length] != '}' || most > MOST_COUNTED - t->counted) {
        return false;
    }
    t->counted += most;
    buffer_append(&t->posix, t->at - 1, length + 2);
    t->at += length + 1;
    return true;
}

static bool translate_next(struct translation *t) {
    const char c = *t->at++;
    const bool may_repeat = t->after == AFTER_CHARACTER || (t->after == AFTER_GROUP && c == '?');
    t->after = c == ')' ? AFTER_GROUP : strchr("(|^$*+?{", c) ? AFTER_OTHER : AFTER_CHARACTER;
    switch (c) {
    case '\\':
        return translate_escape(t);
    case '[':
        return translate_brackets(t);
    case '(':
        return translate_group(t);
    case '{':
        return may_repeat && translate_count(t);
    default:
        buffer_byte(&t->posix, (uint8_t)c);
        return may_repeat || !strchr("*+?", c);
    }
}

static double captured(struct arena *arena, const char *name, regmatch_t span) {
    if (span.rm_so < 0) {
        return 0;
    }
    const char *text = text_slice(arena, name + span.rm_so, (size_t)(span.rm_eo - span.rm_so));
    char *end = NULL;
    const long long number = strtoll(text, &end, 10);
    return *end ? 0 : (double)number;
}

const char *pattern_search(struct arena *arena, const char *pattern, struct names names,
                           struct pattern_matches *matches) {
    struct translation t = {.at = pattern, .posix.arena = arena};
    if (strlen(pattern) > LONGEST_PATTERN) {
        return text_format(arena, "is longer than %d bytes", LONGEST_PATTERN);
    }
    while (*t.at) {
        const size_t position = (size_t)(t.at - pattern) + 1;
        if (!translate_next(&t)) {
            return text_format(arena, "has a form at character %zu that ledge does not support",
                               position);
        }
    }
    if (t.capture_count != 2) {
        return text_format(arena, "has %zu capture%s, but needs one for x and one for y",
                           t.capture_count, text_plural(t.capture_count));
    }
    regex_t regex;
    if (regcomp(&regex, buffer_text(&t.posix), REG_EXTENDED) != 0) {
        return "is not a valid regular expression";
    }
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        regmatch_t spans[MOST_GROUPS + 1];
        if (regexec(&regex, name, COUNT_OF(spans), spans, 0) == 0) {
            VEC_PUSH(arena, *matches,
                     (struct pattern_match){name, captured(arena, name, spans[t.captures[0]]),
                                            captured(arena, name, spans[t.captures[1]])});
        }
    }
    regfree(&regex);
    return NULL;
}
