#include "command.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool is_terminal(void) {
    const char *kind = getenv("TERM");
    return isatty(STDERR_FILENO) && !(kind && text_equal(kind, "dumb"));
}

static bool wants_color(void) {
    const char *refusal = getenv("NO_COLOR");
    return is_terminal() && !(refusal && *refusal);
}

void print_result(struct bytes bytes) {
    if (bytes.size) {
        fwrite(bytes.data, 1, bytes.size, stdout);
    }
}

bool write_result(struct invocation *call, const char *path, struct bytes bytes) {
    if (text_equal(path, "-")) {
        print_result(bytes);
        return true;
    }
    const char *failure = file_write(call->job.arena, path, bytes);
    if (failure) {
        diag_error(call->job.diags, place_of_file(path), "write-failed", "cannot write it: %s",
                   failure);
        diag_hint(call->job.diags, "check that its folder exists and that you may write there");
    }
    return !failure;
}

bool write_picture(struct invocation *call, const char *path, const struct image *image) {
    struct job *job = &call->job;
    const struct bytes png = image_encode_png(job->arena, image);
    const bool exists = !text_equal(path, "-") && file_kind(path) == FILE_REGULAR;
    struct bytes old = {0};
    bool precious = exists && !text_ends_with(text_lower(job->arena, path), ".png") &&
                    (file_read(job->arena, path, LARGEST_BUILD_FILE, &old) ||
                     (old.size && old.data[0] != png.data[0]));
    for (size_t i = 0; exists && i < job->sources.count; i++) {
        precious = precious || text_equal(file_absolute(job->arena, path),
                                          file_absolute(job->arena, job->sources.items[i]));
    }
    if (precious) {
        diag_error(job->diags, place_of_file(path), "write-failed",
                   "the picture would replace a file that is not an earlier picture");
        diag_hint(job->diags, "give the picture a name of its own, such as level.png");
    }
    return !precious && write_result(call, path, png);
}

size_t print_findings(struct invocation *call, enum findings_format format) {
    const size_t errors = policy_apply(&call->job.policy, call->job.diags);
    struct buffer out = {.arena = call->job.arena};
    findings_write(&out, call->job.diags, format, wants_color());
    fputs(buffer_text(&out), format == FINDINGS_TEXT ? stderr : stdout);
    call->findings_printed = true;
    return errors;
}

/* One line, written over and at last wiped with spaces, so that it needs no escape codes. */
static void tell(const char *doing, size_t done, size_t total) {
    if (done == total) {
        fprintf(stderr, "\r%40s\r", "");
    } else {
        fprintf(stderr, "\r%s %zu of %zu", doing, done, total);
    }
}

struct progress terminal_progress(void) {
    return (struct progress){is_terminal() ? tell : NULL, "packing"};
}
