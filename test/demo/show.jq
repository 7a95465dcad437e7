# Lays out OTLP request bodies, given as one array, for a person to read.

def pad($width): . + " " * ([$width - length, 1] | max);
def seconds: tonumber / 1e9;
def duration: (.endTimeUnixNano | seconds) - (.startTimeUnixNano | seconds);

def records: .[].resourceLogs[]?.scopeLogs[].logRecords[];
def spans: .[].resourceSpans[]?.scopeSpans[].spans[];

def show_record:
    "  " + (.timeUnixNano | seconds | floor | strftime("%H:%M:%S  "))
    + (.severityText | pad(7)) + .body.stringValue;

def show_span($indent):
    "  " + ("\(duration * 10 | round | "\(. / 10 | floor).\(. % 10)") s" | " " * (8 - length) + .)
    + $indent + .name + (if .status.code == 2 then "  (failed)" else "" end);

def show_trace:
    [spans] | sort_by(.startTimeUnixNano) as $all
    | $all[] | select(.parentSpanId // "" | . == "") | .spanId as $turn
    | show_span("  "), ($all[] | select(.parentSpanId == $turn) | show_span("    "));
