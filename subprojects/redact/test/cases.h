/* Texts, and what must become of them. «This» is masked, and all else stays.
 *
 * Credentials are made up for each run: {a:20} is twenty letters and digits, and likewise {h:}
 * hex, {u:} URL-safe base64, {b:} base64, {d:} digits and {c:} capitals and digits. {-} is the
 * dashes of PEM armor. */
#pragma once

/* Ends with NULL. */
extern const char *const cases[];
