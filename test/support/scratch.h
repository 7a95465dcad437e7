/* Files for one test, under $TMPDIR. They go when the process that made them exits, and the
 * strings live as long. */
#pragma once

/* A new, empty directory. */
const char *scratch_dir(void);
/* Writes or replaces DIR/NAME, with mode 0600, and returns its path. */
const char *scratch_write(const char *dir, const char *name, const char *contents);
/* A file's contents, or NULL if it cannot be read. */
const char *scratch_read(const char *path);
