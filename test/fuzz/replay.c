/* Stands in for libFuzzer: runs a target once on each file of a folder. */
#include <glob.h>
#include <stdint.h>
#include <stdio.h>

#include "base/buf.h"
#include "base/file.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int main(int argc, char **argv)
{
    char pattern[4096];
    glob_t seeds;
    if (argc != 2 || snprintf(pattern, sizeof pattern, "%s/*", argv[1]) < 0 ||
        glob(pattern, 0, NULL, &seeds) != 0) {
        fputs("expected a folder of seeds\n", stderr);
        return 2;
    }
    int error = 0;
    for (size_t i = 0; i < seeds.gl_pathc && !error; i++) {
        struct buf seed = {0};
        error = file_read(seeds.gl_pathv[i], SIZE_MAX, &seed);
        if (error)
            fprintf(stderr, "%s: cannot be read\n", seeds.gl_pathv[i]);
        else
            LLVMFuzzerTestOneInput((const uint8_t *)seed.data, seed.len);
        buf_free(&seed);
    }
    globfree(&seeds);
    return error != 0;
}
