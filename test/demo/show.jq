# Lays out OTLP request bodies, given as one array, for a person to read.

def pad($width): . + " " * ([$width - length, 1] | max);
def seconds: tonumber / 1e9;
def duration: (.endTimeUnixNano | seconds) - (.startTimeUnixNano | seconds);

def records: .[].resourceLogs[]?.scopeLogs[].logRecords[];
def spans: .[].resourceSpans[]?.scopeSpans[].spans[];

def show_record:
    "  " + (.timeUnixNano | seconds | floor | strftime("%H:%M:%S  "))
    + (.severityText | pad(7)) + .body.stringValue;

def attribute($key): .attributes[] | select(.key == $key).value[];
def tokens($way): attribute("gen_ai.usage.\($way)_tokens") | tonumber;

def show_span($indent):
    ("\(duration * 10 | round | "\(. / 10 | floor).\(. % 10)") s" | " " * (8 - length) + .)
    + ($indent + .name | pad(32))
    + (attribute("input.value") // "\(tokens("input")) tokens in, \(tokens("output")) out" // "")
    + (if .status.code == 2 then "  (failed)" else "" end) | sub(" +$"; "");

def show_traces:
    [spans] | sort_by(.startTimeUnixNano) as $all
    | def tree($parent; $indent):
        $all[] | select((.parentSpanId // "") == $parent)
        | show_span($indent), tree(.spanId; $indent + "  ");
    tree(""; "  ");
