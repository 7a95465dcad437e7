// The same records through opentelemetry-cpp's SDK, with the same queue and batch sizes. It is
// spared what the plugin must do: its IDs cost nothing, and nothing is redacted.
#include <atomic>
#include <thread>
#include <vector>

#include <opentelemetry/exporters/otlp/otlp_http_exporter_factory.h>
#include <opentelemetry/exporters/otlp/otlp_http_log_record_exporter_factory.h>
#include <opentelemetry/sdk/logs/batch_log_record_processor_factory.h>
#include <opentelemetry/sdk/logs/batch_log_record_processor_options.h>
#include <opentelemetry/sdk/logs/logger_provider_factory.h>
#include <opentelemetry/sdk/trace/batch_span_processor_factory.h>
#include <opentelemetry/sdk/trace/batch_span_processor_options.h>
#include <opentelemetry/sdk/trace/samplers/always_on_factory.h>
#include <opentelemetry/sdk/trace/tracer_provider_factory.h>

extern "C" {
#include "peer.h"
peer_export peer_export_all;
}

namespace otel = opentelemetry;
namespace otlp = otel::exporter::otlp;
namespace sdk = otel::sdk;
using otel::nostd::string_view;
using std::chrono::microseconds;
using std::chrono::nanoseconds;

static const size_t queue_size = 2048, batch_size = 512;
static const char scope[] = "github.com/stump-wtf/harness/telemetry";
static const char item_id[] = "0123456789abcdef";
static const uint8_t id_bytes[16] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};
static const otel::trace::TraceId trace_id{id_bytes};
static const otel::trace::SpanId span_id{otel::nostd::span<const uint8_t, 8>{id_bytes, 8}};
static std::atomic<size_t> n_finished, n_exported;

// Counts what was exported, so that the caller can keep within the queue.
template <class Exporter, class Recordable> struct Counting : Exporter {
    std::unique_ptr<Exporter> inner;
    explicit Counting(std::unique_ptr<Exporter> exporter) : inner(std::move(exporter))
    {
    }
    std::unique_ptr<Recordable> MakeRecordable() noexcept override
    {
        return inner->MakeRecordable();
    }
    sdk::common::ExportResult
    Export(const otel::nostd::span<std::unique_ptr<Recordable>> &batch) noexcept override
    {
        auto result = inner->Export(batch);
        n_exported += result == sdk::common::ExportResult::kSuccess ? batch.size() : 0;
        n_finished += batch.size();
        return result;
    }
    bool ForceFlush(microseconds timeout) noexcept override
    {
        return inner->ForceFlush(timeout);
    }
    bool Shutdown(microseconds timeout) noexcept override
    {
        return inner->Shutdown(timeout);
    }
};

struct FixedIds : sdk::trace::IdGenerator {
    FixedIds() : IdGenerator(false)
    {
    }
    otel::trace::SpanId GenerateSpanId() noexcept override
    {
        return span_id;
    }
    otel::trace::TraceId GenerateTraceId() noexcept override
    {
        return trace_id;
    }
};

static string_view view(ht_str text)
{
    return {text.len ? text.data : "", text.len};
}

template <class Options> static Options http_options(const trial *trial, const char *path)
{
    Options options;
    options.url = std::string(trial->url) + path;
    options.content_type = trial->protobuf ? otlp::HttpRequestContentType::kBinary
                                           : otlp::HttpRequestContentType::kJson;
    return options;
}

template <class Options> static Options batch_options()
{
    Options options;
    options.max_queue_size = queue_size;
    options.max_export_batch_size = batch_size;
    return options;
}

template <class Send> static size_t send_all(const trial *trial, Send send)
{
    size_t n_sent = 0;
    for (size_t i = 0; i < trial->n_items; i++) {
        while (n_sent - n_finished >= queue_size)
            std::this_thread::sleep_for(microseconds(500));
        n_sent += send(workload_item(trial->workload, i));
    }
    return n_sent;
}

static void set_log_attributes(otel::logs::LogRecord &record, const ht_item &item)
{
    record.SetAttribute("harness.name", view(item.harness));
    record.SetAttribute("agent.adapter", view(item.adapter));
    record.SetAttribute("agent.session.id", view(item.session_id));
    if (item.session_title.len)
        record.SetAttribute("agent.session.title", view(item.session_title));
    if (item.session_cwd.len)
        record.SetAttribute("agent.session.cwd", view(item.session_cwd));
    if (item.model.len)
        record.SetAttribute("agent.model", view(item.model));
    record.SetAttribute("agent.item.kind", item.kind == HT_ITEM_TOOL ? "tool" : "mark");
    record.SetAttribute("agent.item.seq", item.seq);
    record.SetAttribute("agent.item.id", item_id);
    if (item.kind != HT_ITEM_TOOL)
        return record.SetAttribute("agent.mark.type", view(item.name));

    record.SetAttribute("agent.tool.name", view(item.name));
    record.SetAttribute("agent.tool.action", view(item.action));
    record.SetAttribute("agent.tool.is_error", (item.flags & HT_ITEM_IS_ERROR) != 0);
    record.SetAttribute("agent.result.bytes", item.result_bytes);
    string_view targets[HT_MAX_TARGETS];
    size_t n_targets = std::min<size_t>(item.n_targets, HT_MAX_TARGETS);
    std::transform(item.targets, item.targets + n_targets, targets, view);
    if (n_targets)
        record.SetAttribute("agent.targets",
                            otel::nostd::span<const string_view>(targets, n_targets));
    if (item.outside_count)
        record.SetAttribute("agent.outside_count", item.outside_count);
}

static size_t send_logs(const trial *trial, const sdk::resource::Resource &resource)
{
    auto exporter = std::make_unique<Counting<sdk::logs::LogRecordExporter, sdk::logs::Recordable>>(
        otlp::OtlpHttpLogRecordExporterFactory::Create(
            http_options<otlp::OtlpHttpLogRecordExporterOptions>(trial, "/v1/logs")));
    auto provider = sdk::logs::LoggerProviderFactory::Create(
        sdk::logs::BatchLogRecordProcessorFactory::Create(
            std::move(exporter), batch_options<sdk::logs::BatchLogRecordProcessorOptions>()),
        resource);
    auto logger = provider->GetLogger(scope, scope, "1");
    size_t n_sent = send_all(trial, [&](const ht_item &item) {
        auto record = logger->CreateLogRecord();
        record->SetTimestamp(otel::common::SystemTimestamp(nanoseconds(item.time)));
        record->SetSeverity(otel::logs::Severity::kInfo);
        record->SetBody(view(item.text).substr(0, 4096));
        record->SetTraceId(trace_id);
        record->SetSpanId(span_id);
        set_log_attributes(*record, item);
        logger->EmitLogRecord(std::move(record));
        return true;
    });
    provider->Shutdown();
    return n_sent;
}

using Attributes = std::vector<std::pair<string_view, otel::common::AttributeValue>>;

static void set_span_attributes(Attributes &attributes, std::string &targets, const ht_item &item)
{
    attributes = {{"agent.adapter", view(item.adapter)},
                  {"agent.item.id", item_id},
                  {"agent.session.id", view(item.session_id)},
                  {"harness.name", view(item.harness)}};
    if (item.kind != HT_ITEM_TOOL) {
        attributes.emplace_back("agent.session.harness", view(item.adapter));
        attributes.emplace_back("agent.turn.type", view(item.name));
        return;
    }
    attributes.emplace_back("agent.tool.name", view(item.name));
    attributes.emplace_back("agent.tool.action", view(item.action));
    attributes.emplace_back("agent.result.bytes", item.result_bytes);
    targets.clear();
    for (size_t i = 0; i < item.n_targets; i++)
        targets.append(i ? "," : "").append(item.targets[i].data, item.targets[i].len);
    if (item.n_targets)
        attributes.emplace_back("agent.targets", string_view(targets).substr(0, 1024));
    if (item.outside_count)
        attributes.emplace_back("agent.outside_count", item.outside_count);
}

static size_t send_spans(const trial *trial, const sdk::resource::Resource &resource)
{
    auto exporter = std::make_unique<Counting<sdk::trace::SpanExporter, sdk::trace::Recordable>>(
        otlp::OtlpHttpExporterFactory::Create(
            http_options<otlp::OtlpHttpExporterOptions>(trial, "/v1/traces")));
    auto provider = sdk::trace::TracerProviderFactory::Create(
        sdk::trace::BatchSpanProcessorFactory::Create(
            std::move(exporter), batch_options<sdk::trace::BatchSpanProcessorOptions>()),
        resource, sdk::trace::AlwaysOnSamplerFactory::Create(), std::make_unique<FixedIds>());
    auto tracer = provider->GetTracer(scope, "1");
    otel::trace::StartSpanOptions options;
    options.parent = otel::trace::SpanContext(trace_id, span_id, otel::trace::TraceFlags(1), false);
    Attributes attributes;
    std::string targets;
    size_t n_sent = send_all(trial, [&](const ht_item &item) {
        string_view name = view(item.name);
        if (item.kind != HT_ITEM_TOOL && name != "user-message" && name != "compaction" &&
            name != "subagent")
            return false;
        set_span_attributes(attributes, targets, item);
        options.start_system_time = otel::common::SystemTimestamp(nanoseconds(item.time));
        auto span = tracer->StartSpan(view(item.text).substr(0, 256), attributes, options);
        span->SetStatus(otel::trace::StatusCode::kOk);
        span->End();
        return true;
    });
    provider->Shutdown();
    return n_sent;
}

peer_counts peer_export_all(const trial *trial)
{
    auto resource = sdk::resource::Resource::Create(
        {{"service.name", "harness"}, {"service.version", "1"}, {"host.name", "bench"}});
    size_t n_sent = trial->spans ? send_spans(trial, resource) : send_logs(trial, resource);
    return {n_sent, n_exported};
}
