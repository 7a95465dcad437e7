/* Claude Code's store, where a session's file is PROJECT/SESSION.jsonl. */
#pragma once

#include "claude.h"

void claude_list_stores(const struct store_visitor *visitor);
bool claude_has_store(void);

/* An ID becomes part of a path, so this gives nothing for one that is no plain name. */
struct str claude_plain_id(struct str id);
/* Replaces the contents of `path` with the file of this session, which is sought around the
 * reader's own file and then in the user's store. False if there is none but the reader's own. */
bool claude_find_file(struct buf *path, const struct reader *reader, struct str session_id);
/* As lineage_find, for the session itself. */
const struct item *claude_find_session(struct reader *reader, struct str session_id);
