/* Packs a build's levels again with every codec, each in its better order. */
#include "report/savings.h"

struct grids {
    struct grid *items; /* each chunk, and then the same transposed */
    size_t count, capacity;
};

static struct sheet_row codec_row(struct packer *packer, const struct codec *codec,
                                  struct grids grids) {
    struct pack_request *requests = NEW(packer->arena, struct pack_request, grids.count);
    for (size_t i = 0; i < grids.count; i++) {
        requests[i] = (struct pack_request){codec, .grid = grids.items[i]};
    }
    packer_run(packer, requests, grids.count, true);
    struct sheet_row row = {{figure_text(codec->name)}};
    size_t packed = 0;
    size_t cells = 0;
    uint64_t cycles = 0;
    uint64_t worst = 0;
    for (size_t i = 0; i < grids.count; i += 2) {
        if (!requests[i].packed || !requests[i + 1].packed) {
            return row;
        }
        const struct pack_request *better =
            &requests[i + (requests[i + 1].stream.size < requests[i].stream.size)];
        packed += better->stream.size;
        cells += better->grid.width * better->grid.height;
        cycles += better->cycles;
        worst = MAX(worst, better->cycles);
    }
    row.figures[1] = figure_count((double)packed);
    row.figures[2] = figure_saved(packed, cells);
    const struct decoder_6502 *decoder = codec->decoder_6502;
    if (decoder) {
        row.figures[3] = figure_count(decoder->code_bytes);
        row.figures[4] = figure_count((double)(packed + decoder->code_bytes));
        row.figures[5] = figure_count(decoder->ram_bytes);
        row.figures[6] =
            (struct figure){FIGURE_RATE, .number = (double)cycles / (double)MAX(cells, 1)};
        row.figures[7] = figure_count((double)worst);
    }
    return row;
}

bool report_add_codecs(struct report *report, const struct built_game *game,
                       struct packer *packer) {
    struct arena *arena = game->build->arena;
    struct grids grids = {0};
    for (size_t i = 0; i < game->manifest->parts.count; i++) {
        const struct manifest_part *part = &game->manifest->parts.items[i];
        if (part->kind != KIND_LEVELS) {
            continue;
        }
        const struct grid grid = {build_unpack(game->build, i).data, part->at.width,
                                  part->at.height};
        if (!grid.cells) {
            return false;
        }
        VEC_PUSH(arena, grids, grid);
        VEC_PUSH(arena, grids, grid_transposed(arena, grid));
    }
    if (!grids.count) {
        return true;
    }
    struct sheet sheet = {"codecs", "codec",
                          .columns = {"codec", "packed", "saved", "decoder_bytes", "with_decoder",
                                      "ram_bytes", "cycles_per_cell", "worst_cycles"}};
    for (const struct codec *const *codec = codecs; *codec; codec++) {
        VEC_PUSH(arena, sheet.rows, codec_row(packer, *codec, grids));
    }
    VEC_PUSH(arena, report->sheets, sheet);
    return true;
}
