#include "plugin/config/load.h"

#include <errno.h>
#include <stdio.h>

#include "base/utf8.h"
#include "redact/redact.h"
#include "sinks/scrub.h"

enum {
    MAX_SHOWN = 256,
    MAX_WARNINGS = 100,
};

ht_status load_finish(struct load *load, const ht_error *error)
{
    table_free(&load->warnings);
    redactor_free(load->redactor);
    if (!load->out_of_memory && !load->problem)
        return HT_OK;

    if (error && error->message && error->capacity) {
        struct str message = str_from(load->out_of_memory ? "out of memory" : load->problem);
        snprintf(error->message, error->capacity, "%.*s",
                 STR_ARG(utf8_head(message, error->capacity - 1)));
    }
    return load->out_of_memory ? HT_ERROR_SYSTEM : HT_ERROR_CONFIG;
}

static const char *take_as_one_line(struct load *load, struct buf *text)
{
    for (size_t i = 0; i < text->len; i++) {
        if (ascii_is_control(text->data[i]))
            text->data[i] = '?';
    }
    return load_take(load, text).data;
}

__attribute__((format(printf, 3, 0))) static const char *
format_message(struct load *load, struct position at, const char *format, va_list args)
{
    struct buf message = {0};
    if (at.file && at.line)
        buf_printf(&message, "%s:%u: ", at.file, at.line);
    else if (at.file)
        buf_printf(&message, "%s: ", at.file);
    buf_vprintf(&message, format, args);
    return take_as_one_line(load, &message);
}

bool load_fail(struct load *load, struct position at, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    load->problem = format_message(load, at, format, args);
    va_end(args);
    return false;
}

bool load_out_of_memory(struct load *load)
{
    load->out_of_memory = true;
    return false;
}

void load_warn(struct load *load, struct position at, const char *format, ...)
{
    if (load->warnings.n_entries > MAX_WARNINGS)
        return;
    va_list args;
    va_start(args, format);
    const char *message = load->warnings.n_entries < MAX_WARNINGS
                              ? format_message(load, at, format, args)
                              : "more warnings about the configuration are left out";
    va_end(args);

    if (table_find(&load->warnings, str_from(message)))
        return;
    load_entry(load, &load->warnings, str_from(message), sizeof(struct table_entry));
    if (!load->out_of_memory)
        log_write(load->log, HT_LOG_WARN, message, NULL, 0);
}

void *load_alloc(struct load *load, size_t size)
{
    void *memory = arena_alloc(load->arena, size);
    load->out_of_memory |= !memory;
    return memory;
}

void *load_entry(struct load *load, struct table *table, struct str key, size_t size)
{
    struct table_entry *entry = table_find(table, key);
    if (entry)
        return entry;
    entry = load_alloc(load, size);
    if (entry)
        entry->key = load_copy(load, key);
    if (!load->out_of_memory && table_add(table, entry))
        return entry;
    load_out_of_memory(load);
    return NULL;
}

struct str load_lower(struct load *load, struct str text)
{
    struct buf lower = {0};
    for (size_t i = 0; i < text.len; i++)
        buf_put_char(&lower, ascii_lower(text.data[i]));
    return load_take(load, &lower);
}

struct str load_copy(struct load *load, struct str text)
{
    const char *copy = arena_copy(load->arena, text);
    load->out_of_memory |= !copy;
    return copy ? (struct str){copy, text.len} : STR("");
}

const char *load_keep(struct load *load, const char *text)
{
    return text ? load_copy(load, str_from(text)).data : NULL;
}

struct str load_take(struct load *load, struct buf *buf)
{
    load->out_of_memory |= buf->failed;
    struct str text = buf->failed ? STR("") : load_copy(load, buf_str(buf));
    buf_free(buf);
    return text;
}

const char *load_printf(struct load *load, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    return load_take(load, &text).data;
}

const char *load_show(struct load *load, struct str text)
{
    if (!text.len)
        return "";
    if (!load->redactor)
        load->redactor = scrub_redactor_new(load->environment);
    text.data = load->redactor ? redact(load->redactor, text.data, text.len, &text.len) : NULL;

    struct buf shown = {.failed = !text.data};
    if (text.data)
        utf8_put_capped(&shown, text, MAX_SHOWN);
    return take_as_one_line(load, &shown);
}

const char *load_strerror(struct load *load, int error)
{
    char text[128];
    load->out_of_memory |= error == ENOMEM;
    return load_keep(load, strerror_r(error, text, sizeof text));
}
