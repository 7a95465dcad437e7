/* Folders that have been seen to opt out. Each list is a text file with one a line, which every
 * command and configuration shares and the user may edit. */
#pragma once

#include "base/buf.h"
#include "base/intmap.h"

/* A line is the path, a tab and the identity in hexadecimal. */
struct listed_folder {
    struct str path;
    uint64_t identity; /* a place's, or zero */
};

struct folder_list {
    struct buf path;     /* of the file, once it has been read */
    struct buf unsaved;  /* the lines that it could not take */
    struct intmap lines; /* by identity, of the folders that are covered under any name */
};

/* A zeroed one is ready. */
struct remembered {
    struct folder_list projects; /* they opt out whatever their files now say */
    struct folder_list workdirs; /* they opt out once they are gone, as after a rename */
};

/* Appends the lines of the file of this name. */
void folder_list_read(struct folder_list *list, const char *name, struct buf *lines);
struct listed_folder folder_list_next(struct str *lines);
/* Read the list first. False, with errno set: only this process will remember it. */
bool folder_list_add(struct folder_list *list, struct listed_folder folder);
void remembered_free(struct remembered *remembered);
