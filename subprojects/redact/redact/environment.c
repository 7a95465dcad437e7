/* Which parts of an environment variable are credentials that no ordinary text would hold. */
#include "known.h"
#include "label.h"

#define MIN_KNOWN MIN_SCANNED
#define MIN_PLAIN 16 /* of a number, or of words */

/* Leaves out true, 86400, postgres, db-password, ~/.ssh/id_rsa and https://example.com/token. */
static bool add_if_distinctive(struct known *known, const struct scan *scan, struct span value,
                               enum grade least)
{
    bool number = is_all(scan, value, DIGIT);
    enum grade grade = grade_as(scan, value, true);
    if (grade == GRADE_WORD && span_len(value) >= MIN_PLAIN)
        grade = GRADE_NAME;
    bool names_a_secret = grade == GRADE_NAME && roles_within(scan, value) & ROLE_ENDING;
    return span_len(value) < (number ? MIN_PLAIN : MIN_KNOWN) || grade < least || names_a_secret ||
           known_add(known, scan->text + value.start, span_len(value));
}

bool known_add_variable(struct known *known, struct scan *scan)
{
    struct span value = span_after(scan, (struct span){0, scan->len}, '=');
    struct label label = label_of(scan, (struct span){0, value.start - 1});
    value.start = skip(scan, value.start, GAP, SIZE_MAX);
    value.end = skip_back(scan, value.end, GAP, span_len(value));
    if (span_len(value) < MIN_KNOWN)
        return true;
    bool sure = label.strength >= LABEL_SECRET && !label.vague;
    bool ok = label.strength < LABEL_KEY ||
              add_if_distinctive(known, scan, value, sure ? GRADE_NAME : GRADE_MIXED);

    /* Under any name, a part may be a secret: a URL's password, the token after Bearer. */
    scan_text(scan);
    for (struct span run = {0}; ok && span_len(run = next_marked(scan, run.end));)
        ok = run.start <= value.start || add_if_distinctive(known, scan, run, GRADE_NAME);
    return ok && !scan->marks->failed;
}
