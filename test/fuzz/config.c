/* Any bytes, in either syntax and as each kind of file, are taken or refused with a position. The
 * files that they name are not opened, since a path could lead anywhere. */
#include <stdlib.h>

#include "plugin/config/tables.h"

static void check_taken(const struct document *document, const struct telemetry *telemetry,
                        struct consent *consent)
{
    const struct key_value *values = telemetry->values;
    if (values[KEY_BATCH_SIZE].number < 1 || values[KEY_QUEUE_SIZE].number > 16384 ||
        values[KEY_BATCH_SIZE].number > values[KEY_QUEUE_SIZE].number ||
        (document->kind != DOCUMENT_GLOBAL && telemetry_has_destination(telemetry)))
        abort();
    consent_settle(consent, false);
    TABLE_FOR_EACH (harness, harness, &consent->harnesses) {
        if (document->project && consent_decide(consent, harness->entry.key) == VERDICT_EXPORT)
            abort();
    }
}

static void load_as(struct str text, const char *path, enum document_kind kind)
{
    struct consent *consent = consent_new();
    struct load load = {.arena = &consent->arena, .log = log_new(NULL, 0), .home = "/home"};
    struct document document = {.kind = kind, .name = "file", .path = path, .directory = "/"};
    document.project = kind == DOCUMENT_PROJECT ? "project" : NULL;
    struct telemetry telemetry;
    telemetry_init(&telemetry, document.name);

    if (document_parse(&load, &document, text) &&
        tables_read(&load, &document, &telemetry, consent))
        check_taken(&document, &telemetry, consent);
    else if (!str_starts_with(str_from(load.problem), STR("file:")))
        abort();

    load_finish(&load, NULL);
    document_free(&document);
    log_unref(load.log);
    consent_free(consent);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct str text = {(const char *)data, size};
    for (enum document_kind kind = DOCUMENT_GLOBAL; kind <= DOCUMENT_PROJECT; kind++) {
        load_as(text, "/harness.toml", kind);
        load_as(text, "/harness.cfg", kind);
    }
    return 0;
}
