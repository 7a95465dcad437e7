/* Takes the place of getaddrinfo for the whole process, so no test asks a real resolver. The name
 * below is 127.0.0.1, and no other exists. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define MOCK_HOST "collector.test"

/* False for a libcurl that asks name servers by itself: tests that use a name must then skip. */
bool resolver_is_mocked(void);

/* While they are held, lookups do not return. */
void resolver_hold(bool is_held);
size_t resolver_n_waiting(void);
