/* The small game that the project and pack fuzzers build, and what they both do with a build. */
#ifndef LEDGE_TESTS_FUZZ_GAME_H
#define LEDGE_TESTS_FUZZ_GAME_H

#include "driver/driver.h"
#include "report/findings.h"

#include <assert.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline struct job game_job(struct diags *diags) {
    struct job job = {diags->arena, diags,
                      .packer = packer_new(diags->arena, 1, (struct progress){0})};
    VEC_PUSH(job.arena, job.maps, "tests/fuzz/game/hill.tmx");
    VEC_PUSH(job.arena, job.maps, "tests/fuzz/game/pit.tmx");
    return job;
}

/* Each finding must be of a known rule, and go into every format. */
static inline void write_findings(const struct diags *diags) {
    for (size_t i = 0; i < diags->list.count; i++) {
        assert(rule_with_id(diags->list.items[i].rule));
    }
    for (size_t format = 0; findings_words[format]; format++) {
        findings_write(&(struct buffer){.arena = diags->arena}, diags, (enum findings_format)format,
                       false);
    }
}

#endif
