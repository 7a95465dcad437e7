#include "buf.h"

#include <stdio.h>
#include <stdlib.h>

bool buf_grow(struct buf *buf, size_t extra)
{
    char *data = NULL;
    size_t capacity = MAX_OF(MAX_OF(buf->capacity * 2, 64), buf->len + extra + 1);
    if (!buf->failed && extra < SIZE_MAX / 2)
        data = realloc(buf->data, capacity);
    if (!data) {
        buf->failed = true;
        return false;
    }
    buf->data = data;
    buf->capacity = capacity;
    return true;
}

void buf_free(struct buf *buf)
{
    free(buf->data);
    *buf = (struct buf){0};
}

void buf_put_int(struct buf *buf, int64_t value)
{
    static const char pairs[] = "00010203040506070809101112131415161718192021222324"
                                "25262728293031323334353637383940414243444546474849"
                                "50515253545556575859606162636465666768697071727374"
                                "75767778798081828384858687888990919293949596979899";
    char text[20];
    char *end = text + sizeof text;
    char *start = end;
    uint64_t rest = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (; rest >= 10; rest /= 100)
        start = memcpy(start - 2, pairs + rest % 100 * 2, 2);
    if (rest || start == end)
        *--start = (char)('0' + rest);
    if (value < 0)
        *--start = '-';
    buf_put(buf, (struct str){start, (size_t)(end - start)});
}

void hex_write(char *to, struct str bytes)
{
#define ROW(high)                                                                                  \
    high "0" high "1" high "2" high "3" high "4" high "5" high "6" high "7" high "8" high "9" high \
         "a" high "b" high "c" high "d" high "e" high "f"
    static const char pairs[] = ROW("0") ROW("1") ROW("2") ROW("3") ROW("4") ROW("5") ROW("6")
        ROW("7") ROW("8") ROW("9") ROW("a") ROW("b") ROW("c") ROW("d") ROW("e") ROW("f");
#undef ROW
    for (size_t i = 0; i < bytes.len; i++)
        memcpy(to + 2 * i, pairs + 2 * (uint8_t)bytes.data[i], 2);
}

void buf_put_hex(struct buf *buf, const uint8_t *bytes, size_t n_bytes)
{
    if (!buf_reserve(buf, 2 * n_bytes))
        return;
    hex_write(buf->data + buf->len, (struct str){(const char *)bytes, n_bytes});
    buf->len += 2 * n_bytes;
}

void buf_vprintf(struct buf *buf, const char *format, va_list args)
{
    va_list again;
    va_copy(again, args);
    size_t room = buf->capacity - buf->len;
    int len = vsnprintf(room ? buf->data + buf->len : NULL, room, format, args);
    if (len < 0)
        buf->failed = true;
    else if ((size_t)len < room)
        buf->len += (size_t)len;
    else if (buf_reserve(buf, (size_t)len + 1))
        buf->len += (size_t)vsnprintf(buf->data + buf->len, (size_t)len + 1, format, again);
    va_end(again);
}

void buf_printf(struct buf *buf, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    buf_vprintf(buf, format, args);
    va_end(args);
}

const char *buf_cstr(struct buf *buf)
{
    if (buf->failed || !buf_reserve(buf, 0))
        return NULL;
    buf->data[buf->len] = '\0';
    return buf->data;
}
