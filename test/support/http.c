#include "http.h"

#include <stdlib.h>
#include <strings.h>
#include <sys/socket.h>
#define ZLIB_CONST
#include <zlib.h>

#include "must.h"

enum {
    MAX_LINE = 16 * 1024,
    MAX_BODY = 256 * 1024 * 1024,
    GZIP_WINDOW = 15 + 16
};

static bool equal_in_any_case(struct str text, const char *other)
{
    return text.len && text.len == strlen(other) && strncasecmp(text.data, other, text.len) == 0;
}

struct str request_header(const struct request *request, const char *name)
{
    for (struct str rest = buf_str(&request->head); rest.len;) {
        struct str value = str_split(&rest, '\n');
        if (equal_in_any_case(str_split(&value, ':'), name))
            return str_trim(value);
    }
    return (struct str){0};
}

static bool has_header(const struct request *request, const char *name, const char *value)
{
    return equal_in_any_case(request_header(request, name), value);
}

/* Appends lines, up to and including an empty one. */
static bool read_lines(struct buf *out, FILE *client)
{
    char line[MAX_LINE];
    while (fgets(line, sizeof line, client)) {
        buf_put(out, str_from(line));
        if (strcmp(line, "\r\n") == 0)
            return buf_cstr(out);
    }
    return false;
}

static bool read_bytes(struct buf *out, size_t len, FILE *client)
{
    if (len > MAX_BODY || !buf_reserve(out, len) ||
        fread(out->data + out->len, 1, len, client) < len)
        return false;
    out->len += len;
    return true;
}

static bool read_chunks(struct request *request, FILE *client)
{
    char line[MAX_LINE];
    while (fgets(line, sizeof line, client)) {
        size_t len = strtoul(line, NULL, 16);
        if (len == 0)
            return read_lines(&request->head, client);
        if (!read_bytes(&request->body, len, client) || !fgets(line, sizeof line, client))
            break;
    }
    return false;
}

static bool read_body(struct request *request, FILE *client)
{
    if (has_header(request, "Expect", "100-continue"))
        http_send(client, STR("HTTP/1.1 100 Continue\r\n\r\n"));
    if (has_header(request, "Transfer-Encoding", "chunked"))
        return read_chunks(request, client);
    struct str length = request_header(request, "Content-Length");
    return read_bytes(&request->body, length.len ? strtoul(length.data, NULL, 10) : 0, client);
}

bool request_read(struct request *request, FILE *client)
{
    buf_clear(&request->head);
    buf_clear(&request->body);
    if (!read_lines(&request->head, client) ||
        sscanf(request->head.data, "%15s %1023s", request->method, request->path) != 2 ||
        !read_body(request, client))
        return false;
    request->wire_len = request->body.len;
    return buf_cstr(&request->body);
}

bool request_inflate(struct request *request)
{
    if (!has_header(request, "Content-Encoding", "gzip"))
        return true;

    z_stream stream = {.next_in = (const Bytef *)request->body.data, .avail_in = request->body.len};
    MUST(inflateInit2(&stream, GZIP_WINDOW) == Z_OK);
    struct buf plain = {0};
    int result = Z_OK;
    while (result == Z_OK && plain.len < MAX_BODY) {
        MUST(buf_reserve(&plain, 64 * 1024));
        stream.next_out = (Bytef *)plain.data + plain.len;
        stream.avail_out = plain.capacity - plain.len - 1;
        result = inflate(&stream, Z_NO_FLUSH);
        plain.len = stream.total_out;
    }
    inflateEnd(&stream);

    buf_free(&request->body);
    request->body = plain;
    return buf_cstr(&request->body) && result == Z_STREAM_END && stream.avail_in == 0;
}

void request_deinit(struct request *request)
{
    buf_free(&request->head);
    buf_free(&request->body);
}

bool request_is_protobuf(const struct request *request)
{
    return str_equal(request_header(request, "Content-Type"), STR("application/x-protobuf"));
}

void http_send(FILE *client, struct str bytes)
{
    ssize_t sent;
    while (bytes.len && (sent = send(fileno(client), bytes.data, bytes.len, MSG_NOSIGNAL)) > 0)
        bytes = str_skip(bytes, sent);
}

void http_answer(FILE *client, int status, const char *headers, struct str body)
{
    struct buf out = {0};
    buf_printf(&out, "HTTP/1.1 %d Scripted\r\n%s", status, headers ? headers : "");
    if (!headers || !strstr(headers, "Content-Type:"))
        buf_put(&out, STR("Content-Type: application/json\r\n"));
    if (status == 204)
        body = STR("");
    else
        buf_printf(&out, "Content-Length: %zu\r\n", body.len);
    buf_put(&out, STR("\r\n"));
    buf_put(&out, body);
    MUST(!out.failed);
    http_send(client, buf_str(&out));
    buf_free(&out);
}
