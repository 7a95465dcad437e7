/* What a destination received, as json-c objects. They live as long as the process, and anything
 * that is not strict JSON in valid UTF-8 fails the test. */
#pragma once

#include <json.h>

#include "collector.h"

json_object *parse_json(struct str text);
/* As OTLP/JSON, whichever protocol it came in. */
json_object *request_body(const struct request *request);
/* Arrays of the log records or spans in one request, whatever it was answered. */
json_object *request_records(const struct request *request);
json_object *request_spans(const struct request *request);
/* The same, of every request that was answered 2xx, in order of arrival. */
json_object *received_records(struct collector *collector);
json_object *received_spans(struct collector *collector);
/* An array of a JSON Lines file's objects; empty if there is no file. */
json_object *received_lines(const char *path);
/* Whether any request holds this text, in its head or its body. */
bool received_text(struct collector *collector, const char *text);

size_t json_count(json_object *array);
/* Fails the test past the end. */
json_object *json_nth(json_object *array, size_t index);
/* What a JSON Pointer such as "/body/stringValue" names, or NULL. */
json_object *json_at(json_object *object, const char *pointer);
/* The same as text, numbers and booleans too, or JSON_ABSENT. */
const char *json_text(json_object *object, const char *pointer);
#define JSON_ABSENT "(absent)"

/* An attribute of a record, a span or a resource: its AnyValue, or NULL. */
json_object *attribute(json_object *owner, const char *key);
/* The same as text, whatever its type, or JSON_ABSENT. */
const char *attribute_text(json_object *owner, const char *key);
