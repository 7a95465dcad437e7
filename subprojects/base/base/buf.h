/* A growing run of bytes; a zeroed one is empty. Running out of memory is sticky, so a writer
 * appends freely and checks `failed` once, at the end. */
#pragma once

#include <stdarg.h>
#include <stdint.h>

#include "str.h"

struct buf {
    char *data;
    size_t len;
    size_t capacity;
    bool failed; /* something was left out: do not use the contents */
};

bool buf_grow(struct buf *buf, size_t extra);
void buf_free(struct buf *buf);

/* Makes room for `extra` bytes at data + len. On success data is not NULL. */
static inline bool buf_reserve(struct buf *buf, size_t extra)
{
    return extra < buf->capacity - buf->len || buf_grow(buf, extra);
}

static inline void buf_clear(struct buf *buf)
{
    buf->len = 0;
    buf->failed = false;
}

static inline struct str buf_str(const struct buf *buf)
{
    return (struct str){buf->data, buf->len};
}

static inline void buf_put(struct buf *buf, struct str s)
{
    if (s.len && buf_reserve(buf, s.len)) {
        memcpy(buf->data + buf->len, s.data, s.len);
        buf->len += s.len;
    }
}

/* Replaces the contents. `s` lies outside the buffer. */
static inline void buf_set(struct buf *buf, struct str s)
{
    buf_clear(buf);
    buf_put(buf, s);
}

static inline void buf_put_char(struct buf *buf, char c)
{
    if (buf_reserve(buf, 1))
        buf->data[buf->len++] = c;
}

void buf_put_int(struct buf *buf, int64_t value);
/* Both write two lower-case digits a byte. */
void hex_write(char *to, struct str bytes);
void buf_put_hex(struct buf *buf, const uint8_t *bytes, size_t n_bytes);
__attribute__((format(printf, 2, 3))) void buf_printf(struct buf *buf, const char *format, ...);
__attribute__((format(printf, 2, 0))) void buf_vprintf(struct buf *buf, const char *format,
                                                       va_list args);

/* The contents, terminated, until the next change. NULL if the buffer has failed. */
const char *buf_cstr(struct buf *buf);
