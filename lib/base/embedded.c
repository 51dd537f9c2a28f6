#include "base/embedded.h"

#include "base/text.h"

struct bytes embedded_file(const char *name) {
    const struct embedded_file *file = embedded_files;
    while (file->name && !text_equal(file->name, name)) {
        file++;
    }
    return file->contents;
}
