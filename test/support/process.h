/* This process as the kernel sees it, and its children. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

size_t n_open_descriptors(void);
/* A number from /proc/self/status, such as "Threads" or "VmRSS". */
int64_t process_status(const char *field);

/* A program whose standard input and output are pipes. It cannot outlive the test. */
struct child {
    pid_t pid;
    int input, output;
};

struct child child_start(const char *const argv[]);
/* Its next line, without the newline. NULL at the end. */
const char *child_read_line(struct child child);
void child_stop(struct child child);
/* All that a program prints. */
const char *output_of(const char *const argv[]);
/* The descriptors that a child would have, as it lists them. */
const char *inherited_descriptors(void);
