#include "say.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#include "base/utf8.h"
#include "redact/redact.h"
#include "text.h"

#define ERASE_LINE "\r\033[K"

enum {
    MAX_VALUE = 1024
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static bool showing_progress;
static struct redactor *redactor; /* made when first needed */

static void erase_progress(void)
{
    if (showing_progress)
        fputs(ERASE_LINE, stderr);
    showing_progress = false;
}

static void emit(struct buf *line)
{
    buf_put_char(line, '\n');
    const char *text = buf_cstr(line);
    pthread_mutex_lock(&lock);
    erase_progress();
    fputs(text ? text : "harness-telemetry: out of memory\n", stderr);
    pthread_mutex_unlock(&lock);
    buf_free(line);
}

void say_progress(const char *line)
{
    pthread_mutex_lock(&lock);
    if (line) {
        fprintf(stderr, ERASE_LINE "%s", line);
        showing_progress = true;
    } else {
        erase_progress();
    }
    pthread_mutex_unlock(&lock);
}

static void put_heading(struct buf *line, uint32_t level, struct str message)
{
    buf_put(line, level >= HT_LOG_ERROR  ? STR("ERROR ")
                  : level == HT_LOG_WARN ? STR("WARN ")
                                         : STR("INFO "));
    text_put(line, message);
}

static void put_field(struct buf *line, struct str key, struct str value)
{
    buf_put_char(line, ' ');
    text_put_value(line, key);
    buf_put_char(line, '=');
    text_put_value(line, value);
}

static void put_redacted(struct buf *out, struct str text)
{
    if (!text.len)
        return;
    pthread_mutex_lock(&lock);
    if (!redactor)
        redactor = redactor_new_with_environment(environ);
    struct str masked = {0};
    if (redactor)
        masked.data = redact(redactor, text.data, text.len, &masked.len);
    utf8_put_capped(out, masked.data ? masked : STR(REDACT_MASK), MAX_VALUE);
    pthread_mutex_unlock(&lock);
}

void say_fields(uint32_t level, const char *message, const struct field *fields, size_t n_fields)
{
    struct buf line = {0};
    struct buf value = {0};
    put_heading(&line, level, str_from(message));
    for (size_t i = 0; i < n_fields; i++) {
        buf_clear(&value);
        put_redacted(&value, fields[i].value);
        put_field(&line, str_from(fields[i].key), buf_str(&value));
    }
    buf_free(&value);
    emit(&line);
}

void say_entry(const ht_log_entry *entry)
{
    if (entry->level < HT_LOG_INFO)
        return;
    struct buf line = {0};
    put_heading(&line, entry->level, str_of(entry->message));
    for (uint64_t i = 0; i < entry->n_fields; i++)
        put_field(&line, str_of(entry->fields[i].key), str_of(entry->fields[i].value));
    emit(&line);
}

__attribute__((format(printf, 2, 0))) static void say_formatted(const char *prefix,
                                                                const char *format, va_list args)
{
    struct buf raw = {0};
    buf_vprintf(&raw, format, args);
    struct buf line = {.failed = raw.failed};
    buf_put(&line, str_from(prefix));
    text_put(&line, buf_str(&raw));
    buf_free(&raw);
    emit(&line);
}

void say_line(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say_formatted("", format, args);
    va_end(args);
}

bool complain(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    say_formatted("harness-telemetry: ", format, args);
    va_end(args);
    return false;
}
